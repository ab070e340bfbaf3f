"""Life totals, and who is to be credited when one falls."""

from collections import Counter
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from engine.cardtable.core.checks import whose
from engine.cardtable.core.handlers import Area, Command
from engine.cardtable.core.permissions import still_in
from engine.cardtable.core.play import Play
from engine.cardtable.flow import prompts, teams
from engine.cardtable.model.events import Narration
from engine.cardtable.model.pieces import PieceId, Place
from engine.cardtable.model.state import Blow, Prompt, State
from engine.rules import Seat

MAX_TOTAL = 999_999_999
"""Totals stop here, which leaves room for a combo that gains "a million" life."""
HEAVY_LOSS = 5
"""The smallest loss whose source may be credited."""

Change: TypeAlias = Annotated[int, Meta(ge=-MAX_TOTAL, le=MAX_TOTAL)]
Scope: TypeAlias = Literal["player", "everyone", "opponents"]


class ChangeLife(Command, tag="change_life", frozen=True):
    change: Change
    player: Place | None = None
    """Whose life or, with the scope `opponents`, whose opponents. By default the sender's."""
    scope: Scope = "player"


class SetLife(Command, tag="set_life", frozen=True):
    life: Change
    player: Place | None = None


class Drain(Command, tag="drain", frozen=True):
    amount: Annotated[int, Meta(ge=1, le=MAX_TOTAL)] = 1


class Credit(Command, tag="credit", frozen=True):
    """Name the card that cost a player their life."""

    player: Place
    card: PieceId


class LifeChanged(Narration, tag="life_changed", frozen=True):
    seat: Seat
    player: Seat
    change: int
    life: int


class Drained(Narration, tag="drained", frozen=True):
    seat: Seat
    amount: int
    gained: int


class Credited(Narration, tag="credited", frozen=True):
    seat: Seat
    player: Seat
    source: str
    amount: int


AREA = Area(
    events=[LifeChanged, Drained, Credited],
    refusals={
        "nothing_changes": "That would change nothing.",
        "no_opponents": "There is no opponent left.",
        "source_not_public": "Only a card that everyone can see can be credited.",
    },
)


def change_life(play: Play, player: Seat, change: int, blow: Blow | None = None) -> None:
    """Without a `blow`, a loss on another's turn is put down to the active player."""
    state, active = play.state, play.state.turn.active
    was, sharers = state.players[player].life, teams.life_sharers(state, player)
    life = max(-MAX_TOTAL, min(was + change, MAX_TOTAL))
    suspect = None if active == player else Blow(active)
    for seat in sharers:
        last_blow = (blow or suspect) if change < 0 else state.players[seat].last_blow
        play.set_player(seat, life=life, last_blow=last_blow)
    play.emit(LifeChanged(play.seat, player, life - was, life))
    if change < 0:
        loss, key = was - life, prompts.new_id(state)
        asks = suspect is not None and blow is None and loss >= HEAVY_LOSS
        prompt = Prompt(key, "credit", player, active, amount=loss) if asks else None
        prompts.swap(play, prompts.about(state, "credit", player), prompt)


def _affected(state: State, seat: Seat, command: ChangeLife) -> list[Seat]:
    player = whose(seat, command.player)
    if command.scope == "opponents":
        return teams.opponents(state, player)
    return teams.remaining(state) if command.scope == "everyone" else [player]


def _check_change(state: State, seat: Seat, command: ChangeLife) -> str | None:
    if code := still_in(state, command.player):
        return code
    if not command.change:
        return "nothing_changes"
    return None if _affected(state, seat, command) else "no_opponents"


@AREA.handles(ChangeLife, _check_change)
def _change(play: Play, command: ChangeLife) -> None:
    for player in _affected(play.state, play.seat, command):
        change_life(play, player, command.change)


def _check_set(state: State, seat: Seat, command: SetLife) -> str | None:
    if code := still_in(state, command.player):
        return code
    player = state.players[whose(seat, command.player)]
    return "nothing_changes" if player.life == command.life else None


@AREA.handles(SetLife, _check_set)
def _set(play: Play, command: SetLife) -> None:
    player = play.whom(command.player)
    change_life(play, player, command.life - play.state.players[player].life)


def _check_drain(state: State, seat: Seat, _: Drain) -> str | None:
    return None if teams.opponents(state, seat) else "no_opponents"


@AREA.handles(Drain, _check_drain)
def _drain(play: Play, drain: Drain) -> None:
    victims = teams.opponents(play.state, play.seat)
    gained = drain.amount * len(victims)
    play.emit(Drained(play.seat, drain.amount, gained))
    # Off turn, the culprit is plainly not the active player, who must then not be asked.
    blow = None if play.seat == play.state.turn.active else Blow(play.seat)
    for victim in victims:
        change_life(play, victim, -drain.amount, blow)
    change_life(play, play.seat, gained)


def foreseen(state: State, seat: Seat, command: ChangeLife | Drain) -> Counter[Seat]:
    """By how much each total would change."""
    if isinstance(command, Drain):
        victims = teams.opponents(state, seat)
        steps = [*((it, -command.amount) for it in victims), (seat, command.amount * len(victims))]
    else:
        steps = [(it, command.change) for it in _affected(state, seat, command)]
    changes = Counter[Seat]()
    for player, change in steps:
        changes.update(dict.fromkeys(teams.life_sharers(state, player), change))
    return changes


def _check_credit(state: State, seat: Seat, credit: Credit) -> str | None:
    prompt = prompts.about(state, "credit", credit.player)
    if prompt is None or prompt.asked != seat or prompts.has_lapsed(state, prompt):
        return "no_such_prompt"
    if (piece := state.pieces.get(credit.card)) is None:
        return "no_such_card"
    return None if piece.up else "source_not_public"


@AREA.handles(Credit, _check_credit)
def _credit(play: Play, credit: Credit) -> None:
    state = play.state
    prompt, face = prompts.about(state, "credit", credit.player), state.pieces[credit.card].up
    assert prompt and face
    blow = Blow(play.seat, face.name)
    for seat in teams.life_sharers(state, credit.player):
        out = state.players[seat].out
        if out and out.cause == "life":
            out = replace(out, culprit=blow)
        play.set_player(seat, last_blow=blow, out=out)
    prompts.swap(play, prompt, None)
    play.emit(Credited(play.seat, credit.player, face.name, prompt.amount))
