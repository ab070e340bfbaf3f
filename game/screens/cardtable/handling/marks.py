"""Markers and notes as they lie on the boards, and moving them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from engine.cardtable.actions.marks import MoveMarker, markers
from engine.cardtable.model.pieces import NO_PIECE, Marker, Note, Zone
from engine.rules import Seat
from game.i18n import _
from game.screens.cardtable.actions.rows import Subject
from game.screens.cardtable.board.plan import Board
from game.screens.cardtable.faces import PALETTE
from game.screens.cardtable.handling.notebook import Notebook, is_private
from game.ui import POP, Point, Rect, Ui, theme

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

MARKER_SIZES = (20, 30, 44)
THUMBNAIL_SHARE, SMALL_NOTE = 0.4, 16
NOTE_WIDTH, NOTE_PADDING, NOTE_TEXT, NOTE_LINE, NOTE_HEAD = 168, 8, 13, 17, 18
PINNED_WIDTH, SHORT_NOTE = 124, 48
"""A note of so few characters is little wider than the card that it is pinned to."""
Z, HELD_Z, Z_STEP = 10.0, 41.0, 1e-3


class _Laid(NamedTuple):
    mark: Marker | Note
    rect: Rect
    is_large: bool

    @property
    def subject(self) -> Subject:
        mark = self.mark
        place = Subject(zone=Zone("battlefield", mark.board), point=(mark.x, mark.y))
        return (
            place._replace(note=mark.id)
            if isinstance(mark, Note)
            else place._replace(marker=mark.id)
        )


class _Grip(NamedTuple):
    key: str
    start: Point
    offset: Point
    point: Point
    board: Seat


class Marks:
    def __init__(self, table: CardTableScreen) -> None:
        self._table = table
        self.notebook = Notebook(table)
        self.style = 2, 1
        """The colour and size of the next marker."""
        self._laid: dict[str, _Laid] = {}
        self._grip: _Grip | None = None
        self._moved: dict[str, Point] = {}
        """The centres of those that are in hand, or wait for the table's answer."""

    @property
    def held_at(self) -> Point | None:
        return self._grip.point if self._grip else None

    def at(self, x: float, y: float) -> Subject | None:
        hits = (it for it in reversed(self._laid.values()) if it.rect.contains(x, y))
        return next((it.subject for it in hits if it.is_large), None)

    def subject_of(self, key: str | None) -> Subject | None:
        laid = self._laid.get(key or "")
        return laid.subject if laid else None

    def pick_up(self, subject: Subject, point: Point) -> None:
        key = f"marker:{subject.marker}" if subject.marker else f"note:{subject.note}"
        if (laid := self._laid.get(key)) is None or self._table.seat is None:
            return
        if isinstance(laid.mark, Note) and laid.mark.author != self._table.seat:
            return
        offset = laid.rect.cx - point[0], laid.rect.cy - point[1]
        self._grip = _Grip(key, laid.rect.centre, offset, point, self._board_of(laid.mark).seat)
        self._moved[key] = laid.rect.centre
        self._table.invalidate()

    def move_to(self, point: Point) -> None:
        """It keeps to the battlefield that the point was last over."""
        if (grip := self._grip) and (laid := self._laid.get(grip.key)):
            boards, (dx, dy) = self._table.places.boards, grip.offset
            under = (it for it in boards.values() if it.field.w and it.rect.contains(*point))
            board = next(under, boards[grip.board])
            shape = laid.rect if board.is_full else Rect.around(0, 0, SMALL_NOTE)
            room = board.field if board.field.w else board.rect
            x, y = self._moved[grip.key] = _inside(shape, point[0] + dx, point[1] + dy, room)
            self._grip = grip._replace(point=(x - dx, y - dy), board=board.seat)
            self._table.mount.scene.slide(grip.key, x, y)

    def next_board(self) -> Point | None:
        """Where to carry what is in hand, for it to be over the next battlefield."""
        if (grip := self._grip) is None:
            return None
        boards = [it for it in self._table.places.boards.values() if it.field.w]
        after = min(boards, key=lambda it: (it.seat <= grip.board, it.seat), default=None)
        return after and after.field.centre

    def put_down(self) -> None:
        """A note that is put down on a permanent is pinned to it."""
        table, grip, self._grip = self._table, self._grip, None
        if grip is None or grip.key not in self._moved or grip.key not in self._laid:
            return
        mark, centre = self._laid[grip.key].mark, self._moved[grip.key]
        board = grip.board
        x, y = table.places.to_field(board, *centre)
        if isinstance(mark, Marker):
            order = MoveMarker(mark.id, x, y, player=None if board == mark.board else board)
            if centre == grip.start or table.why_not(order):
                self.settle()
            else:
                table.send(order)
            return
        hit = table.places.at(*centre)
        is_permanent = hit.piece and hit.zone and hit.zone.kind == "battlefield"
        note = replace(mark, board=board, x=x, y=y, pinned=hit.piece if is_permanent else NO_PIECE)
        self.notebook.write(note, private=is_private(note))
        if is_private(note):
            self.settle()

    def let_go(self) -> None:
        self._grip = None
        self.settle()

    def settle(self) -> None:
        held = self._grip.key if self._grip else None
        self._moved = {key: centre for key, centre in self._moved.items() if key == held}
        self._table.invalidate()

    def on_view(self) -> None:
        self.notebook.unpin_departed()
        self.settle()

    def tick(self) -> None:
        """A pinned note goes along with a card in the air."""
        table = self._table
        for key, laid in self._laid.items() if table.held else ():
            mark = laid.mark
            if isinstance(mark, Note) and mark.pinned in table.held:
                table.mount.scene.slide(key, *self._place(mark, laid.rect, laid.is_large).centre)

    def draw(self, ui: Ui, on_press: Callable[[], object]) -> None:
        table, self._laid = self._table, {}
        everything: list[Marker | Note] = [*markers(table.view), *self.notebook.notes().values()]
        for number, mark in enumerate(everything):
            board = self._board_of(mark)
            if not board.field.w:
                continue
            key = f"{'note' if isinstance(mark, Note) else 'marker'}:{mark.id}"
            rect = self._place(mark, _shape(ui, mark, board), board.is_full)
            if key in self._moved:
                rect = Rect.around(*self._moved[key], rect.w, rect.h)
            laid = self._laid[key] = _Laid(mark, rect, board.is_full)
            z = HELD_Z if key in self._moved else Z + number * Z_STEP
            by = table.names[mark.author], table.colours[mark.author]
            ui.section(key, (laid, z, by), partial(_draw, key, laid, z, by, on_press))
        if self._grip and self._grip.key not in self._laid:
            self._grip = None

    def _board_of(self, mark: Marker | Note) -> Board:
        places = self._table.places
        spot = places.spot(mark.pinned) if isinstance(mark, Note) and mark.pinned else None
        return places.boards[spot.board if spot and spot.board is not None else mark.board]

    def _place(self, mark: Marker | Note, shape: Rect, is_large: bool) -> Rect:
        table = self._table
        board = self._board_of(mark)
        x, y = table.places.from_field(board.seat, mark.x, mark.y)
        room = board.field
        if isinstance(mark, Note) and mark.pinned and (spot := table.places.spot(mark.pinned)):
            x, y = table.held.get(spot.id, spot.rect.centre)
            reach = (spot.bounds.h + shape.h) / 2 + 3 if is_large else 0
            y += reach if y + reach + shape.h / 2 <= room.bottom else -reach
            room = table.seating.area if spot.id in table.held else room
        return Rect.around(*_inside(shape, x, y, room), shape.w, shape.h)


