"""Secret choices, which are revealed together."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.cardtable.core.checks import one_line
from engine.cardtable.core.handlers import Area, Command
from engine.cardtable.core.permissions import is_player
from engine.cardtable.core.play import Play
from engine.cardtable.flow.life import Change
from engine.cardtable.flow.talk import check_text
from engine.cardtable.model.events import Narration, PlayerSet
from engine.cardtable.model.pieces import Place
from engine.cardtable.model.state import ChoiceKind, State
from engine.rules import Seat

MAX_WORD = 60


class ChooseSecretly(Command, tag="choose_secretly", frozen=True):
    """Give exactly one field. Choosing again replaces the choice."""

    number: Change | None = None
    player: Place | None = None
    word: Annotated[str, Meta(max_length=MAX_WORD)] | None = None


class RevealChoices(Command, tag="reveal_choices", frozen=True):
    pass


class Choice(Struct, frozen=True, array_like=True):
    seat: Seat
    kind: ChoiceKind
    value: str
    """The word, or the digits of the number or of the player's place."""


class ChoseSecretly(Narration, tag="chose_secretly", frozen=True):
    seat: Seat
    kind: ChoiceKind


class ChoicesRevealed(Narration, tag="choices_revealed", frozen=True):
    seat: Seat
    choices: tuple[Choice, ...]


AREA = Area(
    events=[ChoseSecretly, ChoicesRevealed],
    refusals={
        "choose_one": "Choose one number, one player or one word.",
        "no_choices": "Nobody has made a secret choice.",
    },
)


def _given(command: ChooseSecretly) -> list[tuple[ChoiceKind, str]]:
    fields: dict[ChoiceKind, int | str | None] = {
        "number": command.number,
        "player": command.player,
        "word": command.word,
    }
    return [(kind, one_line(str(value))) for kind, value in fields.items() if value is not None]


def _check_choice(state: State, seat: Seat, command: ChooseSecretly) -> str | None:
    if len(given := _given(command)) != 1:
        return "choose_one"
    return is_player(state, command.player) or check_text(given[0][1])


@AREA.handles(ChooseSecretly, _check_choice)
def _choose(play: Play, command: ChooseSecretly) -> None:
    seat, [(kind, value)] = play.seat, _given(command)
    # Sent even if nothing changed, since silence would tell that the choice is the same.
    play.emit(PlayerSet(seat, replace(play.state.players[seat], choice=value, choice_kind=kind)))
    play.emit(ChoseSecretly(seat, kind))


def _check_reveal(state: State, seat: Seat, _: RevealChoices) -> str | None:
    return None if any(player.choice_kind for player in state.players) else "no_choices"


@AREA.handles(RevealChoices, _check_reveal)
def _reveal(play: Play, _: RevealChoices) -> None:
    choices = [
        Choice(seat, player.choice_kind, player.choice)
        for seat, player in enumerate(play.state.players)
        if player.choice_kind and player.choice
    ]
    for choice in choices:
        play.set_player(choice.seat, choice=None, choice_kind=None)
    play.emit(ChoicesRevealed(play.seat, tuple(choices)))
