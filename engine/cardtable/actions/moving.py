"""Moving cards: between zones, across a battlefield, and into any place of a library."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.cardtable.actions.piles import with_piles
from engine.cardtable.core.handlers import Area, Command
from engine.cardtable.core.permissions import may_handle, still_in
from engine.cardtable.core.play import Play, named_moves
from engine.cardtable.core.zones import Destination, Moved, Position
from engine.cardtable.model.cards import MAX_DECK_CARDS, MAX_FACES
from engine.cardtable.model.events import AboutCards
from engine.cardtable.model.pieces import Coordinate, PieceIds, Place, Zone, ZoneKind
from engine.cardtable.model.state import State
from engine.rules import Seat

MOVABLE = frozenset(
    {"library", "hand", "battlefield", "graveyard", "exile", "command", "sideboard", "stack"}
)


class Move(Command, tag="move", frozen=True):
    cards: PieceIds
    to: Literal["library", "hand", "battlefield", "graveyard", "exile", "command", "sideboard"]
    position: (
        Literal["top", "bottom", "random", "shuffle", "random_bottom"]
        | Annotated[int, Meta(ge=0, le=2 * MAX_DECK_CARDS)]
    ) = "top"
    points: Annotated[
        tuple[tuple[Coordinate, Coordinate], ...], Meta(max_length=2 * MAX_DECK_CARDS)
    ] = ()
    player: Place | None = None
    """Whose battlefield. By default the mover's, though a permanent stays on the one it is on."""
    face_down: bool = False
    blind: bool = False
    tapped: bool = False
    face: Annotated[int, Meta(ge=0, lt=MAX_FACES)] = 0


class CardsMoved(AboutCards, tag="cards_moved", frozen=True):
    source: Zone
    to: Zone
    position: Position = "top"
    face_down: bool = False


AREA = Area(
    events=[CardsMoved],
    refusals={
        "not_face_down_there": "A card lies face down only on a battlefield or in exile.",
        "no_order_there": "Only a library can be shuffled into.",
    },
)


def _check(state: State, seat: Seat, move: Move) -> str | None:
    if (move.face_down and move.to not in ("battlefield", "exile")) or (
        move.blind and move.to != "exile"
    ):
        return "not_face_down_there"
    if move.position in ("random", "shuffle", "random_bottom") and move.to != "library":
        return "no_order_there"
    return still_in(state, move.player) or may_handle(state, seat, move.cards, MOVABLE)


@AREA.handles(Move, _check)
def _move(play: Play, move: Move) -> None:
    pieces, player = [play.state.pieces[key] for key in move.cards], move.player
    if player is None:
        boards = {it.zone.seat if it.zone.kind == "battlefield" else None for it in pieces}
        player = boards.pop() if len(boards) == 1 and move.to == "battlefield" else None
    to = Destination(
        move.to,
        play.seat if player is None else player,
        move.position,
        move.points,
        move.face_down,
        move.blind,
        move.face,
        move.tapped,
    )
    # A pile leaves with its head. On a battlefield it follows, keeping its shape.
    keys = move.cards if move.to == "battlefield" else with_piles(play.state, move.cards)
    tell_moves(play, play.move(keys, to), move.to, move.position)


def tell_moves(play: Play, moves: list[Moved], to: ZoneKind, position: Position = "top") -> None:
    """Narrate moves, once for each pair of zones."""
    routes: dict[tuple[Zone, Zone, bool], list[Moved]] = {}
    for moved in moves:
        after = moved.after
        zone = after.zone if after else Zone(to, moved.before.owner)
        route = moved.before.zone, zone, bool(after and after.face_down)
        routes.setdefault(route, []).append(moved)
    for (source, zone, face_down), group in routes.items():
        play.emit(CardsMoved(play.by, named_moves(group), source, zone, position, face_down))
