"""The grid in which any dialog lists cards. They shrink to fit, and then scroll."""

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
from game.screens.cardtable.faces.drawing import RATIO, corner_radius, draw_card
from game.screens.cardtable.faces.preview import previews
from game.ui import STILL, Colour, Motion, Rect, Ui, theme, widgets
from game.ui.widgets.lists import BAR_ROOM

GAP = 10
HEADING, CAPTION = 24, 22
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
    """A word or two across its art."""
    tone: Colour = theme.LINE
    """The ground of the note."""
    caption: str = ""
    """A line under it, which is left out if it is too long."""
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
    default: str | None = None,
    reveal: str | None = None,
    moves: bool = False,
    is_previewed: Callable[[Card], bool] = lambda card: card.is_double_faced,
) -> None:
    """`default` and `reveal` are keys of tiles. With `moves`, tiles travel to new places.

    Most dialogs have a large card of their own, and want a preview only for its other face.
    """
    if not tiles:
        words = rect.centred(min(rect.w - 16, 480), 64).moved(dy=20)
        ui.paragraph(empty, words, 16, 500, theme.MUTED, "centre")
        return
    lead = HEADING if any(tile.heading for tile in tiles) else 0
    foot = CAPTION if any(tile.caption for tile in tiles) else 0
    height, rows = _fitted(rect, tiles, lead + foot, smallest)

    def draw_row(number: int, room: Rect) -> None:
        row = rows[number]
        divider, room = room.cut_top(lead)
        if row[0].heading and (number == 0 or rows[number - 1][0].heading != row[0].heading):
            _divide(ui, divider.cut_bottom(4)[1], row[0].heading)
        for tile, place in zip(row, room.columns(len(row), GAP, height * RATIO), strict=True):
            under, cell = place.cut_bottom(foot)
            press, radius = on_press and partial(on_press, tile), corner_radius(cell)
            ui.control(tile.key, cell, press, hint=hint, radius=radius, default=tile.key == default)
            with ui.group(tile.key, cell, SHIFT if moves else STILL):
                draw_tile(ui, tile, cell)
            if tile.caption and ui.measure(tile.caption, 13, 650) <= under.w:
                ui.text(tile.caption, under.cut_top(4)[1], 13, 650, align="centre")
            if tile.card and is_previewed(tile.card):
                previews(ui, cell, tile.card)

    holding = (n for n, row in enumerate(rows) for tile in row if tile.key == reveal)
    widgets.scroll_list(
        ui, key, rect, range(len(rows)), height + lead + foot, draw_row, gap=GAP,
        reveal=next(holding, None),
    )  # fmt: skip


def draw_tile(ui: Ui, tile: Tile, rect: Rect) -> None:
    radius = corner_radius(rect)
    if tile.is_lifted:
        ui.panel(rect, theme.RAISED, radius, border=theme.MUTED, border_width=2)
        return
    draw_card(ui, tile.card, rect, face=tile.face, back=tile.back)
    if tile.picked:  # Around it: a picture from Scryfall may not be tinted, nor its credit covered.
        ui.panel(rect.inset(-4), None, radius + 4, border=theme.GAIN, border_width=4)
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
        _pill(ui, Rect.around(rect.cx, middle + 26, width, 24), tile.note, tile.tone, 14)


def _pill(ui: Ui, rect: Rect, words: str, ground: Colour, size: float) -> None:
    ui.panel(rect, ground, 6)
    ui.text(words, rect.inset(2, 0), size, 700, theme.ink_on(ground), "centre", min_size=13)


def _divide(ui: Ui, rect: Rect, words: str) -> None:
    taken = ui.text(words, rect, 14, 650, theme.MUTED)
    ui.line((taken.right + 12, rect.cy), (rect.right, rect.cy), theme.LINE, width=1)


def _fitted(
    rect: Rect, tiles: Sequence[Tile], lead: float, smallest: float
) -> tuple[float, list[list[Tile]]]:
    """The height of a card, and the rows. Each row needs `lead` beside its cards."""
    runs = [list(run) for _heading, run in groupby(tiles, lambda tile: tile.heading)]
    width, most = rect.w - BAR_ROOM + GAP, max(1, int((rect.h + GAP) / (smallest + lead + GAP)))
    for across in count(1):
        filling = max(smallest, (width / across - GAP) / RATIO)
        height = math.floor(min(LARGEST, rect.h - lead, filling))
        fits = int((rect.h + GAP) / (height + lead + GAP))
        needed = sum(math.ceil(len(run) / across) for run in runs)
        if needed <= fits or fits >= most or height <= smallest:
            break
    across = max(1, int(width / (height * RATIO + GAP)))
    rows = [run[at : at + across] for run in runs for at in range(0, len(run), across)]
    return height, rows
