"""The frame of the Settings screen: a row of tabs, and the chosen page below it."""

from pathlib import Path
from typing import TYPE_CHECKING

from game.i18n import _
from game.screens.settings.pages import PAGES
from game.ui import Action, Dialog, Press, Ui, widgets

if TYPE_CHECKING:
    from game.screens.app import App

SIZE = (1160, 644)
TABS_HEIGHT = 48


class SettingsScreen(Dialog):
    """A dialog, so that a game's clock still shows and each change is seen on what lies behind."""

    def __init__(self, app: "App", page: str | None = None) -> None:
        self._app = app
        self._index = [tab.name for tab in PAGES].index(page) if page else 0
        self.page = PAGES[self._index].page(app, self)

    def opened(self) -> None:
        self.focus(self.page.first_key or f"page:{self._index}")

    def build(self, ui: Ui) -> None:
        body = self.frame(ui, _("Settings"), *SIZE, icon="settings")
        tabs, body = body.cut_top(TABS_HEIGHT, gap=16)
        widgets.tabs(ui, "page", tabs, [_(tab.title) for tab in PAGES], self._index, self._turn)
        ui.hint(Action.BACK, _("Back"), self.close)
        self.page.build(ui, body)

    def tick(self, dt: float) -> None:
        self.page.tick(dt)

    def on_action(self, press: Press) -> bool:
        return self.page.on_action(press)

    def on_files(self, paths: list[Path]) -> None:
        self.page.on_files(paths)

    def skip(self) -> None:
        self.page.skip()

    def closed(self) -> None:
        self.page.closed()

    def _turn(self, index: int) -> None:
        if index != self._index:
            self.page.closed()
            self._index, self.page = index, PAGES[index].page(self._app, self)
        self.focus(f"page:{index}")
