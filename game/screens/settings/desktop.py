"""The Launchers page: Parlour among the system's applications, and in Steam's library."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from game.desktop import icon
from game.desktop.launcher import ShortcutError
from game.i18n import _
from game.screens.settings.page import Page, noted_rows
from game.ui import Rect, Screen, Ui, theme, widgets

if TYPE_CHECKING:
    from game.screens.app import App

ICON_SIDE = 112


class DesktopPage(Page):
    def __init__(self, app: App, screen: Screen) -> None:
        # Imported here, so that the home screen does not wait for it.
        from game.desktop import shortcuts, steam

        super().__init__(app, screen)
        self._places = shortcuts.PLACES
        self._added = {name: place.is_added() for name, place in self._places.items()}
        self._has_steam = bool(steam.accounts())
        self._icon = icon.SOURCE.read_text("utf-8")

    def build(self, ui: Ui, rect: Rect) -> None:
        heading, rect = rect.cut_top(ICON_SIDE, gap=20)
        picture, words = heading.cut_left(ICON_SIDE, gap=20)
        ui.svg(self._icon, picture)
        title, detail = words.centred(words.w, 60).cut_top(32, gap=4)
        ui.text(_("Start Parlour like any other game"), title, 22, 700)
        ui.text(_("Switch a shortcut off to remove it again."), detail, 16, colour=theme.MUTED)
        row = noted_rows(ui, rect, count=2)
        note = _("With your other programs. Invite links then open in Parlour.")
        self._switch(ui, "desktop", row(note), _("Add to applications"), None)
        absent = None if self._has_steam else _("Steam was not found. Install it and sign in once.")
        note = absent or _("For Game Mode and Big Picture. Quit Steam first, or it may undo this.")
        self._switch(ui, "steam", row(note), _("Add to Steam"), absent)

    def _switch(self, ui: Ui, name: str, rect: Rect, label: str, disabled: str | None) -> None:
        change = partial(self._change, name)
        widgets.toggle(ui, name, rect, label, self._added[name], change, disabled=disabled)

    def _change(self, name: str, wanted: bool) -> None:
        try:
            self.shell.toast(self._places[name].change(wanted), "success")
        except ShortcutError as error:
            self.shell.toast(str(error), "warning")
        self._added[name] = self._places[name].is_added()
