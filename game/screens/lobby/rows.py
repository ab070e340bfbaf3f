"""A list of settings, each described once and drawn either to be changed or only to be read."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.i18n import _, number
from game.ui import Rect, Ui, theme, widgets

ROW_HEIGHT = 44
ROW_GAP = 4
HELP_HEIGHT = 36


class Amount(NamedTuple):
    value: int
    change: Callable[[int], object]
    low: int
    high: int
    step: int = 1
    show: Callable[[int], str] = number

    def __str__(self) -> str:
        return self.show(self.value)


class Switch(NamedTuple):
    on: bool
    change: Callable[[bool], object]
    disabled: str | None = None

    def __str__(self) -> str:
        return _("On") if self.on else _("Off")


class Choice(NamedTuple):
    options: Sequence[str]
    chosen: int
    change: Callable[[int], object]

    def __str__(self) -> str:
        return self.options[self.chosen]


class Link(NamedTuple):
    """A value that a press opens."""

    text: str
    press: Callable[[], object]
    icon: str = "pencil"

    def __str__(self) -> str:
        return self.text


class Row(NamedTuple):
    key: str
    label: str
    help: str
    value: Amount | Switch | Choice | Link
    marked: bool = False
    """Whether it differs from what is usual."""


def draw_rows(
    ui: Ui, key: str, rect: Rect, rows: Sequence[Row], *, editable: bool, why_not: str = ""
) -> None:
    """The rows, and under them the help of the one that has the focus."""
    note, body = rect.cut_bottom(HELP_HEIGHT, gap=8)
    draw = partial(_draw_row, ui, editable)
    widgets.scroll_list(ui, key, body, rows, ROW_HEIGHT, draw, gap=ROW_GAP)
    usual = "" if editable else why_not or _("Only the host can change these.")
    words = next((row.help for row in rows if ui.focused(row.key)), usual)
    ui.paragraph(words, note.inset(4, 0), 14, colour=theme.MUTED, line_height=1.3)


def _draw_row(ui: Ui, editable: bool, row: Row, rect: Rect) -> None:
    head = (ui, row.key, rect)
    match row.value if editable else None:
        case Amount(value, change, low, high, step, show):
            widgets.stepper(
                *head,
                value,
                change,
                low=low,
                high=high,
                step=step,
                label=row.label,
                show=show,
                size=16,
            )
        case Switch(on, flip, disabled):
            widgets.toggle(*head, row.label, on, flip, disabled=disabled)
        case Choice(options, chosen, choose):
            widgets.chooser(*head, row.label, options, chosen, choose)
        case Link(_text, press, icon):
            ui.control(row.key, rect, press, hint=row.label, radius=10)
            ui.panel(rect, theme.RAISED, 10)
            mark, rest = rect.cut_right(36)
            ui.icon(icon, *mark.centre, 16, theme.FOCUS)
            _words(ui, rest.cut_left(16)[1], row)
        case None:
            ui.control(row.key, rect, radius=10)
            ui.panel(rect, theme.mix(theme.PANEL, theme.RAISED, 0.5), 10)
            _words(ui, rect.inset(16, 0), row)
    if row.marked:
        ui.disc(rect.x + 8, rect.cy, 3, theme.GOLD)


def _words(ui: Ui, rect: Rect, row: Row) -> None:
    value = ui.text(str(row.value), rect.cut_right(rect.w * 0.6)[0], 16, 650, align="right")
    ui.text(row.label, rect.cut_right(value.w + 12)[1], 16, 600, min_size=13)
