"""The host's journal: each record sealed onto its shelf, and committed once enough have it."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Self

from net import wire
from net.link import KEY_BYTES, Entropy, Key
from net.succession import quorum, sealing
from net.succession.memory import Memory
from net.succession.messages import Roster, Sealed, Term
from net.succession.opening import open_log, pack, seats_in
from net.table.records import Record, Succeeded
from net.transport.identity import Identity


class SealedJournal:
    """A `Journal` for one term. What it inherits is committed only with a record of its own."""

    def __init__(
        self,
        memory: Memory,
        term: Term,
        signet: Identity,
        records: Sequence[Record],
        entropy: Entropy,
    ) -> None:
        memory.pledge(term)
        self._memory, self.log, self._entropy = memory, memory.log, entropy
        self.term, self.signet = term, signet
        self.warrant = sealing.warrant(signet, memory.me)
        self.key = self.reading_key = b""
        self.records = list(records)
        self.committed = 0
        self._seats = seats_in(records)
        self._inherited = self.log.end
        self._pending: deque[tuple[int, int]] = deque()
        """The log's end and the count of `records`, after each that is not yet committed."""

    @classmethod
    def found(cls, memory: Memory, opening: Sequence[Record], entropy: Entropy) -> Self:
        """Begin a table whose only member is this device."""
        signet = Identity.from_bytes(entropy(KEY_BYTES))
        journal = cls(memory, Term(memory.pledged.ballot + 1), signet, opening, entropy)
        journal._begin(opening, {memory.me: memory.box}, ())
        return journal

    @classmethod
    def inherit(cls, memory: Memory, term: Term, key: bytes, entropy: Entropy) -> Self:
        """Open the log on the shelf, and begin a new epoch in it. Raises `Unreadable`."""
        assert memory.log.roster and memory.whereabouts
        records = open_log(memory.log, sealing.reading_key(key))
        signet = sealing.signet_in(memory.log.roster, key)
        # A host that died just as it carried on alone has its own new log, and the old signet.
        if key != memory.key and signet.key != memory.whereabouts.company.signet:
            raise sealing.Unreadable("no host of this table wrote it")
        journal = cls(memory, term, signet, records, entropy)
        journal._use(key)
        memory.keep_key(key)
        journal.append(Record(records[-1].epoch + 1, Succeeded(memory.me)))
        return journal

    @property
    def boxes(self) -> dict[Key, bytes]:
        assert self.log.roster is not None
        return {member.key: member.box for member in self.log.roster.members}

    @property
    def is_settled(self) -> bool:
        return len(self.log.groups) == 1

    def append(self, record: Record) -> None:
        self.records.append(record)
        self._write(self._seal(pack(record, self._seats)))

    def turn_over(self, opening: Sequence[Record]) -> None:
        self.records.append(opening[-1])
        self._begin(opening, self.boxes, () if self.is_settled else self.log.groups[1])

    def change_members(self, boxes: Mapping[Key, bytes]) -> None:
        """Record a membership that differs by one device, once the last change is settled."""
        assert self.is_settled
        self._write(roster=self._deal(boxes, self.log.first, self.log.groups[0]))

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
        self._use(self._entropy(sealing.MATCH_KEY_BYTES))
        self._seats, roster = seats_in(opening), self._deal(boxes, self.log.end, before)
        self._write(self._seal(wire.encode(opening)), roster)
        self._memory.keep_key(self.key)

    def _use(self, key: bytes) -> None:
        self.key, self.reading_key = key, sealing.reading_key(key)

    def _deal(self, boxes: Mapping[Key, bytes], first: int, before: tuple[Key, ...]) -> Roster:
        return sealing.deal(self.key, self.signet, boxes, first, before, self._entropy)

    def _seal(self, plain: bytes) -> bytes:
        return sealing.seal(self.reading_key, self.term, self.log.end, wire.deflated(plain))

    def _write(
        self, body: bytes = b"", roster: Roster | None = None, *, settles: bool = False
    ) -> None:
        self.log.write(self.log.end, [Sealed(self.term, body, roster, settles)])
        self._pending.append((self.log.end, len(self.records)))
