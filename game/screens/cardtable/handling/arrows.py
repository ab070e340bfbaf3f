"""The arrows on the table, and how many attackers each player faces."""

from functools import partial
from typing import NamedTuple

from engine.cardtable.actions.marks import arrows, attackers_of
from engine.cardtable.pieces import Arrow, PieceId
from engine.rules import Seat
from game.i18n import number
from game.screens.cardtable.handling.arrow_art import draw_arrow, ends_between
from game.screens.cardtable.part import Part
from game.ui import POP, Colour, Point, Rect, Ui, theme

Z, BADGE_Z = 14, 15
BADGE_HEIGHT = 26


class _Drawn(NamedTuple):
    start: Point
    end: Point
    colour: Colour
    dashed: bool


class Arrows(Part):
    def draw(self, ui: Ui) -> None:
        table = self.table
        if not (every := arrows(table.view)):
            return
        moving = [it for it in every if it.source in table.held or it.piece in table.held]
        still = [self._drawn(it) for it in every if it not in moving]
        with ui.group("arrows", ui.bounds, z=Z):
            ui.section("arrows", still, lambda ui: _draw_all(ui, still))
            if moving:
                ui.live("arrows", lambda: [self._drawn(it) for it in moving], _draw_all)
        for seat in table.places.boards:
            if count := attackers_of(table.view, seat):
                rect = self._badge(seat)
                ui.section(f"attackers:{seat}", (rect, count), partial(_badge, seat, rect, count))

    def _drawn(self, arrow: Arrow) -> _Drawn | None:
        table, source = self.table, self._rect_of(arrow.source)
        if arrow.player is None:
            target = self._rect_of(arrow.piece)
        elif arrow.kind == "attack":
            target = self._badge(arrow.player).inset(-10)
        else:
            target = table.places.player(arrow.player)
        if source is None or target is None:
            return None
        colour = theme.seat_style(table.colours[arrow.author]).colour
        return _Drawn(*ends_between(source, target), colour, arrow.kind == "target")

    def _rect_of(self, key: PieceId) -> Rect | None:
        """A card, or its board if that is too small to show it."""
        table = self.table
        if spot := table.places.spot(key):
            bounds = spot.bounds
            return Rect.around(*table.held.get(key, bounds.centre), bounds.w, bounds.h)
        piece = table.view.pieces.get(key)
        return table.places.near(piece.zone) if piece else None

    def _badge(self, seat: Seat) -> Rect:
        """On the edge of a thumbnail that faces the large board, or over a life panel."""
        places = self.table.places
        board, large = places.boards[seat], places.boards[self.table.viewed].rect
        if board.is_full:
            return Rect.around(board.life.cx, board.life.y - 8, 56, BADGE_HEIGHT)
        y = board.rect.y + 2 if board.rect.y >= large.bottom else board.rect.bottom - 6
        room = self.table.seating.area
        return Rect.around(board.rect.cx, min(y, room.bottom - BADGE_HEIGHT / 2), 56, BADGE_HEIGHT)


def _draw_all(ui: Ui, every: list[_Drawn | None]) -> None:
    for arrow in filter(None, every):
        draw_arrow(ui, arrow.start, arrow.end, arrow.colour, dashed=arrow.dashed)


def _badge(seat: Seat, rect: Rect, count: int, ui: Ui) -> None:
    words = number(count)
    rect = rect.centred(ui.measure(words, 15, 700) + 44, rect.h)
    with ui.group(f"attackers:{seat}", rect, POP, z=BADGE_Z):
        ui.panel(rect, theme.LOSS, rect.h / 2, border=theme.BACKGROUND, shadow=4)
        icon, rest = rect.inset(10, 0).cut_left(16, 6)
        ui.icon("swords", *icon.centre, 16, theme.INK)
        ui.text(words, rest, 15, 700, theme.INK)
