"""A line of text being entered: what may go into it, and how it looks."""

import re
from dataclasses import dataclass

from game.stage.geometry import Rect
from game.stage.text import clean
from game.ui import theme
from game.ui.builder import Ui
from game.ui.focus import Edit
from game.ui.input.actions import DIRECTIONS, DeviceKind, Press

DEFAULT_LIMIT = 120
LINE = 24
PADDING = 12


@dataclass
class Caret:
    """Where typing goes. It counts from the end, so that it starts there in any text."""

    behind: int = 0

    def split(self, value: str) -> tuple[str, str]:
        self.behind = min(self.behind, len(value))
        place = len(value) - self.behind
        return value[:place], value[place:]

    def insert(self, value: str, text: str, limit: int) -> str:
        """The value with typed or pasted text added, on one line and within the limit."""
        before, after = self.split(value)
        return before + clean(text)[: max(0, limit - len(value))] + after

    def erase(self, value: str) -> str:
        before, after = self.split(value)
        return before[:-1] + after

    def edit(self, value: str, edit: Edit) -> str:
        before, after = self.split(value)
        if edit is Edit.DELETE:
            self.behind = len(after[1:])
            return before + after[1:]
        self.behind = len(value) if edit is Edit.HOME else 0
        return value

    def steer(self, value: str, press: Press) -> bool:
        """Arrow keys move it. A fresh press at either end is left to move the focus."""
        dx = DIRECTIONS[press.action][0]
        if not dx or press.device.kind is not DeviceKind.KEYBOARD:
            return False
        return self.move(value, dx) or press.repeats > 0

    def move(self, value: str, by: int) -> bool:
        """Go right, or left, and say whether there was room."""
        was = len(self.split(value)[1])
        self.behind = max(0, min(len(value), was - by))
        return self.behind != was


def entry_height(lines: int) -> float:
    return 2 * PADDING + lines * LINE


def draw_entry(
    ui: Ui,
    rect: Rect,
    value: str,
    placeholder: str,
    *,
    caret: Caret | None,
    secret: bool = False,
    size: float = 17,
    reserved: float = 0,
) -> None:
    """A sunken box that shows the part of its text where typing goes. A tall one wraps it."""
    ui.panel(rect, theme.BACKGROUND, theme.RADIUS, border=theme.LINE, border_width=1)
    room = rect.inset(16, 0).cut_right(reserved)[1]
    if value and rect.h >= entry_height(2):
        _draw_wrapped(ui, room.inset(0, PADDING), value, caret, size)
        return
    room = room.cut_top(2 * PADDING + LINE)[0] if rect.h >= entry_height(2) else room
    shown = "•" * len(value) if secret else value
    before, after = caret.split(shown) if caret else ("", shown)
    width = room.w - (3 * size if after else 4)
    while len(before) > 2 and ui.measure(before, size) > width:
        before = "…" + before[max(2, len(before) // 16) :]
    if shown:
        ui.text(before + after, room, size)
    else:
        ui.text(placeholder, room.inset(4, 0), size, 400, theme.MUTED)
    if caret:
        _draw_caret(ui, room, ui.measure(before, size) + (-1 if after else 1), size)


def _draw_caret(ui: Ui, line: Rect, across: float, size: float) -> None:
    ui.fill(Rect(line.x + across, line.cy - size * 0.6, 2, size * 1.2), theme.FOCUS)


def _draw_wrapped(ui: Ui, room: Rect, value: str, caret: Caret | None, size: float) -> None:
    lines, fits = _broken(ui, value, room.w - size, size), int(room.h // LINE)
    row, column = 0, len(caret.split(value)[0]) if caret else 0
    while row < len(lines) - 1 and column >= len(lines[row]):
        row, column = row + 1, column - len(lines[row])
    first = max(0, row - fits + 1)
    places = room.rows(fits, 0, LINE)
    for line, place in zip(lines[first:], places, strict=False):
        ui.text(line.rstrip(), place, size)
    if caret:
        across = min(room.w, ui.measure(lines[row][:column], size))
        _draw_caret(ui, places[row - first], across, size)


def _broken(ui: Ui, value: str, width: float, size: float) -> list[str]:
    """Unlike `Ui.wrap`, it keeps every space, so that the caret's place can be counted."""
    lines = [""]
    for word in re.findall(r"\S+\s*|\s+", value):
        for piece in [word] if ui.measure(word.rstrip(), size) <= width else word:
            if lines[-1] and ui.measure(lines[-1] + piece.rstrip(), size) > width:
                lines.append("")
            lines[-1] += piece
    return lines
