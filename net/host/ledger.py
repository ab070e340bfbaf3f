"""A table's lasting state: its records, folded. Any device that has them can be the host."""

from collections import deque
from collections.abc import Mapping
from hashlib import blake2b
from typing import Any, NamedTuple, TypeAlias

from msgspec import Raw
from msgspec.structs import replace

from engine.chance import SEED_BYTES
from engine.files import FileRef, files_in
from engine.games import GAMES
from engine.match import Match
from engine.rules import SPECTATOR, ContentError, Lineup, Seat, Viewer
from net import wire
from net.files.sets import with_content
from net.host import kits, seating
from net.host.door import password_check
from net.invite import code_for
from net.limits import CHAT_KEPT, DEFLATE_ABOVE_BYTES, ENTRIES_CAUGHT_UP
from net.link import SECRET_BYTES, TABLE_ID_BYTES, Entropy, Key
from net.table import records
from net.table.lobby import Lobby, Occupant, lineup
from net.table.news import Clocks, Notice, Said
from net.table.plans import Plan
from net.table.reasons import Denial
from net.table.records import Founded, Journal, Origin, Record
from net.table.requests import AddBot

AnyMatch: TypeAlias = Match[Any, Any, Any, Any]


class Recent(NamedTuple):
    """An entry as it was shown, for a device that missed it."""

    seq: int
    epoch: int
    shown: dict[Viewer, list[Any]]
    timed_out: Seat | None
    at: int
    """Milliseconds of play."""


class Opening(NamedTuple):
    lobby: Lobby
    content: Any
    first: Seat | None
    lineup: Lineup


def found(plan: Plan, host: Key, entropy: Entropy) -> Record:
    """A new table's first record. Raises `ContentError` for a plan that cannot be played."""
    if plan.game not in GAMES:
        raise ContentError(f"There is no game called {plan.game}.")
    rules, table_id = GAMES[plan.game], entropy(TABLE_ID_BYTES)
    try:
        password = password_check(plan.password, entropy)
        lobby = Lobby(
            id=table_id,
            code=code_for(table_id),
            game=plan.game,
            host=host,
            settings=plan.settings,
            seats=(),
            password=password is not None,
        )
        lobby = seating.with_settings(lobby, rules, plan.content, plan.settings)
        lobby = with_content(lobby, plan.content)
        if len(plan.bots) < len(lobby.seats):
            # Keeps the first seat and colour for the host, who arrives after the bots.
            lobby = replace(lobby, seats=(Occupant(name="", key=host), *lobby.seats[1:]))
        for level in plan.bots:
            lobby = seating.add_bot(lobby, rules, AddBot(level))
    except Denial as denial:
        raise ContentError(denial.sentence()) from None
    lobby = seating.settled(seating.without(lobby, host), rules)
    secret = entropy(SECRET_BYTES)
    return Record(1, Founded(lobby, wire.raw(plan.content), secret, password, plan.seed))


