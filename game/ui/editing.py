"""A line of text being entered: what may go into it, and how it looks."""

from game.stage.geometry import Rect
from game.stage.text import clean
from game.ui import theme
from game.ui.builder import Ui

DEFAULT_LIMIT = 120


def appended(value: str, text: str, limit: int) -> str:
    """The value with typed or pasted text added, on one line and within the limit."""
    return value + clean(text)[: max(0, limit - len(value))]


def draw_entry(
    ui: Ui,
    rect: Rect,
    value: str,
    placeholder: str,
    *,
    caret: bool,
    secret: bool = False,
    size: float = 17,
    reserved: float = 0,
) -> None:
    """A sunken box that shows the end of its text, which is where typing goes."""
    ui.panel(rect, theme.BACKGROUND, theme.RADIUS, border=theme.LINE, border_width=1)
    room = rect.inset(16, 0).cut_right(reserved)[1]
    shown = "•" * len(value) if secret else value
    while caret and len(shown) > 2 and ui.measure(shown, size) > room.w - 4:
        shown = "…" + shown[max(2, len(shown) // 16) :]
    if shown:
        ui.text(shown, room, size)
    else:
        ui.text(placeholder, room.inset(4, 0), size, 400, theme.MUTED)
    if caret:
        x = room.x + ui.measure(shown, size) + 1
        ui.fill(Rect(x, rect.cy - size * 0.6, 2, size * 1.2), theme.FOCUS)
