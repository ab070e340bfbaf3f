"""All that a table must remember, as records. They hold secrets, so no guest may read them."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeAlias

from msgspec import Raw, Struct

from engine.match import Entry
from engine.rules import AnyRules
from net.link import Key
from net.table.lobby import Lobby
from net.table.news import Clocks, Notice, Said
from net.table.seed import Parts


class _Change(Struct, frozen=True, array_like=True):
    pass


class PasswordCheck(Struct, frozen=True, array_like=True):
    salt: bytes
    digest: bytes


class Founded(_Change, tag="founded", frozen=True):
    """The first record. `content` is what the mods give, before the lobby's rule changes."""

    lobby: Lobby
    content: Raw
    secret: bytes
    password: PasswordCheck | None
    seed: bytes | None
    """What every game's seed comes from, at a table that is meant to be repeatable."""


class Arranged(_Change, tag="arranged", frozen=True):
    lobby: Lobby


class ModsChosen(_Change, tag="mods", frozen=True):
    lobby: Lobby
    content: Raw


class Brought(_Change, tag="brought", frozen=True):
    """A seat's kit, under the number that `lobby` gives it."""

    lobby: Lobby
    number: int
    kit: Raw


class PasswordSet(_Change, tag="password", frozen=True):
    password: PasswordCheck | None


class Expelled(_Change, tag="expelled", frozen=True):
    lobby: Lobby
    key: Key


class Chatted(_Change, tag="chatted", frozen=True):
    line: Said | Notice


class Promised(_Change, tag="promised", frozen=True):
    """The host's part of the next match's seed, fixed before any guest gives theirs."""

    part: bytes


class Begun(_Change, tag="begun", frozen=True):
    """A match starts. Its opening is in the same record, so none is ever left half begun."""

    lobby: Lobby
    content: Raw
    """With the rule changes made."""
    seed: bytes
    opening: Raw
    clocks: Clocks
    first: int | None = None
    """The seat that was chosen to start, unless that was left to chance."""
    parts: Parts | None = None
    """What the seed is made of. A repeatable table has none."""
    kits: tuple[Raw, ...] = ()
    """What each seat brought, in a game to which something is."""


class Played(_Change, tag="played", frozen=True):
    """An `engine.match.Entry`, and the clocks just after it."""

    entry: Raw
    clocks: Clocks
    timed_out: bool = False
    at: int = 0
    """Milliseconds of play since the match began."""


class Carried(_Change, tag="carried", frozen=True):
    """With `Founded`, what a new key's log keeps of all earlier records."""

    handled: dict[Key, int]
    known: tuple[Key, ...]
    expelled: tuple[Key, ...]
    chat: tuple[Said | Notice, ...]
    lines: int
    kits: dict[int, Raw] = {}


class Succeeded(_Change, tag="succeeded", frozen=True):
    """The first record of a new epoch."""

    host: Key


class Forked(_Change, tag="forked", frozen=True):
    """The host went on alone as a new table. The old one may live on, so nothing is revealed."""

    table: bytes


Change: TypeAlias = (
    Founded
    | Arranged
    | ModsChosen
    | Brought
    | PasswordSet
    | Expelled
    | Chatted
    | Promised
    | Begun
    | Played
    | Carried
    | Succeeded
    | Forked
)
Origin: TypeAlias = tuple[Key, int]
"""The device that asked for a change, and its command id."""


class Record(Struct, frozen=True, array_like=True):
    epoch: int
    change: Change
    origin: Origin | None = None


class Journal(Protocol):
    """Where a host keeps its records. Nobody is shown what one caused until it is committed."""

    @property
    def records(self) -> Sequence[Record]:
        """All that were appended, in order."""

    @property
    def committed(self) -> int:
        """How many of them are safe. When it rises later than `append`, tick the host."""

    def append(self, record: Record) -> None: ...

    def turn_over(self, opening: Sequence[Record]) -> None:
        """Append the last of these. From here on they stand for all before, under a new key."""


class MemoryJournal:
    """A journal that lasts as long as the process, and so commits at once."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self.records = list(records)

    @property
    def committed(self) -> int:
        return len(self.records)

    def append(self, record: Record) -> None:
        self.records.append(record)

    def turn_over(self, opening: Sequence[Record]) -> None:
        self.append(opening[-1])


def entry_type(rules: AnyRules) -> object:
    """What a game's `Played.entry` and `Begun.opening` decode as."""
    return Entry.__class_getitem__((rules.command_type, rules.event_type))  # type: ignore[attr-defined]