class Ledger:
    """Nothing here changes but through `write`, save that a match is played and then written."""

    def __init__(self, journal: Journal) -> None:
        first = journal.records[0].change
        if not isinstance(first, Founded):
            raise ValueError("a journal starts with the founding of its table")
        self.journal = journal
        self.rules = GAMES[first.lobby.game]
        self.lobby = first.lobby
        self.content = wire.decode(first.content, self.rules.content_type)
        self.kits: dict[int, Any] = {}
        """By `Occupant.kit_number`."""
        self.kit_files: dict[int, tuple[FileRef, ...]] = {}
        self.secret = first.secret
        self.password = first.password
        self.epoch = 1
        self.match: AnyMatch | None = None
        self.clocks = Clocks()
        self.chat: deque[Said | Notice] = deque(maxlen=CHAT_KEPT)
        self.lines = 0
        """How many lines of chat there have ever been."""
        self.recent: deque[Recent] = deque(maxlen=ENTRIES_CAUGHT_UP)
        self.is_forked = False
        self.handled: dict[Key, int] = {}
        """Each device's last command id that changed something."""
        self.known: set[Key] = set()
        """Every device that was ever let in."""
        self.expelled: set[Key] = set()
        self.promised: bytes | None = None
        self.played_for = 0
        """The milliseconds of play at the match's latest entry."""
        self._seed = first.seed
        self._entry_type = records.entry_type(self.rules)
        self._discarded = 0
        """The bytes of kits that are in the log, and no longer anyone's."""
        played = sum(isinstance(record.change, records.Played) for record in journal.records)
        self._unseen = played - ENTRIES_CAUGHT_UP
        """How many stored entries are still to be folded before those that `recent` keeps."""
        for record in journal.records:
            self._fold(record)

    @property
    def is_committed(self) -> bool:
        return self.journal.committed >= len(self.journal.records)

    def write(self, change: records.Change, origin: Origin | None = None) -> None:
        record = Record(self.epoch, change, origin)
        # A match's key is revealed at its end, so it must seal nothing of the next one.
        is_rematch = isinstance(change, records.Arranged) and change.lobby.stage == "lobby"
        if isinstance(change, records.Begun) or (is_rematch and self.match) or self._bloats(change):
            self.journal.turn_over([*self._summary(), record])
            self._discarded = 0
        else:
            self.journal.append(record)
        self._fold(record)

    def settled(self, lobby: Lobby) -> Lobby:
        """A changed lobby, with all that follows from the change."""
        return kits.labelled(
            seating.settled(lobby, self.rules), self.rules, self.content, self.kits
        )

    def opening(self, *, force: bool) -> Opening:
        """What a match would start with now. Raises `Denial`, with the cause, if none can."""
        lobby, first = seating.started(self.lobby, self.rules, force=force)
        content = self.rules.configure(self.content, lobby.settings.changes)
        entrants = lineup(lobby, [self.kits.get(who.kit_number) for who in lobby.players])
        if code := self.rules.objection(content, entrants):
            raise Denial(code)
        return Opening(lobby, content, first, entrants)

    def fixed_seed(self) -> bytes | None:
        """The next match's seed, at a table that is meant to be repeatable."""
        if self._seed is None or self.lobby.match == 0:
            return self._seed
        return blake2b(self._seed + self.lobby.match.to_bytes(8), digest_size=SEED_BYTES).digest()

    def _bloats(self, change: records.Change) -> bool:
        """Content and kits must not pile up in the log, all of which goes to each newcomer."""
        is_large = (
            isinstance(change, records.ModsChosen) and len(change.content) > DEFLATE_ABOVE_BYTES
        ) or self._discarded > DEFLATE_ABOVE_BYTES
        return is_large and self.promised is None and self.lobby.stage == "lobby"

    def _summary(self) -> list[Record]:
        """Records that stand for all so far, except any match and its seed."""
        content = wire.raw(self.content)
        founded = Founded(self.lobby, content, self.secret, self.password, self._seed)
        known, expelled = tuple(sorted(self.known)), tuple(sorted(self.expelled))
        packed = {number: wire.raw(kit) for number, kit in self.kits.items()}
        carried = records.Carried(
            dict(self.handled), known, expelled, tuple(self.chat), self.lines, packed
        )
        return [Record(self.epoch, founded), Record(self.epoch, carried)]

    def _fold(self, record: Record) -> None:
        self.epoch = record.epoch
        if record.origin:
            self.handled[record.origin[0]] = record.origin[1]
        match change := record.change:
            case records.Arranged():
                self.lobby = change.lobby
                if self.lobby.stage == "lobby":
                    self.match = None
                people = (*self.lobby.players, *self.lobby.gallery)
                self.known.update(who.key for who in people if who.key)
                self._keep_kits({})
            case records.Expelled():
                self.lobby = change.lobby
                self.expelled.add(change.key)
                self._keep_kits({})
            case records.ModsChosen():
                self.lobby = change.lobby
                self.content = wire.decode(change.content, self.rules.content_type)
            case records.Brought():
                self.lobby = change.lobby
                self._keep_kits({change.number: change.kit} if change.number else {})
            case records.PasswordSet():
                self.password = change.password
                self.lobby = replace(self.lobby, password=change.password is not None)
            case records.Chatted():
                self.chat.append(change.line)
                self.lines += 1
            case records.Carried():
                self.handled, self.lines = dict(change.handled), change.lines
                self.known, self.expelled = set(change.known), set(change.expelled)
                self.chat.extend(change.chat)
                self._keep_kits(change.kits)
            case records.Succeeded():
                self.lobby = replace(self.lobby, host=change.host)
            case records.Forked():
                self.lobby = replace(self.lobby, id=change.table, code=code_for(change.table))
                self.is_forked, self.promised = True, None
            case records.Promised():
                self.promised = change.part
            case records.Begun():
                self.promised, self.played_for, self.is_forked = None, 0, False
                self.recent.clear()
                lobby = self.lobby = change.lobby
                content = wire.decode(change.content, self.rules.content_type)
                viewers = {lobby.viewer(who.key) for who in lobby.players if who.key} | {SPECTATOR}
                self.match = Match(self.rules, content, len(lobby.seats), change.seed, viewers)
                self._fold_entry(change.opening, change.clocks)
            case records.Played():
                self.played_for = change.at
                self._fold_entry(change.entry, change.clocks, timed_out=change.timed_out)
                self._unseen -= 1

    def _keep_kits(self, new: Mapping[int, Raw]) -> None:
        """A match's records are revealed, so they must hold no kit of anyone who has left."""
        for number, packed in new.items():
            self.kits[number] = wire.decode_any(packed, self.rules.kit_type)
            self.kit_files[number] = files_in(self.kits[number])
        for number in self.kits.keys() - {who.kit_number for who in self.lobby.players}:
            self._discarded += len(wire.encode(self.kits.pop(number)))
            del self.kit_files[number]

    def _fold_entry(self, packed: Raw, clocks: Clocks, *, timed_out: bool = False) -> None:
        assert self.match is not None
        entry = wire.decode_any(packed, self._entry_type)
        if entry.seq > self.match.seq:
            self.match.restore(entry, unseen=self._unseen > 0)
        late = entry.seat if timed_out else None
        self.recent.append(Recent(entry.seq, self.epoch, self.match.shown, late, self.played_for))
        self.clocks = clocks
        if self.rules.result(self.match.state) is not None:
            self.lobby = seating.finished(self.lobby)
