"""A guest's side of fair play: its part of the seed, its evidence, and at the end its verdict."""

from collections.abc import Callable, Sequence
from functools import cached_property

from msgspec.structs import replace

from engine.chance import SEED_BYTES
from engine.games import GAMES
from engine.match import digest
from engine.recording import AnyStep, Player, Recording, Step
from net import wire
from net.fairness.audit import Audit, find_match
from net.fairness.evidence import Evidence, Mark, Notes, table_digest
from net.keeping import Shelf
from net.limits import REVEAL_SECONDS
from net.link import Entropy, Key, LinkId
from net.table.lobby import Lobby, Occupant
from net.table.news import Finished, News, Update, Verdict
from net.table.records import Record


class Witness:
    """Follows all that a guest is shown, and tells `Finished` once it can say what it found."""

    def __init__(
        self,
        key: Key,
        shelf: Shelf,
        tell: Callable[[News], None],
        entropy: Entropy,
        calendar: Callable[[], float],
    ) -> None:
        self._key, self._shelf, self._tell = key, shelf, tell
        self._entropy, self._calendar = entropy, calendar
        self._asked_on: LinkId | None = None
        self._seen: Recording | None = None
        self._steps: list[AnyStep] = []
        self._first_seen_at = 0.0
        self._records: Sequence[Record] = ()
        self._ending: Finished | None = None
        self._audit: Audit | None = None
        self._due = 0.0

    @cached_property
    def _evidence(self) -> Evidence:
        return Evidence(self._shelf)

    @property
    def awaits_records(self) -> bool:
        return self._ending is not None and self._audit is None

    def part(self, lobby: Lobby, question: wire.Commitment, link: LinkId | None) -> wire.Part:
        """This device's part for the next match: the same for as long as the commitment is."""
        if lobby.stage != "lobby" or question.match != lobby.match + 1:
            raise wire.Nonsense("a commitment for another match")
        last = self._evidence.notes
        is_same_match = (last.table, last.match) == (lobby.id, question.match)
        part = last.part if is_same_match and last.commitment == question.digest else None
        if part is None:
            # A match can pass unseen only while this device is away.
            is_skipped = last.started is None and link == self._asked_on
            redrawn = last.commitment is not None and (is_same_match or is_skipped)
            part = self._entropy(SEED_BYTES)
            self._evidence.begin(Notes(lobby.id, question.match, question.digest, part, redrawn))
        self._asked_on = link
        return wire.Part(question.match, part)

    def saw_view(self, lobby: Lobby, message: wire.View, now: float) -> None:
        evidence = self._evidence
        if (evidence.notes.table, evidence.notes.match) != (lobby.id, lobby.match):
            evidence.begin(Notes(lobby.id, lobby.match))
        if (started := evidence.notes.started) is None:
            started = int(self._calendar())
            evidence.note(replace(evidence.notes, started=started))
        heading = _heading(lobby, self._key, started)
        if self._seen is None or self._seen.id != heading.id:
            self._seen, self._steps, self._first_seen_at = heading, [], now
            self._ending = self._audit = None
        view = wire.decode(message.view, GAMES[lobby.game].state_type)
        if message.seq == 0:
            self._mark(lobby, Mark(0, "table", (), table_digest(lobby)))
        self._mark(lobby, Mark(message.seq, "view", lobby.seats_of(self._key), digest(view)))
        self._steps.append(Step(message.seq, self._milliseconds(now), view=view))

    def saw_update(self, lobby: Lobby, update: Update, now: float) -> None:
        seats = lobby.seats_of(self._key)
        self._mark(lobby, Mark(update.seq, "events", seats, digest(update.events)))
        self._steps.append(Step(update.seq, self._milliseconds(now), update.events))

    def saw_end(self, finished: Finished, rounds: int, now: float) -> None:
        assert self._seen is not None
        seen = replace(self._seen, steps=tuple(self._steps), result=finished.result, rounds=rounds)
        self._ending, self._audit = replace(finished, recording=seen), None
        self._due = now + REVEAL_SECONDS
        if self._evidence.marks:
            self.reveal(self._records, now)
        else:
            self._tell_ending(Verdict(), seen)

    def reveal(self, records: Sequence[Record], now: float) -> None:
        """Take the table's opened records, just before or after the entry that ends a match."""
        self._records = tuple(records)
        if self._audit or self._ending is None or (seen := self._ending.recording) is None:
            return
        notes = self._evidence.notes
        if revealed := find_match(records, notes.match):
            self._audit = Audit(revealed, self._key, notes, self._evidence.marks, seen)
            self._due = now

    def tick(self, now: float) -> None:
        if self._ending is None or now < self._due:
            return
        if self._audit and self._audit.verdict is None:
            self._audit.step()
            self._due = now
        else:
            self.conclude()

    def next_timer(self) -> float | None:
        return self._due if self._ending else None

    def conclude(self) -> None:
        """Tell any `Finished` that is owed at once, as the table is moving on."""
        if self._ending is None:
            return
        if (audit := self._audit) is None:
            self._tell_ending(Verdict(fault="unrevealed"), self._ending.recording)
            return
        while audit.verdict is None:
            audit.step()
        self._tell_ending(audit.verdict, audit.recording)

    def _tell_ending(self, verdict: Verdict, recording: Recording | None) -> None:
        assert self._ending is not None
        finished = replace(self._ending, audit=verdict, recording=recording)
        self._ending = self._audit = None
        self._tell(finished)

    def _mark(self, lobby: Lobby, mark: Mark) -> None:
        if lobby.seats_of(self._key):
            self._evidence.mark(mark)

    def _milliseconds(self, now: float) -> int:
        return round((now - self._first_seen_at) * 1000)


def _player(who: Occupant) -> Player:
    kit, part = (who.kit.name, who.kit.part) if who.kit else ("", "")
    return Player(who.name, who.colour, who.bot, kit, part)


def _heading(lobby: Lobby, key: Key, started: int) -> Recording:
    return Recording(
        id=f"{lobby.id.hex()}-{lobby.match}",
        game=lobby.game,
        players=tuple(map(_player, lobby.players)),
        started=started,
        steps=(),
        title=lobby.settings.title,
        mods=lobby.settings.mods,
        changes=lobby.settings.changes,
        seats=lobby.seats_of(key),
        choices=lobby.choices,
    )
