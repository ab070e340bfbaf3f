"""What lies above every screen: the hint bar, the reason for a disabled control, and notices."""

from collections.abc import Callable
from itertools import count
from typing import Literal, NamedTuple

from game.i18n import _
from game.stage.geometry import Rect
from game.stage.motion import Motion, Offstage
from game.ui import theme
from game.ui.builder import Ui
from game.ui.hint_bar import draw_hint_bar
from game.ui.input.pointer import draw_pointers
from game.ui.screen import Screen

ToastKind = Literal["info", "chat", "success", "warning", "error"]

TOAST_SECONDS = 3.5
TOAST_SECONDS_PER_CHARACTER = 0.04
TOAST_WIDTH = 640
MAX_TOASTS = 3
MAX_TOAST_LINES = 4

_TOAST_STYLES = {
    "info": ("info", theme.FOCUS),
    "chat": ("message-circle", theme.MUTED),
    "success": ("circle-check", theme.GAIN),
    "warning": ("triangle-alert", theme.FOCUS),
    "error": ("circle-alert", theme.LOSS),
}
_TOAST_MOTION = Motion(0.22, enter=Offstage(dy=-20), exit=Offstage())


class Toast(NamedTuple):
    number: int
    text: str
    kind: ToastKind
    expires: float


def _frame_counter(ui: Ui, rate: int | None) -> None:
    rect = Rect(ui.bounds.right - 72, 0, 72, 18)
    ui.fill(rect, theme.BACKGROUND)
    ui.text(_("{rate} fps", rate="–" if rate is None else rate), rect, 13, 600, align="centre")


class Overlay(Screen):
    def __init__(self) -> None:
        self.toasts: list[Toast] = []
        self.banner: str | None = None
        self.layers: list[Callable[[Ui], object]] = []
        """Each is drawn above every screen, whenever one of those has been built."""
        self._numbers = count()

    def show_banner(self, text: str | None) -> None:
        """A quiet line about the network, which stays until it is replaced."""
        if text != self.banner:
            self.banner = text
            self.invalidate()

    def add_toast(self, text: str, kind: ToastKind) -> None:
        """The same words again only prolong their notice."""
        reading = min(TOAST_SECONDS * 2, TOAST_SECONDS_PER_CHARACTER * len(text))
        number = next((each.number for each in self.toasts if each.text == text), None)
        number = next(self._numbers) if number is None else number
        toast = Toast(number, text, kind, self.shell.now + TOAST_SECONDS + reading)
        others = [each for each in self.toasts if each.text != text]
        self.toasts = sorted([*others, toast])[-MAX_TOASTS:]
        self.invalidate()

    def tick(self, dt: float) -> None:
        if any(toast.expires <= self.shell.now for toast in self.toasts):
            self.toasts = [toast for toast in self.toasts if toast.expires > self.shell.now]
            self.invalidate()

    def build(self, ui: Ui) -> None:
        for layer in self.layers:
            layer(ui)
        top = self.shell.top
        draw_hint_bar(ui, top)
        pointers = self.shell.router.pointers
        ui.live("pointers", lambda: dict(pointers.shown), draw_pointers)
        if self.shell.frame_counter:
            ui.live("frames", lambda: self.shell.platform.frame_rate.per_second, _frame_counter)
        y = self._banner(ui, self.banner).bottom + 8 if self.banner else 16.0
        if room := top and top.toast_room():
            y = room.bottom
            for toast in reversed(self.toasts):
                y = self._toast(ui, toast, y, room).y - 8
        else:
            for toast in self.toasts:
                y = self._toast(ui, toast, y).bottom + 8

    def _banner(self, ui: Ui, text: str) -> Rect:
        width = min(TOAST_WIDTH, ui.measure(text, 15, 600)) + 68
        rect = Rect(ui.bounds.cx - width / 2, 16, width, 36)
        with ui.group("banner", rect, _TOAST_MOTION):
            ui.panel(rect, theme.RAISED, 18, border=theme.LINE, border_width=1, shadow=8)
            ui.icon("wifi-off", rect.x + 26, rect.cy, 18, theme.FOCUS)
            ui.text(text, Rect(rect.x + 46, rect.y, width - 62, rect.h), 15, 600)
        return rect

    def _toast(self, ui: Ui, toast: Toast, y: float, room: Rect | None = None) -> Rect:
        """Centred below y, or as wide as a room and above y."""
        if room:
            lines = ui.wrap(toast.text, room.w - 70, 16, 600)[: 2 * MAX_TOAST_LINES] or [""]
            width, height = room.w, 24 + 22 * len(lines)
            rect = Rect(room.x, y - height, width, height)
        else:
            lines = ui.wrap(toast.text, TOAST_WIDTH, 16, 600)[:MAX_TOAST_LINES] or [""]
            width = max(ui.measure(line, 16, 600) for line in lines) + 72
            rect = Rect(ui.bounds.cx - width / 2, y, width, 24 + 22 * len(lines))
        icon, colour = _TOAST_STYLES[toast.kind]
        with ui.group(f"toast:{toast.number}", rect, _TOAST_MOTION):
            ui.panel(rect, theme.RAISED, border=colour, border_width=1, shadow=10)
            ui.icon(icon, rect.x + 26, rect.y + 23, 20, colour)
            words = Rect(rect.x + 48, rect.y + 12, width - 70, 22 * len(lines))
            ui.paragraph(toast.text, words, 16, 600, line_height=22 / 16)
        return rect
