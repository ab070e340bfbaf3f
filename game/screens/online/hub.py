"""The window's connections to the servers that the player has added, and each one's slices."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from game.online.connection import Connection, StatusChanged
from game.screens.online.slice import Slice
from game.screens.online.slices import SLICES
from game.screens.online.tables import TablesTab
from game.screens.table.screen import TableScreen
from game.store.servers import KnownServer, ServerList
from game.store.settings import Settings
from net.server.address import ServerAddress
from net.server.tables.messages import FindTable

if TYPE_CHECKING:
    from game.screens.app import App

S = TypeVar("S", bound=Slice)


class Hub:
    """Keeps each server connected, on whatever screen, for as long as networking is on."""

    def __init__(self, app: "App") -> None:
        self._app = app
        self.known = ServerList(app.profile.folder)
        self.connections: list[Connection] = []
        self._slices: dict[Connection, dict[str, Slice]] = {}
        self._greeted: set[Connection] = set()
        self._goodbyes: list[threading.Thread] = []
        for server in self.known.servers:
            self._keep(server)
        self.current = self.connections[0] if self.connections else None
        """The server that the Online screen shows."""
        self._is_closed = False
        app.profile.follow(self._follow)

    def named_slices(self, connection: Connection) -> dict[str, Slice]:
        return self._slices.get(connection, {})

    def slices(self, kind: type[S]) -> list[S]:
        """One for each server."""
        return [self.slice(kind, connection) for connection in self.connections]

    def slice(self, kind: type[S], connection: Connection) -> S:
        return next(each for each in self._slices[connection].values() if isinstance(each, kind))

    def find(self, address: ServerAddress) -> Connection | None:
        return next((each for each in self.connections if each.server.is_at(address)), None)

    def add(self, address: ServerAddress) -> Connection:
        """Add a server, unless it is there, and make it the current one."""
        server = self.known.add(address)
        connection = self.find(address) or self._keep(server)
        self.current = connection
        self._follow(self._app.profile.settings)
        return connection

    def remove(self, connection: Connection) -> None:
        self._hang_up(connection)
        self.known.remove(connection.server.address)
        self.connections.remove(connection)
        for each in self._slices.pop(connection).values():
            each.removed()
        if self.current is connection:
            self.current = self.connections[0] if self.connections else None
        self.redraw()

    def trust(self, connection: Connection, key: bytes | None) -> None:
        """Pin another key: this one, or with None that of whoever next answers."""
        self.known.change(connection.server.address, key=key)
        self.retry(connection)

    def retry(self, connection: Connection) -> None:
        self._hang_up(connection)
        self._follow(self._app.profile.settings)

    def look_for(self, code: str, otherwise: Callable[[], object]) -> None:
        """Go to the table with this code on whichever server has it."""
        tabs = [tab for tab in self.slices(TablesTab) if tab.connection.is_online]

        def ask_next(_refusal: object = None) -> None:
            if self._app.is_at_table():
                return
            if tabs:
                (tab := tabs.pop(0)).ask(FindTable(code), tab.enter, ask_next)
            else:
                otherwise()

        ask_next()

    def tick(self, dt: float) -> None:
        for notice in self.known.take_notices():
            self._app.shell.toast(notice, "warning")
        for connection in self.connections[:]:
            heard = connection.heard
            self._hear(connection)
            if connection.heard != heard:
                self.redraw()
            for each in self.named_slices(connection).values():
                each.tick(dt)

    def redraw(self) -> None:
        """A board is costly to build, and shows nothing of a server."""
        for screen in self._app.shell.visible():
            if not isinstance(screen, TableScreen):
                screen.invalidate()

    def close(self) -> None:
        self._is_closed = True
        for connection in self.connections:
            self._hang_up(connection)
        for goodbye in self._goodbyes:
            goodbye.join()

    def _keep(self, server: KnownServer) -> Connection:
        connection = Connection(self._app.profile.identity, server, self.known)
        self.connections.append(connection)
        self._slices[connection] = {
            name: make(self._app, connection) for name, make in SLICES.items()
        }
        return connection

    def _follow(self, settings: Settings) -> None:
        person = self._app.profile.name, settings.avatar
        for connection in self.connections:
            if not settings.networking or connection.person != person:
                self._hang_up(connection)
            if settings.networking and connection.status == "off" and not self._is_closed:
                connection.open(*person)
                self.redraw()

    def _hang_up(self, connection: Connection) -> None:
        if connection.status != "off":
            self._goodbyes = [each for each in self._goodbyes if each.is_alive()]
            self._goodbyes.append(connection.hang_up())
            self._note_status(connection, is_online=False)

    def _hear(self, connection: Connection) -> None:
        for item in connection.news():
            if isinstance(item, StatusChanged):
                self._note_status(connection, item.status == "online")
            else:
                for each in self.named_slices(connection).values():
                    each.on_push(item)

    def _note_status(self, connection: Connection, is_online: bool) -> None:
        if is_online == (connection in self._greeted):
            return
        self._greeted ^= {connection}
        for each in self.named_slices(connection).values():
            if is_online:
                each.connected()
            else:
                each.disconnected()
