"""The community servers that a player has added. There are none until then."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.store.document import Document, Versioned
from net.server.address import MAX_HOST_CHARACTERS, ServerAddress
from net.table.lobby import DeviceKey, Word

FILE_NAME = "servers.json"
VERSION = 1
MAX_SERVERS = 16
MAX_MUTED = 500


class KnownServer(Struct, frozen=True, omit_defaults=True):
    host: Annotated[str, Meta(min_length=1, max_length=MAX_HOST_CHARACTERS)]
    port: Annotated[int, Meta(ge=1, le=65535)]
    key: DeviceKey | None = None
    """From its link, or else that of whoever first answered."""
    title: Word = ""
    """What it last called itself."""
    muted: tuple[DeviceKey, ...] = ()
    """Whose lines in its lounge this player does not see."""

    @property
    def address(self) -> ServerAddress:
        return ServerAddress(self.host, self.port, self.key)

    def is_at(self, address: ServerAddress) -> bool:
        return (self.host, self.port) == (address.host, address.port)


class _Servers(Versioned, frozen=True):
    servers: Annotated[tuple[KnownServer, ...], Meta(max_length=MAX_SERVERS)]


class ServerList:
    """The list in a profile folder."""

    def __init__(self, folder: Path) -> None:
        self._file = Document(folder / FILE_NAME, _Servers(VERSION, ()))

    @property
    def servers(self) -> tuple[KnownServer, ...]:
        """The one that was used last comes first."""
        return self._file.value.servers

    def find(self, address: ServerAddress) -> KnownServer | None:
        return next((server for server in self.servers if server.is_at(address)), None)

    def has_room_for(self, address: ServerAddress) -> bool:
        return len(self.servers) < MAX_SERVERS or self.find(address) is not None

    def add(self, address: ServerAddress) -> KnownServer:
        """Put a server first. A key that is pinned stays, whatever the address says."""

        def with_it_first() -> tuple[KnownServer, ...]:
            known = self.find(address) or KnownServer(address.host, address.port)
            known = replace(known, key=known.key or address.key)
            return (known, *self._without(address))[:MAX_SERVERS]

        self._revise(with_it_first)
        return self.servers[0]

    def change(self, address: ServerAddress, **values: object) -> None:
        self._revise(
            lambda: tuple(replace(s, **values) if s.is_at(address) else s for s in self.servers)
        )

    def remove(self, address: ServerAddress) -> None:
        self._revise(lambda: self._without(address))

    def take_notices(self) -> list[str]:
        return self._file.take_notices()

    def _without(self, address: ServerAddress) -> tuple[KnownServer, ...]:
        return tuple(server for server in self.servers if not server.is_at(address))

    def _revise(self, servers: Callable[[], tuple[KnownServer, ...]]) -> None:
        self._file.change(lambda _earlier: _Servers(VERSION, servers()))
