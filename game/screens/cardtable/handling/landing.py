"""What a drop would do: where the cards come to rest, and the one command that asks for it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.cardtable.actions.attachments import carried
from engine.cardtable.actions.library import Draw
from engine.cardtable.actions.moving import Move
from engine.cardtable.actions.stack import Cast
from engine.cardtable.core.handlers import Command
from engine.cardtable.flow.hand import ArrangeHand
from engine.cardtable.model.pieces import Piece, PieceId, Zone
from engine.cardtable.model.state import State
from engine.rules import Seat
from game.screens.cardtable.board.places import Places
from game.screens.cardtable.board.spots import host_of
from game.ui import Point, Rect


class Load(NamedTuple):
    """What is carried."""

    cards: tuple[PieceId, ...]
    """Those that were picked up, the one that is gripped first."""
    offsets: Mapping[PieceId, Point]
    """From the pointer to the centre of each, and of all that follows them, from back to front."""

    def centres(self, point: Point) -> dict[PieceId, Point]:
        return {key: (point[0] + dx, point[1] + dy) for key, (dx, dy) in self.offsets.items()}


class Landing(NamedTuple):
    zone: Zone
    rect: Rect
    """What is lit."""
    order: Command | None
    """None if the drop would change nothing."""
    gap: float | None = None
    """In a hand that is being put in order, the x at which the cards go in."""


def load_of(view: State, places: Places, cards: Sequence[PieceId], grip: Point) -> Load:
    """Cards with their piles and attachments, and whatever else is drawn behind them."""
    permanents = [key for key in cards if view.pieces[key].zone.kind == "battlefield"]
    keys = {*cards, *carried(view, permanents)}
    tucked = [spot for spot in places.spots if spot.tucked]
    while more := {it.id for it in tucked if host_of(it.piece) in keys} - keys:
        keys |= more
    offsets = {key: (0.0, 0.0) for key in cards if places.spot(key) is None}
    for spot in places.spots:
        if spot.id in keys:
            offsets[spot.id] = spot.rect.cx - grip[0], spot.rect.cy - grip[1]
    return Load(tuple(cards), offsets)


def landing_at(
    view: State, places: Places, seat: Seat, load: Load, point: Point, *, turned: bool = False
) -> Landing | None:
    """`turned` is the other way to put cards down: under a library, or face down."""
    pieces = [view.pieces[key] for key in load.cards]
    hit = places.at(*point, ignoring=set(view.pieces))
    zone, owner = hit.zone, pieces[0].owner
    is_thumbnail = hit.board is not None and not places.boards[hit.board].is_full
    if is_thumbnail and (zone is None or (zone.seat is not None and hit.board != owner)):
        zone = Zone("battlefield", hit.board)
    if zone is None:
        return None
    if zone.kind == "battlefield" and zone.seat is not None:
        return _on_battlefield(places, zone.seat, pieces, load, point, turned)
    if not view.content.format.shared_deck:
        zone = view.zone(zone.kind, owner)
    rect, stays = places.near(zone), all(piece.zone == zone for piece in pieces)
    match zone.kind:
        case "stack":
            fresh = tuple(piece.id for piece in pieces if piece.zone != zone)
            top = rect.cut_top(min(rect.h, 2 * rect.w))[0]
            return Landing(zone, top, Cast(fresh, face_down=turned) if fresh else None)
        case "hand" if stays:
            return _in_hand(view, places, seat, zone, load, point)
        case "hand" if load.cards == view.ids("library", zone.seat)[:1]:
            return Landing(zone, rect, Draw(player=None if zone.seat == seat else zone.seat))
        case "library":
            move = Move(load.cards, "library", "bottom" if turned else "top")
            return Landing(zone, rect, None if stays and not turned else move)
        case "hand" | "graveyard" | "exile" | "command" | "sideboard":
            move = Move(load.cards, zone.kind, face_down=turned and zone.kind == "exile")
            return Landing(zone, rect, None if stays else move)
    return None


def _on_battlefield(
    places: Places, seat: Seat, pieces: Sequence[Piece], load: Load, point: Point, turned: bool
) -> Landing:
    board, zone, centres = places.boards[seat], Zone("battlefield", seat), load.centres(point)
    spots = [places.spot(piece.id) for piece in pieces]
    is_moving_in = any(spot is None or spot.board != seat for spot in spots)
    # Offsets from a large board would scatter the cards over a small one.
    is_exact = board.is_full or (not is_moving_in and board.field.contains(*point))
    points = tuple(places.to_field(seat, *centres[it.id]) for it in pieces) if is_exact else ()
    arrives = any(piece.zone.kind != "battlefield" for piece in pieces)
    is_still = all(
        spot and spot.zone == zone and (not points or spot.rect.centre == centres[spot.id])
        for spot in spots
    )
    move = Move(load.cards, "battlefield", points=points, player=seat, face_down=turned and arrives)
    lit = board.field if board.is_full else board.rect
    return Landing(zone, lit, None if is_still else move)


def _in_hand(
    view: State, places: Places, seat: Seat, zone: Zone, load: Load, point: Point
) -> Landing:
    rect, hand = places.near(zone), view.zones[zone.key]
    if zone.seat != seat:
        return Landing(zone, rect, None)
    others = [key for key in hand if key not in load.cards]
    middles = [spot.rect.cx for key in others if (spot := places.spot(key))]
    index = sum(x < point[0] for x in middles)
    order = (*others[:index], *(key for key in hand if key in load.cards), *others[index:])
    if order == hand:
        return Landing(zone, rect, None)
    beside = middles[max(index - 1, 0) : index + 1]
    gap = sum(beside) / 2 if len(beside) == 2 else point[0]
    return Landing(zone, rect, ArrangeHand(order), gap)
