"""Language, and how this device meets others."""

from game.i18n import _
from game.screens.settings.page import Page, noted_rows
from game.ui import Rect, Ui


class GeneralPage(Page):
    def build(self, ui: Ui, rect: Rect) -> None:
        row = noted_rows(ui, rect)
        note = _("Hides rude words in chat and names.")
        self.toggle(ui, "word_filter", row(note), _("Word filter"))
