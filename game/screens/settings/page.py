"""The base of every page of the Settings screen."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from game.stage.canvas import LINE_HEIGHT
from game.store.settings import Settings
from game.ui import Press, Rect, Screen, Ui, theme, widgets

if TYPE_CHECKING:
    from game.screens.app import App

ROW_HEIGHT = 52
MAX_ROW_HEIGHT = 72
GAP = 8
CONTROL_WIDTH = 560
NOTE_SIZE = 14


class Page:
    """Made when its tab is chosen, and closed when the player leaves it."""

    first_key: str | None = None
    """The control that has the focus when Settings opens on this page; by default, its tab."""

    def __init__(self, app: App, screen: Screen) -> None:
        self.app, self.screen, self.shell = app, screen, app.shell

    @property
    def settings(self) -> Settings:
        return self.app.profile.settings

    def change(self, **values: object) -> None:
        """Save settings. They take effect through `Profile.follow`."""
        self.app.profile.change(**values)
        self.screen.invalidate()

    def build(self, ui: Ui, rect: Rect) -> None:
        """Describe the page in a rect of at least 1104x470."""
        raise NotImplementedError

    def tick(self, dt: float) -> None:
        """Called 60 times a second."""

    def on_action(self, press: Press) -> bool:
        """Sees each press first. Return True to keep it from the controls and hints."""
        return False

    def on_files(self, paths: list[Path]) -> None:
        """Called when files are dropped on the window."""
        self.shell.drops.decline(paths)

    def skip(self) -> None:
        """Called when a press ends all motion."""

    def closed(self) -> None:
        """Called when the player leaves the page."""

    def toggle(self, ui: Ui, field: str, rect: Rect, label: str) -> None:
        """A switch for a field of `Settings`, which is also its key."""
        on = getattr(self.settings, field)
        widgets.toggle(ui, field, rect, label, on, lambda on: self.change(**{field: on}))

    def chooser(
        self, ui: Ui, field: str, rect: Rect, label: str, options: Mapping[str, str]
    ) -> None:
        """A choice for a field of `Settings`, among values and their names."""
        values, value = list(options), getattr(self.settings, field)
        index = values.index(value) if value in values else 0

        def choose(index: int) -> None:
            self.change(**{field: values[index]})

        widgets.chooser(ui, field, rect, label, list(options.values()), index, choose)


def noted_rows(ui: Ui, rect: Rect, count: int = 8) -> Callable[[str], Rect]:
    """Hands out rows from the top: `row(note)` writes a note and returns the room beside it.

    Up to eight rows fit on a page, and a smaller `count` makes each taller.
    """
    height = max(ROW_HEIGHT, min(MAX_ROW_HEIGHT, (rect.h + GAP) // count - GAP))

    def row(note: str) -> Rect:
        nonlocal rect
        line, rect = rect.cut_top(height, gap=GAP)
        control, words = line.cut_left(CONTROL_WIDTH, gap=24)
        lines = min(2, len(ui.wrap(note, words.w, NOTE_SIZE)))
        words = words.centred(words.w, lines * NOTE_SIZE * LINE_HEIGHT)
        ui.paragraph(note, words, NOTE_SIZE, colour=theme.MUTED)
        return control

    return row
