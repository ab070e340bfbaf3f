"""Something that went wrong, which stays until it has been read."""

from game.i18n import _
from game.stage.canvas import LINE_HEIGHT
from game.ui import theme, widgets
from game.ui.builder import Ui
from game.ui.dialogs import Dialog

WIDTH = 560


class Notice(Dialog):
    def __init__(self, title: str, message: str) -> None:
        self._title, self._message = title, message

    def build(self, ui: Ui) -> None:
        lines = len(ui.wrap(self._message, WIDTH - 56, 17))
        body = self.frame(ui, self._title, WIDTH, 176 + lines * 17 * LINE_HEIGHT, icon="info")
        row, words = body.cut_bottom(48, gap=24)
        ui.paragraph(self._message, words, 17, colour=theme.MUTED)
        widgets.button(ui, "ok", row.cut_right(160)[0], _("OK"), self.close, "primary")
