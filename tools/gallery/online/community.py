"""A real community server on loopback, and players who are connected to it."""

import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from msgspec.structs import replace

from game.online.connection import Connection
from game.server.process import Running
from game.store.profile import Profile
from game.store.servers import KnownServer
from game.table.session import Session
from net.link import Address
from net.server.address import ServerAddress
from net.server.config import Config, Section, ServerConfig
from net.server.messages import Push
from net.server.tables.messages import Ticket
from net.table.plans import Visitor
from net.transport.identity import Identity

if TYPE_CHECKING:
    from game.screens.app import App
    from tools.gallery.driver import Driver

HOST = "127.0.0.1"
WAIT_SECONDS = 60.0

P = TypeVar("P", bound=Push)


class Community(ExitStack):
    """`with Community(SomeSection(...)) as club:`. Leaving it closes all that it made."""

    def __init__(self, *sections: Section, name: str = "Thursday Club") -> None:
        super().__init__()
        self.sections, self._name = sections, name
        self._port = 0

    def __enter__(self) -> Self:
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.start()
        self.callback(self.stop)
        return self

    @property
    def address(self) -> ServerAddress:
        return ServerAddress(HOST, self._port)

    def start(self, data: str = "server", *, moved: bool = False) -> None:
        """Again after `stop`, on the same port unless `moved`. Other `data` has another key."""
        self._port = 0 if moved else self._port
        given = Config(*self.sections)[ServerConfig]
        own = replace(given, name=self._name, port=self._port, data=str(self.folder / data))
        self.running = Running(Config(*self.sections, own))
        self.running.start()
        self._port, self._is_running = self.running.port, True

    def stop(self) -> None:
        if self._is_running:
            self._is_running = False
            self.running.stop()

    def player(self, name: str, avatar: str = "", identity: Identity | None = None) -> Connection:
        """Someone who is online. Their `call` waits for its answer."""
        connection = Connection(identity or Identity.generate(), KnownServer(HOST, self._port))
        self.enter_context(closing(connection)).open(name, avatar)
        assert connection.wait_for_status(), connection.detail
        return connection

    def sit(self, player: Connection, ticket: Ticket, *, watch: bool = False) -> Session:
        name, avatar = player.person
        invite = ticket.invite(Address(HOST, self._port), player.key)
        visitor = Visitor(name=name, avatar=avatar, watch=watch)
        return self.enter_context(closing(Session.join(player.identity, visitor, invite)))

    def open_app(self, driver: "Driver", name: str = "Mara", *, added: bool = True) -> "App":
        """The game at its home screen, with a profile of its own, and online if `added`."""
        from game.screens.app import App

        profile = Profile(self.folder / "players" / name)
        profile.change(name=name, welcomed=True)
        app = App(driver.shell, profile)
        self.callback(app.online.close)
        self.callback(app.go_home)
        if added:
            connection = app.online.add(self.address)
            driver.wait(lambda: connection.is_online)
        return app


def hear(player: Connection, kind: type[P], wanted: Callable[[P], object] = bool) -> P:
    """Wait for a push of this kind. Those that come before it, or with it, are dropped."""
    give_up = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < give_up:
        for push in player.wait():
            if isinstance(push, kind) and wanted(push):
                return push
    raise AssertionError(f"no {kind.__name__} came")
