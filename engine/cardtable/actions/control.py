"""Changes of control."""

from msgspec.structs import replace

from engine.cardtable.core.checks import FIELDS, OnCards, chosen
from engine.cardtable.core.handlers import Area
from engine.cardtable.core.permissions import may_handle, still_in
from engine.cardtable.core.play import Play
from engine.cardtable.core.zones import Destination
from engine.cardtable.model.events import AboutCards
from engine.cardtable.model.pieces import Piece, Place
from engine.cardtable.model.state import State
from engine.rules import Seat


class GiveControl(OnCards, tag="give_control", frozen=True):
    player: Place


class TakeControl(OnCards, tag="take_control", frozen=True):
    temporary: bool = False
    """They go back when the turn passes."""


class ControlChanged(AboutCards, tag="control_changed", frozen=True):
    player: Seat
    temporary: bool


AREA = Area(
    events=[ControlChanged],
    refusals={"already_controlled": "That player already controls it."},
)


def _changing(state: State, command: OnCards, player: Seat, temporary: bool) -> list[Piece]:
    """Taking a borrowed card for good is a change, though it stays where it is."""
    return [
        piece
        for piece in chosen(state, command)
        if piece.controller != player or (piece.status.borrowed_from is not None and not temporary)
    ]


def _hand_over(play: Play, command: OnCards, player: Seat, temporary: bool) -> None:
    state = play.state
    before = {piece.id: piece for piece in state.everywhere("battlefield")}
    keys = [piece.id for piece in _changing(state, command, player, temporary)]
    play.move(keys, Destination("battlefield", player))
    lent = []
    for piece in state.at("battlefield", player):
        was = before[piece.id]
        if piece.id in keys or was.controller != player:
            home = was.controller if was.status.borrowed_from is None else was.status.borrowed_from
            lender = home if temporary and home != player else None
            lent.append(replace(piece, status=replace(piece.status, borrowed_from=lender)))
    play.put(lent)
    play.emit(ControlChanged(play.by, play.named(keys), player, temporary))


def _check_give(state: State, seat: Seat, give: GiveControl) -> str | None:
    if refusal := still_in(state, give.player) or may_handle(state, seat, give.cards, FIELDS):
        return refusal
    return None if _changing(state, give, give.player, False) else "already_controlled"


@AREA.handles(GiveControl, _check_give)
def _give(play: Play, give: GiveControl) -> None:
    _hand_over(play, give, give.player, False)


def _check_take(state: State, seat: Seat, take: TakeControl) -> str | None:
    if refusal := may_handle(state, seat, take.cards, FIELDS, despite_protection=True):
        return refusal
    return None if _changing(state, take, seat, take.temporary) else "already_controlled"


@AREA.handles(TakeControl, _check_take)
def _take(play: Play, take: TakeControl) -> None:
    _hand_over(play, take, play.seat, take.temporary)
