"""Waiting for a target: for an arrow, an attachment or anything else that names a second thing."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from engine.cardtable.actions.marks import DrawArrows
from engine.cardtable.core.handlers import Command
from engine.cardtable.flow.teams import is_friendly_fire
from engine.cardtable.model.pieces import PieceId
from game.i18n import _
from game.screens.cardtable.board.places import Hit
from game.screens.cardtable.handling.arrow_art import draw_arrow, edge_point
from game.screens.cardtable.handling.carrying import TAG_Z, draw_tag
from game.ui import Point, Rect, Ui, theme

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

MOST_ARROWS_SHOWN = 12


class Aim(NamedTuple):
    words: str
    """What to choose."""
    cards: tuple[PieceId, ...]
    """Where the arrows start."""
    order: Callable[[Hit], Command | None]
    """The command for a card (`piece`) or a `player`, or None for what is no target."""
    dashed: bool = True


class Aimer:
    def __init__(self, table: CardTableScreen) -> None:
        self._table = table
        self.aim: Aim | None = None
        self.point: Point = (0, 0)
        self._target: Rect | None = None

    def begin(self, aim: Aim, point: Point) -> None:
        self.aim = aim
        self.move_to(point)
        self._table.invalidate()

    def move_to(self, point: Point) -> None:
        self.point, hit = point, self.hit_at(point)
        self._target = self._rect_of(hit) if self._suits(hit) else None

    def hit_at(self, point: Point) -> Hit:
        """All of a thumbnail but its permanents stands for its player."""
        places = self._table.places
        hit = places.at(*point)
        if hit.board is None or places.boards[hit.board].is_full:
            return hit
        is_open = hit.zone and hit.zone.kind in ("battlefield", "stack")
        return hit if hit.piece and is_open else Hit(board=hit.board, player=hit.board)

    def targets(self) -> tuple[list[Point], list[Point]]:
        """The players and the cards that may be chosen, by a point on each."""
        places = self._table.places
        players = [places.player(seat).centre for seat in places.boards]
        cards = [
            (spot.bounds.right - 4, spot.bounds.y + 4) if spot.tucked else spot.rect.centre
            for spot in places.spots
            if spot.zone.kind in ("battlefield", "stack")
        ]
        return (
            [point for point in players if self._suits(self.hit_at(point))],
            [point for point in cards if self._suits(self.hit_at(point))],
        )

    def choose(self) -> None:
        """Act on what is pointed at. Empty space cancels."""
        table, order = self._table, self.aim and self.aim.order(self.hit_at(self.point))
        if order and (objection := table.why_not(order)):
            table.shell.toast(objection, "warning")
        elif order:
            table.send(order)
            self._warn_of_friends(order)
        self.cancel()

    def cancel(self) -> None:
        self.aim = None
        self._table.invalidate()

    def reconcile(self) -> None:
        table = self._table
        if self.aim and (table.seat is None or not table.view.pieces.keys() >= {*self.aim.cards}):
            self.cancel()

    def draw(self, ui: Ui) -> None:
        table, aim = self._table, self.aim
        if aim is None or table.seat is None:
            return
        spots = filter(None, map(table.places.spot, aim.cards[:MOST_ARROWS_SHOWN]))
        sources = [spot.bounds for spot in spots]
        colour = theme.seat_style(table.colours[table.seat]).colour

        def draw(ui: Ui, shown: tuple[Point, Rect | None]) -> None:
            point, target = shown
            if target:
                ui.panel(target.inset(-4), None, 10, border=theme.FOCUS, border_width=3)
            for source in sources:
                draw_arrow(ui, edge_point(source, point), point, colour, dashed=aim.dashed)

        board = table.places.boards[table.viewed]
        room = board.field if board.is_full else table.seating.area
        with ui.group("aim", ui.bounds, z=TAG_Z):
            ui.live("aim", lambda: (self.point, self._target), draw)
            draw_tag(ui, aim.words, room.cx, room.bottom - 20)

    def _warn_of_friends(self, order: Command) -> None:
        table, player = self._table, order.player if isinstance(order, DrawArrows) else None
        if player is not None and is_friendly_fire(table.view, table.seat or 0, player):
            table.shell.toast(_("That is your teammate."), "warning")

    def _suits(self, hit: Hit) -> bool:
        order = self.aim and self.aim.order(hit)
        return order is not None and self._table.why_not(order) is None

    def _rect_of(self, hit: Hit) -> Rect | None:
        places = self._table.places
        if hit.piece and (spot := places.spot(hit.piece)):
            return spot.bounds
        board = None if hit.player is None else places.boards[hit.player]
        return board and (board.life if board.is_full else board.rect)
