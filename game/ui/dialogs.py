"""Screens that lie over another and take all input until they close."""

from functools import partial

from game.i18n import _
from game.stage.canvas import LINE_HEIGHT
from game.stage.geometry import Rect
from game.stage.motion import FADE
from game.ui import theme
from game.ui.builder import Ui
from game.ui.focus import Handler
from game.ui.input.actions import Action
from game.ui.screen import Screen
from game.ui.widgets.buttons import button

PADDING = 28
TITLE_HEIGHT = 48
BUTTON_HEIGHT = 48
CONFIRM_WIDTH = 520
MAX_MESSAGE_HEIGHT = 400


class Dialog(Screen):
    modal = True
    dismissable = True

    def frame(
        self, ui: Ui, title: str, width: float, height: float, *, icon: str | None = None
    ) -> Rect:
        """Dim the screen below, draw a titled panel of this size, and return the room inside."""
        with ui.group("dialog:scrim", ui.bounds, FADE):
            ui.fill(ui.bounds, theme.SCRIM)
        panel = ui.area.centred(min(width, ui.area.w - 32), min(height, ui.area.h - 24))
        ui.panel(panel, theme.PANEL, 14, border=theme.LINE, border_width=1, shadow=16)
        heading, body = panel.inset(PADDING).cut_top(TITLE_HEIGHT - 16, gap=16)
        if icon:
            mark, heading = heading.cut_left(28, gap=12)
            ui.icon(icon, mark.cx, mark.cy, 26, theme.FOCUS)
        if self.dismissable:
            cross, heading = heading.cut_right(32, gap=8)
            ui.icon("x", cross.cx, cross.cy, 20, theme.MUTED)
            ui.control("dialog:close", cross, self.dismiss, focusable=False)
            ui.hint(Action.BACK, _("Close"), self.dismiss)
        ui.text(title, heading, 24, 700, min_size=18)
        if ui.active:
            ui.live("dialog:urgency", self.shell.visible()[0].urgency, partial(_urge, panel))
        return body


def _urge(panel: Rect, ui: Ui, words: str | None) -> None:
    if words:
        width = min(ui.measure(words, 15, 700) + 64, panel.w)
        tab = Rect.around(panel.cx, max(panel.y, 18), width, 32)
        ui.panel(tab, theme.FOCUS, 16, shadow=6)
        mark, line = tab.inset(14, 0).cut_left(18, gap=8)
        ui.icon("timer", *mark.centre, 18, theme.INK)
        ui.text(words, line, 15, 700, theme.INK, min_size=13)


class Confirm(Dialog):
    """Asks before something that cannot be undone. The safe answer has the focus."""

    def __init__(
        self,
        title: str,
        message: str,
        yes: str,
        on_yes: Handler,
        *,
        no: str | None = None,
        on_no: Handler | None = None,
        danger: bool = True,
    ) -> None:
        self._title, self._message, self._danger = title, message, danger
        self._yes, self._on_yes = yes, on_yes
        self._no, self._on_no = no or _("Cancel"), on_no

    def build(self, ui: Ui) -> None:
        lines = ui.wrap(self._message, CONFIRM_WIDTH - 2 * PADDING, 17)
        words = min(MAX_MESSAGE_HEIGHT, len(lines) * 17 * LINE_HEIGHT)
        height = 2 * PADDING + TITLE_HEIGHT + words + 24 + BUTTON_HEIGHT
        body = self.frame(ui, self._title, CONFIRM_WIDTH, height)
        row, rest = body.cut_bottom(BUTTON_HEIGHT, gap=24)
        ui.paragraph(self._message, rest, 17, colour=theme.MUTED)
        no, yes = row.columns(2, gap=12)
        button(ui, "no", no, self._no, self.dismiss, default=True)
        button(ui, "yes", yes, self._yes, self._agree, kind="danger" if self._danger else "primary")
        ui.hint(Action.BACK, self._no, self.dismiss)

    def dismiss(self) -> None:
        self.close()
        if self._on_no:
            self._on_no()

    def _agree(self) -> None:
        self.close()
        self._on_yes()
