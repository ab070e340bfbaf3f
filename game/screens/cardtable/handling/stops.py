"""Where the d-pad and the shoulders take a card that is being carried."""

import math
from collections.abc import Sequence
from itertools import pairwise

from engine.cardtable.actions.stack import resolves_to
from engine.cardtable.core.placement import CREATURE_ROW, LAND_ROW, SLOTS, Slots, row_for
from engine.cardtable.model.pieces import STACK, Zone
from engine.cardtable.model.state import State
from engine.rules import Seat
from game.screens.cardtable.board.places import Places
from game.screens.cardtable.handling.landing import Load
from game.ui import Action, Point, Rect
from game.ui.focus import Control, neighbour

ROWS = range(CREATURE_ROW, LAND_ROW + 1, 1_600)
STOP_SIZE = 40.0
NEAR = 12.0
"""A stop this close is where the card already is."""


def first_stop(view: State, places: Places, seat: Seat, load: Load, here: Point) -> Point:
    """Where a card is most likely going, so that playing one takes two presses."""
    piece = view.pieces[load.cards[0]]
    if piece.zone.kind not in ("hand", "command", "stack"):
        return here
    card, is_stacked = piece.card, piece.zone == STACK
    if is_stacked and resolves_to(piece).kind != "battlefield":
        return places.near(view.zone(resolves_to(piece).kind, piece.owner)).centre
    is_spell = card and card.is_known and not (card.is_land or card.front.is_permanent)
    # A commander goes by the stack, where its tax is counted.
    if not is_stacked and (is_spell or piece.zone.kind == "command") and STACK in places.shared:
        return _stack(places)
    return _free_slot(view, places, piece.controller if is_stacked else seat, load)


def zone_stops(view: State, places: Places, seat: Seat, load: Load) -> list[Point]:
    """One for each zone of a player's board."""
    board = places.boards[seat]
    rects = [board.hand, *board.zones.values()] if board.is_full else []
    stack = [_stack(places)] if STACK in places.shared else []
    return [_free_slot(view, places, seat, load), *(it.centre for it in rects if it.w), *stack]


def board_stops(view: State, places: Places, load: Load) -> list[Point]:
    return [_free_slot(view, places, seat, load) for seat in places.boards]


def all_stops(view: State, places: Places, seat: Seat, load: Load) -> list[Point]:
    stops = zone_stops(view, places, seat, load)[1:]
    for board in places.boards.values():
        if board.is_full:
            stops += [board.centre_of(x, y) for x in SLOTS for y in ROWS]
        else:
            stops.append(board.rect.centre)
    hand, room = Zone("hand", seat), places.boards[seat].hand
    others = [it.rect for it in places.spots if it.zone == hand and it.id not in load.cards]
    if others and view.pieces[load.cards[0]].zone == hand and places.boards[seat].is_full:
        first, last = others[0], others[-1]
        gaps = [(a.cx + b.cx) / 2 for a, b in pairwise(others)]
        ends = max(first.x, room.x + 1), min(last.right, room.right - 1)
        stops.remove(room.centre)
        stops += [(x, room.cy) for x in (*ends, *gaps)]
    return stops


def step(here: Point, action: Action, stops: Sequence[Point]) -> Point:
    """The stop that a direction leads to."""
    controls = (
        Control(str(number), Rect.around(*stop, STOP_SIZE))
        for number, stop in enumerate(stops)
        if math.dist(stop, here) > NEAR
    )
    found = neighbour(Control("here", Rect.around(*here, STOP_SIZE)), action, controls)
    return stops[int(found.key)] if found else here


def _stack(places: Places) -> Point:
    rect = places.shared[STACK]
    return rect.cx, rect.y + min(rect.h / 2, rect.w * 0.8)


def _free_slot(view: State, places: Places, seat: Seat, load: Load) -> Point:
    board, piece = places.boards[seat], view.pieces[load.cards[0]]
    if not board.is_full:
        return board.rect.centre
    slots = Slots(it for it in view.at("battlefield", seat) if it.id not in load.offsets)
    return board.centre_of(*slots.take(row_for(None if piece.face_down else piece.card)))
