"""The grid in which every dialog lists cards. They shrink to fit, and then scroll."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count, groupby
from typing import NamedTuple

from engine.cardtable.model.cards import Card, Picture
from engine.cardtable.model.pieces import Piece, PieceId
from engine.cardtable.model.state import State
from engine.rules import Seat
from game.i18n import _
from game.screens.cardtable import faces
from game.ui import STILL, Colour, Motion, Rect, Ui, theme, widgets
from game.ui.widgets.lists import BAR_ROOM, ScrollState

GAP = 10
HEADING = 24
SMALLEST = 128
LARGEST = 232
"""Heights of a card."""
SHIFT = Motion(0.18)


class Tile(NamedTuple):
    key: str
    card: Card | None
    """None shows a back."""
    ids: tuple[PieceId, ...] = ()
    """The matching pieces that it stands for."""
    face: int = 0
    back: Picture = None
    note: str = ""
    """A word or two across its foot."""
    tone: Colour = theme.LINE
    """The ground of the note."""
    picked: int = 0
    heading: str = ""
    """Where this changes, a new row starts under a divider."""
    is_lifted: bool = False
    """Whether it is being dragged, and leaves an outline."""


def tile_of(view: State, seat: Seat | None, piece: Piece) -> Tile:
    """A piece as one seat sees it: a shared device knows more than each of its players."""
    card = piece.card if seat is None or piece.is_known_to(seat) else None
    note = _("Face down") if piece.face_down and card else ""
    back = view.players[piece.owner].back
    return Tile(f"card:{piece.id}", card, (piece.id,), piece.face, back, note)


def card_grid(
    ui: Ui,
    key: str,
    rect: Rect,
    tiles: Sequence[Tile],
    on_press: Callable[[Tile], object] | None,
    *,
    hint: str | None = None,
    empty: str = "",
    smallest: float = SMALLEST,
    in_view: str | None = None,
    moves: bool = False,
) -> None:
    """`in_view` is the key of a tile to scroll to. With `moves`, tiles travel to new places."""
    if not tiles:
        words = rect.centred(min(rect.w - 16, 480), 64).moved(dy=20)
        ui.paragraph(empty, words, 16, 500, theme.MUTED, "centre")
        return
    lead = HEADING if any(tile.heading for tile in tiles) else 0
    height, rows, fits = _fitted(rect, tiles, lead, smallest)
    width = height * faces.RATIO

    def draw_row(number: int, room: Rect) -> None:
        row = rows[number]
        divider, room = room.cut_top(lead)
        if row[0].heading and (number == 0 or rows[number - 1][0].heading != row[0].heading):
            _divide(ui, divider.cut_bottom(4)[1], row[0].heading)
        for tile, cell in zip(row, room.columns(len(row), GAP, width), strict=True):
            press = on_press and partial(on_press, tile)
            ui.control(tile.key, cell, press, hint=hint, radius=faces.corner_radius(cell))
            with ui.group(tile.key, cell, SHIFT if moves else STILL):
                draw_tile(ui, tile, cell)
            if tile.card and tile.card.is_double_faced and not moves:
                faces.previews(ui, cell, tile.card)  # A dialog's own large card has one face.

    for number, row in enumerate(rows if in_view else ()):
        if any(tile.key == in_view for tile in row):
            scroll = ui.state(key, ScrollState)
            scroll.first = min(number, max(scroll.first or 0, number - fits + 1))
    widgets.scroll_list(ui, key, rect, range(len(rows)), height + lead, draw_row, gap=GAP)


def draw_tile(ui: Ui, tile: Tile, rect: Rect) -> None:
    radius = faces.corner_radius(rect)
    if tile.is_lifted:
        ui.panel(rect, theme.RAISED, radius, border=theme.MUTED, border_width=2)
        return
    faces.draw_card(ui, tile.card, rect, face=tile.face, back=tile.back)
    if tile.picked:
        ui.panel(rect, theme.fade(theme.GAIN, 0.2), radius, border=theme.GAIN, border_width=4)
    middle = rect.y + rect.h * 0.3
    if len(tile.ids) > 1:
        words = f"{tile.picked}/{len(tile.ids)}" if tile.picked else f"×{len(tile.ids)}"
        width = ui.measure(words, 15, 700) + 16
        pill = Rect(rect.right - width - 6, middle - 12, width, 24)
        _pill(ui, pill, words, theme.GAIN if tile.picked else theme.BACKGROUND, 15)
    elif tile.picked:
        ui.disc(rect.right - 20, middle, 14, theme.GAIN)
        ui.icon("check", rect.right - 20, middle, 18, theme.INK, stroke=3)
    if tile.note:
        width = min(rect.w, ui.measure(tile.note, 14, 700) + 20)
        _pill(ui, Rect.around(rect.cx, rect.bottom - 12, width, 24), tile.note, tile.tone, 14)


def _pill(ui: Ui, rect: Rect, words: str, ground: Colour, size: float) -> None:
    ui.panel(rect, ground, 6)
    ui.text(words, rect.inset(2, 0), size, 700, theme.ink_on(ground), "centre", min_size=13)


def _divide(ui: Ui, rect: Rect, words: str) -> None:
    taken = ui.text(words, rect, 14, 650, theme.MUTED)
    ui.line((taken.right + 12, rect.cy), (rect.right, rect.cy), theme.LINE, width=1)


def _fitted(
    rect: Rect, tiles: Sequence[Tile], lead: float, smallest: float
) -> tuple[float, list[list[Tile]], int]:
    """The height of a card, the rows, and how many of them are in view."""
    runs = [list(run) for _heading, run in groupby(tiles, lambda tile: tile.heading)]
    width, most = rect.w - BAR_ROOM + GAP, max(1, int((rect.h + GAP) / (smallest + lead + GAP)))
    for across in count(1):
        filling = max(smallest, (width / across - GAP) / faces.RATIO)
        height = math.floor(min(LARGEST, rect.h - lead, filling))
        fits = int((rect.h + GAP) / (height + lead + GAP))
        needed = sum(math.ceil(len(run) / across) for run in runs)
        if needed <= fits or fits >= most or height <= smallest:
            break
    across = max(1, int(width / (height * faces.RATIO + GAP)))
    rows = [run[at : at + across] for run in runs for at in range(0, len(run), across)]
    return height, rows, fits
