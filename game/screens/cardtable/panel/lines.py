"""The log as a list: each line has its time and its category's colour, and its cards preview."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from engine.cardtable.actions.stack import Cast
from engine.cardtable.model.events import Named
from game.i18n import _
from game.screens.cardtable import faces
from game.screens.cardtable.panel.chronicle import Chronicle
from game.ui import Action, Colour, Rect, Ui, theme, widgets
from game.ui.widgets.lists import BAR_ROOM
from game.words.cards.log import Logged
from game.words.cards.telling import Category
from game.words.cards.terms import card_name

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

TEXT_SIZE, ROW_HEIGHT = 14, 22
TIME_WIDTH, STRIPE_WIDTH, UNDO_WIDTH = 40, 14, 22
COLOURS: dict[Category, Colour] = {
    "move": "#7FB5F0",
    "card": "#6FD3C8",
    "library": "#B7A2F5",
    "stack": "#F5A25D",
    "player": theme.GAIN,
    "turn": theme.GOLD,
    "table": theme.MUTED,
    "chance": "#D7E26B",
    "talk": theme.PAPER,
    "phantom": "#EE8FD0",
    "ending": theme.LOSS,
}


class _Row(NamedTuple):
    key: str
    line: Logged
    text: str = ""
    start: int = 0
    """Where its text begins in the line's."""
    cast: Cast | None = None
    """A row that has one is the button that stacks the play above it."""


class Lines:
    def __init__(self, table: CardTableScreen) -> None:
        self._table = table
        self._shape: object = None
        self._wrapped: dict[str, list[str]] = {}

    def draw(self, ui: Ui, rect: Rect, *, focusable: bool) -> None:
        aside = UNDO_WIDTH * self._table.view.table.one_device * (self._table.seat is not None)
        rows = list(self._rows(ui, rect.w - TIME_WIDTH - STRIPE_WIDTH - BAR_ROOM - aside - 2))

        def draw(row: _Row, place: Rect) -> None:
            undo, place = place.cut_right(aside)
            focused = focusable and self._control(ui, row, place, is_last=row is rows[-1])
            self._draw_row(ui, row, place, focusable)
            self._draw_undo(ui, row, undo, focused)

        if not rows:
            empty = _("Nothing has happened yet.")
            ui.text(empty, rect.cut_top(ROW_HEIGHT)[0], TEXT_SIZE, colour=theme.MUTED)
        widgets.scroll_list(
            ui, "log:lines", rect, rows, ROW_HEIGHT, draw, gap=0, from_end=True, focusable=False
        )

    def _rows(self, ui: Ui, width: float) -> Iterator[_Row]:
        """Only new sentences are wrapped."""
        chronicle = self._table.part(Chronicle)
        known = self._wrapped if self._shape == (width, ui.scale) else {}
        self._shape, self._wrapped = (width, ui.scale), {}
        casts = chronicle.stackable()
        for number, line in enumerate(chronicle.lines):
            text, start = line.told.text, 0
            self._wrapped[text] = known.get(text) or ui.wrap(text, width, TEXT_SIZE)
            for index, words in enumerate(self._wrapped[text]):
                start = max(start, text.find(words, start))
                yield _Row(f"log:{number}:{index}", line, words, start)
                start += len(words)
            if cast := next((cast for it, cast in casts if it is line), None):
                yield _Row(f"log:{number}:stack", line, cast=cast)

    def _control(self, ui: Ui, row: _Row, rect: Rect, *, is_last: bool) -> bool:
        press = partial(self._table.send, row.cast) if row.cast else None
        hint = _("Stack it") if row.cast else None
        return ui.control(row.key, rect, press, hint=hint, default=is_last, radius=6)

    def _draw_row(self, ui: Ui, row: _Row, rect: Rect, focusable: bool) -> None:
        time, rest = rect.cut_left(TIME_WIDTH)
        stripe, words = rest.cut_left(STRIPE_WIDTH)
        colour, leads = COLOURS[row.line.told.category], bool(row.text) and not row.start
        ui.fill(Rect(stripe.x + 5, rect.y + 3 * leads, 3, rect.h - 3 * leads), colour)
        if row.cast:
            chip = words.cut_left(ui.measure(_("Stack it"), 13, 700) + 40)[0].inset(0, 1)
            if not focusable:
                ui.control(row.key, chip, partial(self._table.send, row.cast), focusable=False)
            ui.panel(chip, theme.LINE, 6)
            ui.icon("layers", chip.x + 14, chip.cy, 14, theme.GOLD)
            ui.text(_("Stack it"), chip.cut_left(28)[1], 13, 700)
            return
        if leads:
            ui.text(_stamp(row.line.time), time, 13, 500, theme.MUTED, "right", by_glyph=True)
        ui.text(row.text, words, TEXT_SIZE, colour=theme.mix(theme.TEXT, colour, 0.45))
        for named, first, last in _names(row):
            if card := self._table.part(Chronicle).card(named):
                left, right = (ui.measure(row.text[:at], TEXT_SIZE) for at in (first, last))
                name = Rect(words.x + left, words.y, right - left, words.h)
                ui.fill(Rect(name.x, name.bottom - 3, name.w, 1), theme.fade(colour, 0.7))
                faces.previews(ui, name, card, left_of=self._table.seating.area.right)

    def _draw_undo(self, ui: Ui, row: _Row, rect: Rect, focused: bool) -> None:
        if (undo := self._table.part(Chronicle).undoing(row.line)) is None:
            return
        send, words = partial(self._table.send, undo), _("Undo to here")
        if row.text and not row.start:
            focused |= ui.control(f"{row.key}:undo", rect, send, hint=words, focusable=False)
            ink = theme.GOLD if focused else theme.fade(theme.MUTED, 0.5)
            ui.icon("undo-2", *rect.centre, 14, ink)
        if focused:
            ui.hint(Action.SECONDARY, words, send)


def _names(row: _Row) -> Iterator[tuple[Named, int, int]]:
    """Each card whose name, or a part of it, is in a row, and between which of its characters."""
    text = row.line.told.text
    for named in {card.name: card for card in row.line.told.cards}.values():
        name = card_name(named.name)
        at = text.find(name) - row.start
        first, last = max(0, at), min(len(row.text), at + len(name))
        if first < last:
            yield named, first, last


def _stamp(seconds: float) -> str:
    """The time since play began, without the seconds once it passes an hour."""
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}" if minutes < 60 else f"{minutes // 60}h{minutes % 60:02}"
