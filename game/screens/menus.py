"""Menus: large cards for the ways into a game, and plain buttons for short lists of commands."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.i18n import _
from game.ui import Dialog, Rect, Ui, theme, widgets

CARD_HEIGHT = 76
LEAST_TILE_WIDTH = 96
GAP = 12
COMMAND_HEIGHT = 44
COMMAND_GAP = 6


class Entry(NamedTuple):
    """A card of a menu."""

    key: str
    icon: str
    title: str
    detail: str | None
    on_press: Callable[[], object]


class Choices(Dialog):
    """A short menu. Whatever an entry opens takes its place."""

    def __init__(self, title: str, entries: Sequence[Entry]) -> None:
        self._title, self._entries = title, entries

    def build(self, ui: Ui) -> None:
        height = 104 + len(self._entries) * (CARD_HEIGHT + 8 + GAP) - GAP
        entries = [each._replace(on_press=partial(self._choose, each)) for each in self._entries]
        draw_menu(ui, self.frame(ui, self._title, 560, height), entries, theme.RAISED)

    def _choose(self, entry: Entry) -> None:
        self.close()
        entry.on_press()


class Command(NamedTuple):
    key: str
    icon: str
    label: str
    run: Callable[[], object]
    disabled: str | None = None


class Commands(Dialog):
    """Whatever a command opens takes this dialog's place."""

    def __init__(self, title: str, entries: Sequence[Command], icon: str | None = None) -> None:
        self._title, self._entries, self._icon = title, entries, icon

    def build(self, ui: Ui) -> None:
        count = len(self._entries)
        height = 104 + count * (COMMAND_HEIGHT + COMMAND_GAP) - COMMAND_GAP
        body = self.frame(ui, self._title, 520, height, icon=self._icon)
        draw = partial(self._row, ui)
        widgets.scroll_list(
            ui, "commands", body, self._entries, COMMAND_HEIGHT, draw, gap=COMMAND_GAP
        )

    def _row(self, ui: Ui, entry: Command, rect: Rect) -> None:
        key, icon, label, _run, why_not = entry
        run = partial(self._run, entry)
        widgets.button(ui, key, rect, label, run, icon=icon, disabled=why_not, align="left")

    def _run(self, entry: Command) -> None:
        self.close()
        entry.run()


def draw_menu(ui: Ui, rect: Rect, entries: Sequence[Entry], fill: str) -> None:
    for entry, row in zip(entries, rect.rows(len(entries), GAP), strict=True):
        key, icon, title, detail, on_press = entry
        first = entry is entries[0]
        widgets.menu_card(
            ui, key, row, icon, title, detail, on_press, default=first, hint=_("Choose"), fill=fill
        )


def draw_tiles(ui: Ui, rect: Rect, entries: Sequence[Entry]) -> None:
    """Small cards side by side, each an icon over a title."""
    widths = (max(LEAST_TILE_WIDTH, ui.measure(entry.title, 16, 700) + 16) for entry in entries)
    for entry, cell in zip(entries, rect.split_x(*widths, gap=GAP), strict=True):
        focused = ui.control(entry.key, cell, entry.on_press, hint=_("Choose"), radius=14)
        ui.panel(cell, theme.mix(theme.PANEL, theme.LINE, 0.45 if focused else 0), 14, shadow=6)
        title, mark = cell.inset(6, 10).cut_bottom(22)
        ui.icon(entry.icon, *mark.centre, 26, theme.FOCUS, stroke=1.8)
        ui.text(entry.title, title, 16, 700, align="centre", min_size=13)
