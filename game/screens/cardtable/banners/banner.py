"""A banner and its button, and how large they are drawn."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from engine.rules import Seat
from game.i18n import _
from game.screens.cardtable import faces
from game.screens.cardtable.actions.rows import Call, Order
from game.screens.cardtable.faces.grid import Tile
from game.screens.cardtable.faces.rules_text import draw_words
from game.ui import POP, Colour, Rect, Ui, theme, widgets
from game.ui.focus import Handler

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

Z = 60
HEIGHT, CHIP_HEIGHT = 44, 34
CARD_HEIGHT = 84
CARD_STEP = round(CARD_HEIGHT * faces.RATIO) + 6
TEXT_WIDTH, LINE, MOST_LINES = 400, 19, 8
CROSS = 32
BAR_STEPS = 60


class Offer(NamedTuple):
    """A button: on a banner, or by itself for a chore."""

    key: str
    label: str
    icon: str
    run: Handler
    seconds: float = 0
    """How long a chore stays, if not all turn."""
    is_urgent: bool = False
    """Whether View presses it, wherever the focus is."""


class Banner(NamedTuple):
    key: str
    icon: str
    words: str
    offer: Offer | None = None
    colour: Colour = theme.GOLD
    seconds: float = 0
    dismiss: Handler | None = None
    """With this it has a cross, and goes when its seconds are up."""
    tiles: Sequence[Tile] = ()
    text: str = ""
    """Rules text, under the words."""


def offer_of(
    table: CardTableScreen, key: str, label: str, icon: str, order: Order, seat: Seat | None = None
) -> Offer | None:
    """A button for a command, if the rules would take it from one of this device's seats."""
    for it in [table.seat, *table.seats] if seat is None else [seat]:
        if it is not None and it in table.seats and not Call(table, it).objection(order):
            return Offer(key, label, icon, partial(table.send, order, it))
    return None


def button_width(ui: Ui, offer: Offer | None) -> float:
    return ui.measure(offer.label, 14, 650) + 52 if offer else 0


def size_of(ui: Ui, banner: Banner) -> tuple[float, float]:
    width = ui.measure(banner.words, 15, 600) + 72 + button_width(ui, banner.offer)
    width += CROSS * bool(banner.dismiss) + CARD_STEP * len(banner.tiles)
    if lines := _lines(ui, banner):
        return max(width, TEXT_WIDTH + 28), HEIGHT + len(lines) * LINE + 10
    return width, CARD_HEIGHT + 16 if banner.tiles else HEIGHT


def draw_banner(ui: Ui, banner: Banner, rect: Rect, age: Callable[[], float]) -> None:
    with ui.group(f"banner:{banner.key}", rect, POP, z=Z):
        ui.control(f"banner:{banner.key}", rect, focusable=False)
        ui.panel(rect, theme.PANEL, 12, border=banner.colour, border_width=1.5, shadow=8)
        head, foot = rect.cut_top(HEIGHT if banner.text else rect.h)
        row = head.inset(6, (head.h - 32) / 2)
        if banner.dismiss:
            cross, row = row.cut_right(CROSS)
            ui.icon("x", *cross.centre, 18, theme.MUTED)
            ui.control(
                f"close:{banner.key}", cross, banner.dismiss, hint=_("Close"), focusable=False
            )
        place, row = row.cut_right(button_width(ui, banner.offer), gap=8)
        if banner.offer:
            _draw_button(ui, banner.offer, place, "primary")
        for tile in reversed(banner.tiles):
            cell, row = row.cut_right(CARD_STEP - 6, gap=6)
            _draw_tile(ui, tile, cell.centred(cell.w, CARD_HEIGHT))
        mark, words = row.cut_left(32, gap=4)
        ui.icon(banner.icon, *mark.centre, 20, banner.colour)
        ui.text(banner.words, words, 15, 600, min_size=13)
        lines = _lines(ui, banner)
        for line, room in zip(lines, foot.inset(14, 0).rows(len(lines), 0, LINE), strict=True):
            draw_words(ui, line, room, 14, 500, theme.TEXT)
        if banner.seconds:
            _draw_time(ui, banner.key, rect, lambda: age() / banner.seconds, banner.colour)


def draw_chore(ui: Ui, chore: Offer, rect: Rect, age: Callable[[], float]) -> None:
    with ui.group(f"chore:{chore.key}", rect, POP, z=Z):
        ui.panel(rect, theme.PANEL, 10, shadow=4)
        _draw_button(ui, chore, rect, "primary" if chore.seconds else "quiet")
        if chore.seconds:
            _draw_time(ui, chore.key, rect, lambda: age() / chore.seconds, theme.INK)


def _lines(ui: Ui, banner: Banner) -> list[str]:
    lines = [it for part in banner.text.splitlines() for it in ui.wrap(part, TEXT_WIDTH, 14)]
    return lines if len(lines) <= MOST_LINES else [*lines[: MOST_LINES - 1], "…"]


def _draw_tile(ui: Ui, tile: Tile, rect: Rect) -> None:
    if tile.picked:
        ui.panel(rect.inset(-3), theme.GOLD, 7)
    faces.draw_card(ui, tile.card, rect, face=tile.face, back=tile.back)
    faces.previews(ui, rect, tile.card)


def _draw_button(ui: Ui, offer: Offer, rect: Rect, kind: widgets.ButtonKind) -> None:
    key = f"offer:{offer.key}"
    widgets.button(ui, key, rect, offer.label, offer.run, kind, icon=offer.icon, size=14)


def _draw_time(ui: Ui, key: str, rect: Rect, spent: Callable[[], float], colour: Colour) -> None:
    bar = rect.inset(10, 2).cut_bottom(2)[0]
    ui.live(
        f"time:{key}",
        lambda: round(max(0.0, 1 - spent()) * BAR_STEPS) / BAR_STEPS,
        lambda ui, left: widgets.progress(ui, bar, left, colour, track=None),
    )
