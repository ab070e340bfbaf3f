"""The audit: a finished match is played again from its seed, and must come out as it was shown."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import Raw
from msgspec.structs import replace

from engine.games import GAMES
from engine.match import Match, digest
from engine.recording import AnyStep, Recording, Step
from net import wire
from net.fairness.evidence import Mark, Notes, table_digest
from net.limits import AUDIT_ENTRIES_AT_ONCE
from net.link import Key
from net.table.lobby import lineup
from net.table.news import Fault, Verdict
from net.table.records import Begun, Played, Record, Succeeded, entry_type
from net.table.seed import commitment


class Revealed(NamedTuple):
    """One match's records."""

    begun: Begun
    played: list[Played]
    takeovers: set[int]
    """The number of each new host's first entry, which alone may be empty."""


def find_match(records: Sequence[Record], number: int) -> Revealed | None:
    found = None
    for record in records:
        if isinstance(change := record.change, Begun):
            if found:
                break
            found = Revealed(change, [], set()) if change.lobby.match == number else None
        elif found and isinstance(change, Played):
            found.played.append(change)
        elif found and isinstance(change, Succeeded):
            found.takeovers.add(len(found.played) + 2)
    return found


class _Mismatch(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Audit:
    """Checks a few entries at each `step`, so that the network is never kept waiting.

    `seen` is this device's own recording, which gives way to the whole one if all is well.
    """

    def __init__(
        self, revealed: Revealed, key: Key, notes: Notes, marks: Sequence[Mark], seen: Recording
    ) -> None:
        self._begun, self._played, self._takeovers = revealed
        self._key, self._notes, self._rules = key, notes, GAMES[seen.game]
        self._marks: defaultdict[int, list[Mark]] = defaultdict(list)
        for mark in marks:
            self._marks[mark.seq].append(mark)
        self._viewers = {frozenset(mark.seats) for mark in marks}
        self._seq = 1
        self._work = self._replay()
        self.recording = seen
        self.verdict: Verdict | None = None

    def step(self) -> None:
        try:
            next(self._work)
        except StopIteration:
            self.verdict = Verdict("passed", had_part=self._had_part())
        # The records are the host's word, so a false one may fail in any way at all.
        except Exception as error:
            fault: Fault = error.fault if isinstance(error, _Mismatch) else "rules"
            self.verdict = Verdict("failed", self._seq, fault, self._had_part() and self._seq > 1)

    def _had_part(self) -> bool:
        parts, lobby = self._begun.parts, self._begun.lobby
        if parts is None:
            # A fixed seed is this device's own choice if it has nobody else to play with.
            return {lobby.host, *(who.key for who in lobby.players if who.key)} == {self._key}
        is_own = self._notes.part is not None or self._key == lobby.hosted_on
        return is_own and self._key in (*parts.guests, lobby.hosted_on)

    def _replay(self) -> Iterator[None]:
        begun, rules = self._begun, self._rules
        self._check_seed()
        content = wire.decode(begun.content, rules.content_type)
        match = Match(rules, content, len(self.recording.players), begun.seed, self._viewers)
        rules.check_view(match.state)
        self._check_marks(match)
        steps = [self._play(match, begun.opening, 0)]
        for played in self._played:
            self._seq += 1
            steps.append(self._play(match, played.entry, max(played.at, steps[-1].at)))
            if self._seq % AUDIT_ENTRIES_AT_ONCE == 0:
                yield
        self._seq += 1
        if max(self._marks, default=0) > match.seq:
            raise _Mismatch("story")
        self.recording = replace(
            self.recording, content=content, steps=tuple(steps), seed=begun.seed, first=begun.first
        )

    def _check_seed(self) -> None:
        begun, notes, parts = self._begun, self._notes, self._begun.parts
        if notes.redrawn:
            raise _Mismatch("redrawn")
        if notes.commitment and not (parts and commitment(parts.host) == notes.commitment):
            raise _Mismatch("seed")
        if parts:
            # A part from nobody would let the host try one seed after another.
            guests = {who.key for who in begun.lobby.players} - {begun.lobby.hosted_on}
            if parts.seed() != begun.seed or not guests.issuperset(parts.guests):
                raise _Mismatch("seed")
            if notes.part and parts.guests.get(self._key, notes.part) != notes.part:
                raise _Mismatch("part")
        if begun.first is not None and begun.lobby.settings.first is None:
            raise _Mismatch("rules")

    def _play(self, match: Match[Any, Any, Any, Any], packed: Raw, at: int) -> AnyStep:
        kind = entry_type(self._rules)
        stored = wire.decode_any(packed, kind)
        if stored.command is None and match.seq + 1 in self._takeovers:
            entry = match.skip()
        elif match.seq:
            entry = match.play(stored.seat, stored.command)
        else:
            brought = [
                wire.decode_any(kit, self._rules.kit_type | None) for kit in self._begun.kits
            ]
            entry = match.start(self._begun.first, lineup(self._begun.lobby, brought))
        if wire.encode(entry) != wire.encode(stored):
            raise _Mismatch("rules")
        self._check_marks(match)
        return Step(entry.seq, at, tuple(entry.events), entry.seat, entry.command)

    def _check_marks(self, match: Match[Any, Any, Any, Any]) -> None:
        for mark in self._marks.get(match.seq, ()):
            viewer = frozenset(mark.seats)
            match mark.of:
                case "table":
                    true = table_digest(self._begun.lobby)
                case "view":
                    true = digest(match.view(viewer))
                case "events":
                    true = digest(match.shown[viewer])
            if mark.digest != true:
                raise _Mismatch("story")
