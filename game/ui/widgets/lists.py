"""A list that shows whole rows, and scrolls with the wheel, its bar and the focus."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from game.stage.geometry import Rect
from game.ui import theme
from game.ui.builder import Ui
from game.ui.input.actions import DIRECTIONS, Press

T = TypeVar("T")

BAR_ROOM = 14
MIN_THUMB = 28


@dataclass
class ScrollState:
    """The first row shown; None until the list is moved, and whenever it rests at its home end."""

    first: int | None = None


def scroll_list(
    ui: Ui,
    key: str,
    rect: Rect,
    items: Sequence[T],
    row_height: float,
    draw_row: Callable[[T, Rect], object],
    *,
    gap: float = 8,
    from_end: bool = False,
    focusable: bool = True,
    reveal: int | None = None,
) -> range:
    """Call `draw_row(item, rect)` for the rows in view, and return their numbers.

    With `from_end` it keeps showing the newest rows until it is scrolled back. When the rows hold
    no controls, a list that overflows takes the focus itself, unless it is not `focusable`.
    It scrolls as little as it takes to `reveal` the row of that number.
    """
    state = ui.state(key, ScrollState)
    fits = max(1, int((rect.h + gap + 0.01) / (row_height + gap)))
    last = max(0, len(items) - fits)
    home = last if from_end else 0
    first = home if state.first is None else min(state.first, last)
    if reveal is not None:
        first = state.first = max(min(first, reveal), reveal - fits + 1, 0)
    shown = range(first, min(len(items), first + fits))

    memory = ui.memory  # A handler that held the Ui would keep its whole build alive.

    def go_to(row: int) -> bool:
        row = max(0, min(last, row))
        state.first = None if row == home else row
        memory.forget_sections()
        return row != first

    def steer(press: Press) -> bool:
        return go_to(first + DIRECTIONS[press.action][1])

    bar, body = rect.cut_right(BAR_ROOM if last else 0)
    before = len(ui.layout.controls)
    for index, row in zip(shown, body.rows(len(shown), gap, row_height), strict=True):
        draw_row(items[index], row)
    if not last:
        return shown
    if focusable and not any(control.focusable for control in ui.layout.controls[before:]):
        ui.control(key, rect.inset(-4), on_direction=steer, radius=8)
    ui.scroller(rect, lambda rows: go_to(first + rows))
    track = Rect(bar.right - 5, bar.y, 5, bar.h)
    length = max(min(MIN_THUMB, track.h / 2), track.h * fits / len(items))
    travel = track.h - length
    ui.panel(track, theme.fade(theme.LINE, 0.5), 3)
    ui.panel(Rect(track.x, track.y + travel * first / last, 5, length), theme.MUTED, 3)

    def drag(_x: float, y: float) -> None:
        go_to(round((y - track.y - length / 2) / travel * last))

    ui.control(f"{key}:bar", bar, focusable=False, on_drag=drag)
    return shown
