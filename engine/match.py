"""One game in progress: commands in, journal entries out."""

from collections.abc import Iterable
from copy import copy
from functools import cache
from hashlib import blake2b
from typing import Any, Generic, Self

import msgspec
from msgspec import Struct

from engine.chance import Chance
from engine.history import History
from engine.rules import SPECTATOR, Command, Content, Event, Lineup, Rules, Seat, State, Viewer


class Entry(Struct, Generic[Command, Event], frozen=True, array_like=True, gc=False):
    """A command and what came of it. Entry 1 opens the game, and has no seat or command."""

    seq: int
    seat: Seat | None
    command: Command | None
    events: list[Event]


def digest(view: object) -> str:
    """A fingerprint of a view, the same on every device as long as the view holds no set."""
    return blake2b(msgspec.msgpack.encode(_in_use(view)), digest_size=16).hexdigest()


def _in_use(value: object) -> object:
    """Leave out the `later_fields` that are at their defaults, so stored digests stay true.

    A struct lists there what it has gained since games were first stored. One that merely holds
    such a struct has an empty list.
    """
    if isinstance(value, list):
        return [_in_use(item) for item in value]
    if not isinstance(value, Struct) or not hasattr(value, "later_fields"):
        return value
    unused = _later_defaults(type(value))
    held = msgspec.structs.asdict(value).items()
    return {name: _in_use(part) for name, part in held if (name, part) not in unused}


@cache
def _later_defaults(kind: Any) -> list[tuple[str, object]]:
    fields = msgspec.structs.fields(kind)
    return [(field.name, field.default) for field in fields if field.name in kind.later_fields]


class Match(Generic[Content, State, Command, Event]):
    """The true state of a game, and the entries that led to it.

    After each entry, `shown` holds its events as each of `viewers` may see them.
    """

    def __init__(
        self,
        rules: Rules[Content, State, Command, Event],
        content: Content,
        players: int,
        seed: bytes,
        viewers: Iterable[Viewer] = (),
    ) -> None:
        self.rules = rules
        self.content = content
        self.players = players
        self.seed = seed
        self.viewers = set(viewers)
        self.state = rules.blank(content, players)
        self.entries: list[Entry[Command, Event]] = []
        self.shown: dict[Viewer, list[Event]] = {}
        self._apply = rules.apply
        self._history = rules.undoing and History(rules, rules.undoing)
        self._skipped = 0
        # The entry that is being made.
        self._events: list[Event] = []
        self._seen: dict[Viewer, list[Event]] = {}

    @property
    def seq(self) -> int:
        """The number of the latest entry."""
        return len(self.entries)

    def start(
        self, first: Seat | None = None, lineup: Lineup | None = None
    ) -> Entry[Command, Event]:
        """Shuffle, deal and choose who starts."""
        self._begin()
        lineup = lineup or Lineup.plain(self.players)
        self.rules.start(self.state, first, Chance(self.seed, 1), self._emit, lineup)
        return self._append(Entry(1, None, None, self._events))

    def play(self, seat: Seat | None, command: Command) -> Entry[Command, Event]:
        """Carry out a command, or raise `Refusal` and change nothing."""
        seq = len(self.entries) + 1
        self._begin()
        chance = Chance(self.seed, seq - self._skipped)
        if self._history:
            self._history.play(self.state, seq, seat, command, chance, self._emit)
        else:
            self.rules.handle(self.state, seat, command, chance, self._emit)
        return self._append(Entry(seq, seat, command, self._events))

    def skip(self) -> Entry[Command, Event]:
        """Add an entry in which nothing happens, as a table does under a new host.

        It leaves chance where it was, or a host could feign a takeover to pass over a roll.
        """
        self._begin()
        return self._append(Entry(self.seq + 1, None, None, self._events))

    def restore(self, entry: Entry[Command, Event], *, unseen: bool = False) -> None:
        """Take over a stored entry by its events alone, whatever the rules would say today.

        One that is `unseen` is too old to be sent to anyone, and leaves `shown` empty.
        """
        self._begin()
        if unseen:
            self._seen = {}
        for event in entry.events:
            self._emit(event)
        self._append(entry)

    def fork(self) -> Self:
        """The same game, to be played on apart from this one."""
        twin = copy(self)
        twin.state, twin.entries = self.rules.copy(self.state), list(self.entries)
        twin._history = self._history and self._history.fork()
        return twin

    def view(self, viewer: Viewer) -> State:
        return self.rules.view(self.state, viewer)

    def digest(self) -> str:
        """The fingerprint of the public state."""
        return digest(self.view(SPECTATOR))

    def _begin(self) -> None:
        self._events = []
        self._seen = {viewer: [] for viewer in self.viewers} if self.viewers else {}

    def _emit(self, event: Event) -> None:
        if self._seen:
            for viewer, seen in self._seen.items():
                if (redacted := self.rules.redact(self.state, event, viewer)) is not None:
                    seen.append(redacted)
        if self._history:
            self._history.watch(self.state, event)
        self._apply(self.state, event)
        self._events.append(event)

    def _append(self, entry: Entry[Command, Event]) -> Entry[Command, Event]:
        self.entries.append(entry)
        self._skipped += entry.seq > 1 and entry.command is None
        if self._history:
            self._history.close(self.state, entry.seq, entry.seat, entry.command)
        self.shown = self._seen
        return entry
