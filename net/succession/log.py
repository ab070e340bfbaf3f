"""The sealed log on a device's shelf, and how one is copied to another device."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from net import wire
from net.keeping import Shelf
from net.limits import MAX_LOG_BYTES, STORE_PIECE_BYTES, TERMS_OUTLINED
from net.link import Key
from net.succession.messages import Outline, Roster, Sealed, Store, Term


def _begins_at(record: Sealed, index: int) -> bool:
    return record.roster is not None and record.roster.first == index


class Log:
    """The records under one key. The first stands for all that came before, so indices go on.

    It takes as much of the shelf as is readable, and writes nothing until it is changed.
    """

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self.records: list[Sealed] = []
        self.first = 0
        self.roster: Roster | None = None
        self.roster_at = 0
        self.groups: tuple[tuple[Key, ...], ...] = ()
        """The members, and then the former members for as long as they count too."""
        self._ends: dict[Term, int] = {}
        try:
            for data in shelf.records:
                record = wire.decode(data, Sealed)
                if not self.records and record.roster is None:
                    break
                self._add(record)
        except wire.Nonsense:
            pass

    @property
    def end(self) -> int:
        return self.first + len(self.records)

    @property
    def outline(self) -> Outline:
        return Outline(self.first, tuple(self._ends.items())[-TERMS_OUTLINED:])

    def is_member(self, key: Key) -> bool:
        return any(key in group for group in self.groups)

    def write(self, at: int, records: Sequence[Sealed]) -> None:
        """Put these in place of all from `at`. Raises `Nonsense` if they cannot stand there."""
        packed = [wire.encode(record) for record in records]
        is_fresh = bool(records) and _begins_at(records[0], at)
        if not (is_fresh or self.first < at <= self.end):
            raise wire.Nonsense("records that follow nothing")
        kept = 0 if is_fresh else at - self.first
        first = at if is_fresh else self.first
        joined = [*self.records[kept - 1 : kept], *records] if kept else records
        if any(a.term > b.term for a, b in pairwise(joined)) or any(
            record.roster and not _is_sound(record.roster, first) for record in records
        ):
            raise wire.Nonsense("impossible records")
        if kept == len(self.records) == len(self._shelf.records):
            self._shelf.append(*packed)
        else:
            # In one step, or a crash could lose records that this device has acknowledged.
            self._shelf.replace([*self._shelf.records[:kept], *packed])
            records, self.records, self._ends = [*self.records[:kept], *records], [], {}
        for record in records:
            self._add(record)

    def shared_with(self, other: Outline) -> int:
        """The index from which another log needs this one's records."""
        if other.first == self.first:
            for term, end in reversed(other.terms):
                if term in self._ends:
                    return max(self.first, min(end, self._ends[term]))
        return self.first

    def pieces(self, at: int) -> Iterator[Store]:
        """The messages that carry all from `at`."""
        at = max(at, self.first)
        data = wire.encode(self.records[at - self.first :])
        for start in range(0, len(data), STORE_PIECE_BYTES):
            stop = start + STORE_PIECE_BYTES
            yield Store(at, data[start:stop], stop < len(data))

    def _add(self, record: Sealed) -> None:
        if roster := record.roster:
            self.first, self.roster = roster.first, roster
            self.roster_at = self.end
            keys = tuple(member.key for member in roster.members)
            self.groups = (keys, roster.before) if roster.before else (keys,)
        if record.settles:
            self.groups = self.groups[:1]
        self.records.append(record)
        self._ends[record.term] = self.end


def _is_sound(roster: Roster, first: int) -> bool:
    groups = ([member.key for member in roster.members], roster.before)
    return roster.first == first and all(len(set(group)) == len(group) for group in groups)


class Intake:
    """Gathers `Store` pieces, so that a log is only ever replaced by a whole one."""

    def __init__(self, log: Log, term: Term) -> None:
        self._log, self.term = log, term
        self._data = bytearray()

    def take(self, message: Store) -> bool:
        """True once the records are on the shelf. Raises `Nonsense`."""
        self._data += message.piece
        if len(self._data) > MAX_LOG_BYTES:
            raise wire.Nonsense("too long a log")
        if message.more:
            return False
        records = wire.decode(bytes(self._data), list[Sealed])
        self._data.clear()
        if records and records[-1].term > self.term:
            raise wire.Nonsense("records of a later term")
        self._log.write(message.at, records)
        return True
