"""A line of text being entered: what may go into it, and how it looks."""

from dataclasses import dataclass

from game.stage.geometry import Rect
from game.stage.text import clean
from game.ui import theme
from game.ui.actions import DIRECTIONS, DeviceKind, Press
from game.ui.builder import Ui
from game.ui.focus import Edit

DEFAULT_LIMIT = 120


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
    """A sunken box that shows the part of its text where typing goes."""
    ui.panel(rect, theme.BACKGROUND, theme.RADIUS, border=theme.LINE, border_width=1)
    room = rect.inset(16, 0).cut_right(reserved)[1]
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
        x = room.x + ui.measure(before, size) + (-1 if after else 1)
        ui.fill(Rect(x, rect.cy - size * 0.6, 2, size * 1.2), theme.FOCUS)
