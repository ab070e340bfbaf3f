"""The frame of the Online screen: which server, how it is, and a tab for each of its slices."""

from functools import partial
from typing import TYPE_CHECKING

from game.i18n import _, number
from game.online.connection import Connection
from game.screens.menus import Entry
from game.screens.online import servers
from game.screens.online.slice import Slice
from game.screens.page import draw_page
from game.ui import Action, Rect, Screen, Ui, widgets
from game.words.table import latency

if TYPE_CHECKING:
    from game.screens.app import App

TABS_HEIGHT = 48
MAX_ACTION_WIDTH = 240
GAP = 12


class OnlineScreen(Screen):
    dismissable = True

    def __init__(self, app: "App", tab: str | None = None) -> None:
        self._app, self._hub = app, app.online
        self.tab = tab
        """The name of the slice that is wished for. The first stands in while it is not offered."""
        self._shown: Slice | None = None
        self._pings: list[str] = []
        self._status: str | None = None

    def tick(self, dt: float) -> None:
        tabs = self._tabs()
        front = tabs.get(self.tab or "") or next(iter(tabs.values()), None)
        if front is not self._shown:
            self._show(front)
        if (status := self._hub.current.status if self._hub.current else None) != self._status:
            self._status = status
            self.focus(None)
        if (pings := [latency(c.latency * 1000) for c in self._hub.connections]) != self._pings:
            self._pings = pings
            if self in self.shell.visible():
                self._hub.redraw()

    def opened(self) -> None:
        self.tick(0)

    def closed(self) -> None:
        self._show(None)

    def build(self, ui: Ui) -> None:
        connection, tabs = self._hub.current, self._tabs()
        heading, panel = draw_page(ui, self, "" if connection else _("Online"))
        if self._shown in tabs.values() and self._shown:
            row, body = panel.cut_top(TABS_HEIGHT, gap=16)
            self._shown.build(ui, body)
            self._draw_tabs(ui, row, tabs)
        elif not tabs:
            servers.draw_no_connection(ui, panel, self._app, connection)
        if connection:
            self._draw_heading(ui, heading, connection)

    def turn(self, name: str) -> None:
        self.tab = name
        self.tick(0)

    def _tabs(self) -> dict[str, Slice]:
        connection = self._hub.current
        if connection is None or not connection.is_online:
            return {}
        slices = self._hub.named_slices(connection)
        return {name: each for name, each in slices.items() if each.title and each.offered}

    def _show(self, front: Slice | None) -> None:
        if self._shown:
            self._shown.is_shown = False
            self._shown.hidden()
        self._shown = front
        if front:
            front.is_shown = True
            front.shown()
        self.invalidate()

    def _draw_tabs(self, ui: Ui, rect: Rect, tabs: dict[str, Slice]) -> None:
        def choose(index: int) -> None:
            self.turn(list(tabs)[index])
            self.focus(f"tab:{index}")

        labels = [
            f"{_(each.title)} · {number(each.badge)}" if each.badge else _(each.title)
            for each in tabs.values()
        ]
        index = [each is self._shown for each in tabs.values()].index(True)
        widgets.tabs(ui, "tab", rect, labels, index, choose)

    def _draw_heading(self, ui: Ui, rect: Rect, connection: Connection) -> None:
        show = partial(self.shell.push, servers.ServersDialog(self._app))
        buttons = [Entry("servers", "server", _("Servers"), None, show)]
        if connection.is_online:
            for each in self._hub.named_slices(connection).values():
                buttons += each.actions()
        for key, icon, label, _detail, on_press in buttons:
            width = min(MAX_ACTION_WIDTH, ui.measure(label, 15, 650) + 68)
            place, rect = rect.cut_right(width, gap=GAP)
            place = place.centred(width, 40)
            widgets.button(ui, key, place, label, on_press, "outline", icon=icon, size=15)
        ui.hint(Action.VIEW, _("Servers"), show)
        title, status = rect.cut_top(30)
        ui.text(self._app.words.mask(connection.title), title, 26, 800, min_size=18)
        servers.draw_status(ui, status, connection)
