"""What services say to hosted tables and hear from them, and what tables need of the disk."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from msgspec import Struct

from engine.rules import Result
from net.files.courier import Depot
from net.link import Key, TableId
from net.server.tables.messages import ModRow
from net.table.lobby import FileSet, Lobby, Settings


class Terms(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the server knows of a table beyond its journal. They never change."""

    opener: Key | None = None
    """Who first has the lobby's powers. With None, nobody ever does."""
    kind: str = ""
    group: str = ""
    private: bool = False
    players: tuple[Key, ...] = ()
    """If there are any, only they may sit, and each comes in without an invite."""
    is_fixture: bool = False
    """It stays open with nobody in it, and goes with the process."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Order:
    """A table to open."""

    game: str
    terms: Terms = field(default_factory=Terms)
    settings: Settings | None = None
    """None takes the operator's defaults."""
    bots: tuple[str, ...] = ()
    password: str = field(default="", repr=False)


class Outcome(NamedTuple):
    """A finished game. `table` and `lobby.match` name it for ever; seat N is `lobby.players[N]`."""

    table: TableId
    terms: Terms
    lobby: Lobby
    result: Result
    rounds: int
    seconds: float


class Goods(NamedTuple):
    """What a stack of mods gives. Its files are in the depot."""

    content: object
    bundles: FileSet | None = None


class Stock(Protocol):
    """The server's mods."""

    @property
    def depot(self) -> Depot | None: ...

    def mods(self, game: str, /) -> Sequence[ModRow]: ...

    def load(self, game: str, mods: tuple[str, ...], /) -> Goods:
        """Slow the first time, and safe on any thread. Raises `ContentError`."""
