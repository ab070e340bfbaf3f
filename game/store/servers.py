"""The community servers that a player has added. There are none until then."""

import json
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from game.i18n import _
from game.store.files import read_limited, set_aside, write_atomically
from net.server.address import MAX_HOST_CHARACTERS, ServerAddress
from net.table.lobby import DeviceKey, Word

FILE_NAME = "servers.json"
VERSION = 1
MAX_SERVERS = 16
MAX_MUTED = 500
MAX_FILE_BYTES = 1024 * 1024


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


class _Versioned(Struct):
    version: int


class _Document(_Versioned):
    servers: Annotated[tuple[KnownServer, ...], Meta(max_length=MAX_SERVERS)]


class ServerList:
    """The list in a profile folder. A disk that fails gives a notice, and the game goes on.

    Each change reads the file again, as a terminal may have added to it while the window is open.
    """

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._notices: list[str] = []
        self._may_save = True
        self.servers: tuple[KnownServer, ...] = ()
        """The one that was used last comes first."""
        self._load()

    def find(self, address: ServerAddress) -> KnownServer | None:
        return next((server for server in self.servers if server.is_at(address)), None)

    def has_room_for(self, address: ServerAddress) -> bool:
        return len(self.servers) < MAX_SERVERS or self.find(address) is not None

    def add(self, address: ServerAddress) -> KnownServer:
        """Put a server first. A key that is pinned stays, whatever the address says."""
        self._load()
        known = self.find(address) or KnownServer(address.host, address.port)
        known = replace(known, key=known.key or address.key)
        self._save((known, *self._without(address))[:MAX_SERVERS])
        return known

    def change(self, address: ServerAddress, **values: object) -> None:
        self._load()
        self._save(tuple(replace(s, **values) if s.is_at(address) else s for s in self.servers))

    def remove(self, address: ServerAddress) -> None:
        self._load()
        self._save(self._without(address))

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return notices

    def _without(self, address: ServerAddress) -> tuple[KnownServer, ...]:
        return tuple(server for server in self.servers if not server.is_at(address))

    def _load(self) -> None:
        if not self._may_save:
            return
        try:
            # Given bytes, `json` reads the UTF-16 and byte order marks that editors save.
            document = json.loads(read_limited(self._path, MAX_FILE_BYTES))
            if msgspec.convert(document, _Versioned).version > VERSION:
                self._stop_saving(_("it is from a newer Parlour"))
            else:
                self.servers = msgspec.convert(document, _Document).servers
        except (FileNotFoundError, NotADirectoryError):
            return
        except OSError as error:
            self._stop_saving(error.strerror or str(error))
        except (ValueError, RecursionError) as error:
            self._start_again(str(error))

    def _start_again(self, cause: str) -> None:
        try:
            kept = set_aside(self._path)
        except OSError:
            self._stop_saving(cause)
            return
        self._notices.append(
            _(
                "Your list of servers could not be read ({cause}). The old file is {path}.",
                cause=cause,
                path=kept,
            )
        )

    def _save(self, servers: tuple[KnownServer, ...]) -> None:
        is_new, self.servers = servers != self.servers, servers
        if not (is_new and self._may_save):
            return
        data = msgspec.json.format(msgspec.json.encode(_Document(VERSION, servers)))
        try:
            write_atomically(self._path, data + b"\n")
        except OSError as error:
            self._stop_saving(error.strerror or str(error))

    def _stop_saving(self, cause: str) -> None:
        self._may_save = False
        self._notices.append(
            _(
                "{path} cannot be used ({cause}), so changes to your servers last until you quit.",
                path=self._path,
                cause=cause,
            )
        )
