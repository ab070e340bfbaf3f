"""Taking from the top of a library, shuffling it, and showing its top card."""

from typing import Literal, TypeAlias

from engine.cardtable.core.checks import Amount, keeper, whose
from engine.cardtable.core.handlers import Area, Command
from engine.cardtable.core.permissions import is_player, may_handle
from engine.cardtable.core.play import Play, named_moves
from engine.cardtable.core.zones import Destination
from engine.cardtable.model.events import AboutCards, Narration
from engine.cardtable.model.pieces import EVERYONE, PieceId, Place
from engine.cardtable.model.state import State
from engine.rules import Seat

Taking: TypeAlias = Literal["draw", "mill", "manifest", "face_up", "face_down", "blind"]
"""The last three are ways to exile."""


class OnLibrary(Command, frozen=True, kw_only=True):
    player: Place | None = None
    """Whose library, if not the sender's. What is taken from it is theirs."""


class FromTop(OnLibrary, frozen=True):
    count: Amount = 1
    """A library with fewer gives what it has."""


class Draw(FromTop, tag="draw", frozen=True):
    pass


class Mill(FromTop, tag="mill", frozen=True):
    pass


class Manifest(FromTop, tag="manifest", frozen=True):
    pass


class ExileTop(FromTop, tag="exile_top", frozen=True):
    how: Literal["face_up", "face_down", "blind"] = "face_up"


class Shuffle(OnLibrary, tag="shuffle", frozen=True):
    count: Amount | None = None
    """Only so many cards, from one end."""
    end: Literal["top", "bottom"] = "top"


class RevealTop(OnLibrary, tag="reveal_top", frozen=True):
    on: bool = True
    """Hiding it also ends playing with it revealed."""
    always: bool = False
    """Reveal whichever card comes to be on top."""


class Steal(OnLibrary, tag="steal", frozen=True):
    """Exile a card from a library so that only the sender knows it, and may play it from there."""

    card: PieceId | None = None
    """One that the sender has looked at, or else the top card."""


class Wheel(OnLibrary, tag="wheel", frozen=True):
    count: Amount | None = None
    """How many to draw; None for as many as were shuffled in."""


class TookTop(AboutCards, tag="took_top", frozen=True):
    player: Seat
    how: Taking
    short: int = 0
    """How many more were asked for than the library had."""


class Shuffled(Narration, tag="shuffled", frozen=True):
    seat: Seat | None
    player: Seat
    count: int | None = None
    end: Literal["top", "bottom"] = "top"


class TopRevealed(AboutCards, tag="top_revealed", frozen=True):
    player: Seat
    on: bool
    always: bool


class Stolen(AboutCards, tag="stolen", frozen=True):
    player: Seat


class Wheeled(AboutCards, tag="wheeled", frozen=True):
    """The cards are those that were shuffled in."""

    player: Seat


AREA = Area(
    events=[TookTop, Shuffled, TopRevealed, Stolen, Wheeled],
    refusals={
        "empty_library": "That library is empty.",
        "too_few": "Choose at least one card.",
    },
)


def check_library(state: State, seat: Seat, command: OnLibrary) -> str | None:
    if refusal := is_player(state, command.player):
        return refusal
    return None if state.ids("library", whose(seat, command.player)) else "empty_library"


def check_top(state: State, seat: Seat, command: FromTop | Shuffle) -> str | None:
    few = command.count is not None and command.count < 1
    return "too_few" if few else check_library(state, seat, command)


def take(play: Play, player: Seat, count: int, how: Taking) -> None:
    to = {
        "draw": Destination("hand", player),
        "mill": Destination("graveyard"),
        "manifest": Destination("battlefield", player, face_down=True),
        "face_up": Destination("exile"),
        "face_down": Destination("exile", player, face_down=True),
        "blind": Destination("exile", player, blind=True),
    }[how]
    if how == "draw" and count > 1 and play.state.players[keeper(play.state, player)].top_revealed:
        play.show(
            play.state.ids("library", player)[:count], EVERYONE
        )  # Each is the top in its turn.
    moves = play.take_top(player, count, to)
    play.emit(TookTop(play.by, named_moves(moves), player, how, count - len(moves)))


@AREA.handles(Draw, check_top)
def _draw(play: Play, command: Draw) -> None:
    take(play, play.whom(command.player), command.count, "draw")


@AREA.handles(Mill, check_top)
def _mill(play: Play, mill: Mill) -> None:
    take(play, play.whom(mill.player), mill.count, "mill")


@AREA.handles(Manifest, check_top)
def _manifest(play: Play, manifest: Manifest) -> None:
    take(play, play.whom(manifest.player), manifest.count, "manifest")


@AREA.handles(ExileTop, check_top)
def _exile_top(play: Play, exile: ExileTop) -> None:
    take(play, play.whom(exile.player), exile.count, exile.how)


@AREA.handles(Shuffle, check_top)
def _shuffle(play: Play, shuffle: Shuffle) -> None:
    player = keeper(play.state, play.whom(shuffle.player))
    size = len(play.state.ids("library", player))
    count = min(shuffle.count or size, size)
    play.shuffle("library", player, slice(count) if shuffle.end == "top" else slice(-count, None))
    play.emit(Shuffled(play.by, player, count if count < size else None, shuffle.end))


def _check_reveal(state: State, seat: Seat, reveal: RevealTop) -> str | None:
    once = reveal.on and not reveal.always
    return check_library(state, seat, reveal) if once else is_player(state, reveal.player)


@AREA.handles(RevealTop, _check_reveal)
def _reveal_top(play: Play, reveal: RevealTop) -> None:
    player = keeper(play.state, play.whom(reveal.player))
    top = play.state.ids("library", player)[:1]
    if reveal.on:
        play.show(top, EVERYONE)
    else:
        play.hide([key for key in top if play.state.pieces[key].is_public], EVERYONE)
    if reveal.always or not reveal.on:
        play.set_player(player, top_revealed=reveal.on)
    play.emit(TopRevealed(play.by, play.named(top), player, reveal.on, reveal.always))


def _check_steal(state: State, seat: Seat, steal: Steal) -> str | None:
    if steal.card is None:
        return check_library(state, seat, steal)
    return may_handle(state, seat, [steal.card], ("library",))


@AREA.handles(Steal, _check_steal)
def _steal(play: Play, steal: Steal) -> None:
    key = steal.card or play.state.ids("library", play.whom(steal.player))[0]
    moves = play.move([key], Destination("exile", play.seat, face_down=True, openly=not steal.card))
    play.emit(Stolen(play.by, named_moves(moves), moves[0].before.owner))


def _check_wheel(state: State, seat: Seat, wheel: Wheel) -> str | None:
    if refusal := is_player(state, wheel.player):
        return refusal
    if wheel.count is not None and wheel.count < 0:
        return "too_few"
    return (
        None if state.ids("hand", whose(seat, wheel.player)) else check_library(state, seat, wheel)
    )


@AREA.handles(Wheel, _check_wheel)
def _wheel(play: Play, wheel: Wheel) -> None:
    player = play.whom(wheel.player)
    moves = play.move(play.state.ids("hand", player), Destination("library", position="shuffle"))
    if not moves:
        play.shuffle("library", player)
    play.emit(Wheeled(play.by, named_moves(moves), player))
    if count := len(moves) if wheel.count is None else wheel.count:
        take(play, player, count, "draw")


@AREA.settles
def _keep_tops_revealed(play: Play, command: Command) -> None:
    state = play.state
    for seat, player in enumerate(state.players):
        if player.top_revealed:
            play.show(state.ids("library", seat)[:1], EVERYONE)