def _inside(shape: Rect, x: float, y: float, room: Rect) -> Point:
    return (
        max(min(x, room.right - shape.w / 2), room.x + shape.w / 2),
        max(min(y, room.bottom - shape.h / 2), room.y + shape.h / 2),
    )


def _shape(ui: Ui, mark: Marker | Note, board: Board) -> Rect:
    if isinstance(mark, Marker):
        return Rect.around(
            0, 0, MARKER_SIZES[mark.size] * (1 if board.is_full else THUMBNAIL_SHARE)
        )
    if not board.is_full:
        return Rect.around(0, 0, SMALL_NOTE)
    width = PINNED_WIDTH if mark.pinned and len(mark.text) <= SHORT_NOTE else NOTE_WIDTH
    lines = len(ui.wrap(mark.text, width - 2 * NOTE_PADDING, NOTE_TEXT))
    height = min(NOTE_HEAD + lines * NOTE_LINE + 2 * NOTE_PADDING, board.field.h)
    return Rect.around(0, 0, width, height)


def _draw(
    key: str, laid: _Laid, z: float, by: tuple[str, int], on_press: Callable[[], object], ui: Ui
) -> None:
    mark, rect, colour = laid.mark, laid.rect, PALETTE[laid.mark.colour]
    with ui.group(key, rect, POP, z=z):
        if isinstance(mark, Marker):
            ui.disc(*rect.centre, rect.w / 2, colour, border=theme.INK, shadow=3)
            if laid.is_large:
                ui.disc(*rect.centre, rect.w * 0.3, None, border=theme.mix(colour, "#FFFFFF", 0.6))
        elif laid.is_large:
            draw_note(ui, mark, rect, by[0])
        else:
            ui.icon("sticky-note", *rect.centre, rect.w, colour)
        if laid.is_large:
            radius = rect.w / 2 if isinstance(mark, Marker) else 6
            ui.control(
                key,
                rect,
                on_press,
                hint=_("Put down") if z == HELD_Z else _("Pick up"),
                radius=radius,
            )


def draw_note(ui: Ui, note: Note, rect: Rect, author: str) -> None:
    ui.panel(rect, theme.mix(PALETTE[note.colour], theme.PAPER, 0.6), 6, shadow=4)
    head, body = rect.inset(NOTE_PADDING).cut_top(NOTE_HEAD)
    head = head.moved(dy=-2)
    signs = ("lock", is_private(note)), ("clock", note.temporary), ("pin", note.pinned)
    for icon in (icon for icon, applies in signs if applies):
        room, head = head.cut_right(14, 3)
        ui.icon(icon, *room.centre, 14, theme.INK)
    ui.text(author, head, NOTE_TEXT, 700, theme.INK)
    ui.paragraph(note.text, body, NOTE_TEXT, 500, theme.INK, line_height=NOTE_LINE / NOTE_TEXT)
