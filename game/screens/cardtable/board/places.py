"""Where everything on the table is, and what is at a point."""

from collections.abc import Container, Iterator
from functools import cached_property
from typing import NamedTuple

from engine.cardtable.model.pieces import SHARED, STACK, PieceId, Zone
from engine.cardtable.model.state import State
from engine.rules import Seat
from game.screens.cardtable.board import spots
from game.screens.cardtable.board.layouts import Cells
from game.screens.cardtable.board.plan import (
    Board,
    card_size,
    plan_board,
    shown_zones,
    watched,
)
from game.screens.cardtable.board.spots import Holdings, Spot
from game.screens.cardtable.faces import RATIO
from game.stage.geometry import Point, Rect

RAIL_LABEL = 28
PLANE = Zone("plane")


class Hit(NamedTuple):
    """What is at a point."""

    piece: PieceId | None = None
    zone: Zone | None = None
    board: Seat | None = None
    player: Seat | None = None
    """Whose life panel or header it is."""


class Places:
    """One view, laid out. A board that has not changed since `before` keeps its spots."""

    def __init__(
        self, view: State, cells: Cells, viewed: Seat, size: float, before: "Places | None" = None
    ) -> None:
        self.cells, self._view = cells, view
        self.boards: dict[Seat, Board] = {}
        self.on_board: dict[Seat, tuple[Spot, ...]] = {}
        self._plans: dict[Seat, object] = {}
        self._holdings: dict[Seat, Holdings] = {}
        fields, is_pooled = spots.fields(view), view.content.format.shared_deck
        for seat, cell in cells.cells.items():
            has_rail = seat == viewed and cells.rail is None
            board = plan_board(seat, cell, shown_zones(view, seat), size=size, has_rail=has_rail)
            self._plans[seat] = plan = board, seat == viewed, size, fields[seat]
            if before and before._plans.get(seat) == plan:
                board = before.boards[seat]
            elif seat != viewed or cells.rail or not board.is_full:
                board = watched(board, fields[seat], size, is_viewed=seat == viewed)
            held = spots.holdings(view, board, fields[seat])
            if is_pooled and seat != viewed:
                held = _without_shared_piles(board, held)
            if before is None or before.boards.get(seat) != board:
                laid = spots.lay_out(board, held)
            elif before._holdings[seat] != held:
                laid = spots.lay_out(board, held, before.on_board[seat])
            else:
                laid = before.on_board[seat]
            self.boards[seat], self._holdings[seat], self.on_board[seat] = board, held, laid
        self.rail = cells.rail or self.boards[viewed].rail
        self.shared = self._shared_zones()
        """The stack and the plane, if this game has them."""
        self.on_rail = tuple(self._rail_spots())
        self._viewed = viewed

    @cached_property
    def spots(self) -> list[Spot]:
        """Every card that is drawn, from back to front."""
        return [spot for laid in (*self.on_board.values(), self.on_rail) for spot in laid]

    @cached_property
    def _by_id(self) -> dict[PieceId, Spot]:
        return {spot.piece.id: spot for spot in self.spots}

    def spot(self, piece: PieceId) -> Spot | None:
        """None for a card that is not drawn, as those deep in a pile are not."""
        return self._by_id.get(piece)

    def zone(self, zone: Zone) -> Rect | None:
        if zone.kind in SHARED or zone.seat not in self.boards:
            return self.shared.get(zone)
        is_pooled = self._view.zone(zone.kind, 1) == self._view.zone(zone.kind, 0)
        board = self.boards[self._viewed if is_pooled else zone.seat]
        rect = {"battlefield": board.field, "hand": board.hand, **board.zones}.get(zone.kind)
        return rect if rect and rect.w else None

    def near(self, zone: Zone) -> Rect:
        """A zone, or else the nearest thing to it that is drawn."""
        owner = self.boards.get(-1 if zone.seat is None else zone.seat)
        return self.zone(zone) or (owner.life if owner else self.rail)

    def player(self, seat: Seat) -> Rect:
        return self.boards[seat].life

    def at(self, x: float, y: float, ignoring: Container[PieceId] = ()) -> Hit:
        board = next((it for it in self.boards.values() if it.rect.contains(x, y)), None)
        seat = board.seat if board else None
        laid = (*(self.on_board[board.seat] if board else ()), *self.on_rail)
        for spot in reversed(laid):
            left, _top, w, h = spot.rect
            is_near = left - h < x < left + w + h
            if is_near and spot.bounds.contains(x, y) and spot.id not in ignoring:
                return Hit(spot.id, spot.zone, seat)
        for zone, rect in self.shared.items():
            if rect.contains(x, y):
                return Hit(None, zone, seat)
        if board is None:
            return Hit()
        if board.life.contains(x, y):
            return Hit(None, None, seat, seat)
        for kind, rect in board.zones.items():
            if rect.inset(-6).contains(x, y):
                return Hit(None, self._view.zone(kind, seat), seat)
        if board.hand.inset(0, -10 if board.is_full else 0).contains(x, y):
            return Hit(None, Zone("hand", seat), seat)
        return Hit(None, None if board.strip.contains(x, y) else Zone("battlefield", seat), seat)

    def to_field(self, seat: Seat, x: float, y: float) -> tuple[int, int]:
        """The battlefield coordinates of a card whose centre is at a point."""
        return self.boards[seat].to_field(x, y)

    def from_field(self, seat: Seat, x: float, y: float) -> Point:
        return self.boards[seat].from_field(x, y)

    def _shared_zones(self) -> dict[Zone, Rect]:
        view, room, zones = self._view, self.rail.inset(10, 4).moved(dx=2), {}
        if view.content.options.planechase:
            height = min(room.w / RATIO, room.h * 0.4)
            place, room = room.cut_bottom(height + 20, RAIL_LABEL)
            zones[PLANE] = place.cut_top(height)[0].centred(*card_size(height))
        if "stack" in view.content.format.zones or view.ids("stack"):
            zones[STACK] = room.cut_top(RAIL_LABEL)[1].cut_bottom(0 if zones else 20)[1]
        return zones

    def _rail_spots(self) -> Iterator[Spot]:
        for zone, rect in self.shared.items():
            yield from spots.lay_out_stack(rect, self._view.at(zone.kind))


def _without_shared_piles(board: Board, held: Holdings) -> Holdings:
    """A shared deck and its discards are drawn once, on the viewed board."""
    piles = zip(board.zones, held.piles, strict=False)
    return held._replace(
        piles=tuple(() if kind in ("library", "graveyard") else pile for kind, pile in piles)
    )
