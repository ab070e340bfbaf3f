"""Opening hands: taking another, keeping one, and what goes to the bottom."""

from engine.cardtable.core.handlers import Area, Command
from engine.cardtable.core.permissions import may_handle
from engine.cardtable.core.play import Play
from engine.cardtable.core.zones import Destination
from engine.cardtable.flow import turns
from engine.cardtable.model.events import Narration
from engine.cardtable.model.pieces import PieceIds
from engine.cardtable.model.state import State
from engine.rules import Seat

MAX_MULLIGANS = 20


class Mulligan(Command, tag="mulligan", frozen=True):
    pass


class Keep(Command, tag="keep", frozen=True):
    bottom: PieceIds = ()


class Mulliganed(Narration, tag="mulliganed", frozen=True):
    seat: Seat
    mulligans: int


class Kept(Narration, tag="kept", frozen=True):
    seat: Seat
    cards: int
    bottomed: int
    automatic: bool = False


AREA = Area(
    events=[Mulliganed, Kept],
    refusals={
        "already_kept": "That hand has already been kept.",
        "too_many_mulligans": "You cannot take more than 20 mulligans.",
        "bottom_more": "Choose more cards to put on the bottom.",
        "bottom_fewer": "Choose fewer cards to put on the bottom.",
        "not_your_hand": "That card is not in your hand.",
    },
)


def to_bottom(state: State, seat: Seat) -> range:
    """How many cards may go to the bottom if the seat keeps now."""
    taken, held = state.players[seat].mulligans, len(state.ids("hand", seat))
    rule = state.content.options.mulligan
    if rule == "free":
        return range(held + 1)
    owed = min({"london": taken, "first_free": max(taken - 1, 0)}.get(rule, 0), held)
    return range(owed, owed + 1)


def plain_keep(state: State, seat: Seat) -> Keep:
    """Keep, and pay with the cards that were drawn last."""
    hand = state.ids("hand", seat)
    return Keep(hand[len(hand) - to_bottom(state, seat).start :])


def undecided(state: State) -> list[Seat]:
    return [seat for seat, it in enumerate(state.players) if not it.kept and it.out is None]


def _check_mulligan(state: State, seat: Seat, _: Mulligan) -> str | None:
    player = state.players[seat]
    if player.kept:
        return "already_kept"
    return "too_many_mulligans" if player.mulligans >= MAX_MULLIGANS else None


@AREA.handles(Mulligan, _check_mulligan, phases=("mulligan",))
def _mulligan(play: Play, _: Mulligan) -> None:
    state, seat = play.state, play.seat
    taken = state.players[seat].mulligans + 1
    play.emit(Mulliganed(seat, taken))
    play.move(state.ids("hand", seat), Destination("library", position="shuffle"))
    play.draw(seat, state.content.options.hand_size)
    play.set_player(seat, mulligans=taken)


def _check_keep(state: State, seat: Seat, command: Keep) -> str | None:
    bottom, allowed = command.bottom, to_bottom(state, seat)
    if state.players[seat].kept:
        return "already_kept"
    if len(bottom) not in allowed:
        return "bottom_more" if len(bottom) < allowed.start else "bottom_fewer"
    if not set(bottom) <= set(state.ids("hand", seat)):
        return "not_your_hand"
    return may_handle(state, seat, bottom) if bottom else None


@AREA.handles(Keep, _check_keep, phases=("mulligan",))
def _keep(play: Play, command: Keep) -> None:
    keep(play, play.seat, command)


def keep(play: Play, seat: Seat, command: Keep) -> None:
    play.move(command.bottom, Destination("library", position="bottom"))
    play.set_player(seat, kept=True)
    held = len(play.state.ids("hand", seat))
    play.emit(Kept(seat, held, len(command.bottom), automatic=play.by is None))


def begin_when_ready(play: Play) -> None:
    if play.state.phase == "mulligan" and not undecided(play.state):
        turns.begin_game(play)


@AREA.settles
def _begin(play: Play, _: Command) -> None:
    """The last hand may be kept, or the last undecided player may leave."""
    begin_when_ready(play)
