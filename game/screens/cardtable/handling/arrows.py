"""The arrows on the table, and how many attackers each player faces."""

from functools import partial
from typing import NamedTuple

from engine.cardtable.actions.marks import arrows, attackers_of
from engine.cardtable.model.pieces import Arrow, PieceId
from engine.rules import Seat
from game.i18n import number
from game.screens.cardtable.board.places import Places
from game.screens.cardtable.board.plan import Board
from game.screens.cardtable.handling.arrow_art import draw_arrow, ends_between
from game.screens.cardtable.part import Part
from game.ui import POP, Colour, Point, Rect, Ui, theme, widgets

Z, BADGE_Z = 14, 15
BADGE_SIZE = 132, 26


class _Drawn(NamedTuple):
    start: Point
    end: Point
    colour: Colour
    dashed: bool


class Arrows(Part):
    def draw(self, ui: Ui) -> None:
        table = self.table
        if table.view.marks:
            inputs = table.places, set(table.held), table.mirror.lobby
            ui.section("arrows", inputs, partial(self._draw, table.places))

    def _draw(self, places: Places, ui: Ui) -> None:
        """Only the arrows of a card in the air are worked out on every tick."""
        table, every = self.table, arrows(self.table.view)
        inks = [theme.seat_style(colour).colour for colour in table.colours]
        large, room = places.boards[table.viewed].rect, table.seating.area
        badges = {seat: _badge_rect(board, large, room) for seat, board in places.boards.items()}

        def drawn(some: list[Arrow]) -> list[_Drawn | None]:
            return [self._drawn(it, places, badges, inks[it.author]) for it in some]

        moving = [it for it in every if it.source in table.held or it.piece in table.held]
        still = drawn([it for it in every if it not in moving])
        with ui.group("arrows", ui.bounds, z=Z):
            ui.section("arrows:still", still, lambda ui: _draw_all(ui, still))
            if moving:
                ui.live("arrows:moving", partial(drawn, moving), _draw_all)
        for seat, rect in badges.items():
            if count := attackers_of(table.view, seat):
                _draw_badge(ui, seat, rect, count, table.names[seat], table.colours[seat])

    def _drawn(
        self, arrow: Arrow, places: Places, badges: dict[Seat, Rect], ink: Colour
    ) -> _Drawn | None:
        source = self._rect_of(places, arrow.source)
        if arrow.player is None:
            target = self._rect_of(places, arrow.piece)
        elif arrow.kind == "attack":
            badge = badges[arrow.player]
            target = badge.inset(-badge.w / 3, -badge.h / 3)  # Arrows end a fifth inside.
        else:
            target = places.player(arrow.player)
        if source is None or target is None:
            return None
        return _Drawn(*ends_between(source, target), ink, arrow.kind == "target")

    def _rect_of(self, places: Places, key: PieceId) -> Rect | None:
        """A card, or its board if that is too small to show it."""
        if spot := places.spot(key):
            bounds = spot.bounds
            return Rect.around(*self.table.held.get(key, bounds.centre), bounds.w, bounds.h)
        piece = self.table.view.pieces.get(key)
        return places.near(piece.zone) if piece else None


def _badge_rect(board: Board, large: Rect, room: Rect) -> Rect:
    """On the edge of a thumbnail that faces the large board, or over a life panel."""
    if board.is_full:
        return Rect.around(board.life.cx, board.life.y - 8, *BADGE_SIZE)
    y = board.rect.y - 6 if board.rect.y >= large.bottom else board.rect.bottom + 6
    w, h = BADGE_SIZE
    return Rect.around(board.rect.cx, min(y, room.bottom - h / 2), min(w, board.rect.w), h)


def _draw_all(ui: Ui, every: list[_Drawn | None]) -> None:
    for arrow in filter(None, every):
        draw_arrow(ui, arrow.start, arrow.end, arrow.colour, dashed=arrow.dashed)


def _draw_badge(ui: Ui, seat: Seat, rect: Rect, count: int, name: str, colour: int) -> None:
    words = number(count)
    with ui.group(f"attackers:{seat}", rect, POP, z=BADGE_Z):
        ui.panel(rect, theme.LOSS, rect.h / 2, border=theme.BACKGROUND, shadow=4)
        icon, rest = rect.inset(10, 0).cut_left(16, 4)
        ui.icon("swords", *icon.centre, 16, theme.INK)
        figure, rest = rest.cut_left(ui.measure(words, 15, 700) + 1, 8)
        ui.text(words, figure, 15, 700, theme.INK)
        token, rest = rest.cut_left(18, 4)
        widgets.seat_token(ui, colour, *token.centre, 9, rim=False)
        if ui.measure(name, 13, 700) <= rest.w + 4:
            ui.text(name, rest.inset(-2, 0).moved(dx=2), 13, 700, theme.INK)
