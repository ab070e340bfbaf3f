"""The host's journal: each record sealed onto its shelf, and committed once enough have it."""

from collections import deque
from collections.abc import Mapping, Sequence

from net import wire
from net.link import Entropy, Key
from net.succession import quorum
from net.succession.memory import Memory
from net.succession.messages import Roster, Sealed, Term
from net.succession.opening import pack, seats_in
from net.succession.sealing import MATCH_KEY_BYTES, deal, seal
from net.table.records import Record


class SealedJournal:
    """A `Journal` for one term. What it inherits is committed only with a record of its own."""

    def __init__(
        self, memory: Memory, term: Term, key: bytes, records: Sequence[Record], entropy: Entropy
    ) -> None:
        self._memory, self.log, self._entropy = memory, memory.log, entropy
        self.term, self.key = term, key
        self.records = list(records)
        self.committed = 0
        self._seats = seats_in(records)
        self._inherited = self.log.end
        self._pending: deque[tuple[int, int]] = deque()
        """The log's end and the count of `records`, after each that is not yet committed."""

    @property
    def boxes(self) -> dict[Key, bytes]:
        assert self.log.roster is not None
        return {member.key: member.box for member in self.log.roster.members}

    @property
    def is_settled(self) -> bool:
        return len(self.log.groups) == 1

    def found(self, opening: Sequence[Record]) -> None:
        """Begin a table whose only member is this device."""
        self.records = list(opening)
        self._begin(opening, {self._memory.me: self._memory.box}, ())

    def append(self, record: Record) -> None:
        self.records.append(record)
        self._write(self._seal(pack(record, self._seats)))

    def turn_over(self, opening: Sequence[Record]) -> None:
        self.records.append(opening[-1])
        self._begin(opening, self.boxes, () if self.is_settled else self.log.groups[1])

    def change_members(self, boxes: Mapping[Key, bytes]) -> None:
        """Record a membership that differs by one device, once the last change is settled."""
        assert self.is_settled
        self._write(roster=deal(self.key, boxes, self.log.first, self.log.groups[0], self._entropy))

    def count(self, stored: Mapping[Key, int]) -> None:
        """Commit all that enough members have stored."""
        log = self.log
        safe = quorum.safe_end(log.groups, {**stored, self._memory.me: log.end})
        while self._pending and self._pending[0][0] <= safe:
            self.committed = self._pending.popleft()[1]
        if not self.is_settled and safe > max(log.roster_at, self._inherited):
            self._write(settles=True)

    def _begin(
        self, opening: Sequence[Record], boxes: Mapping[Key, bytes], before: tuple[Key, ...]
    ) -> None:
        self.key, self._seats = self._entropy(MATCH_KEY_BYTES), seats_in(opening)
        roster = deal(self.key, boxes, self.log.end, before, self._entropy)
        self._write(self._seal(wire.encode(opening)), roster)
        self._memory.keep_key(self.key)

    def _seal(self, plain: bytes) -> bytes:
        return seal(self.key, self.term, self.log.end, wire.deflated(plain))

    def _write(
        self, body: bytes = b"", roster: Roster | None = None, *, settles: bool = False
    ) -> None:
        self.log.write(self.log.end, [Sealed(self.term, body, roster, settles)])
        self._pending.append((self.log.end, len(self.records)))
