"""The promises that must hold after every step, whatever the network does."""

from dataclasses import dataclass, field
from math import inf

from net import wire
from net.limits import CHAT_KEPT
from net.link import Key, Received
from net.succession import messages
from net.succession.leader import Leader
from net.succession.messages import Term
from net.table import news
from net.table.records import Begun, Origin, Played, Record
from tools.soak.network import Sent, Station
from tools.soak.player import Player
from tools.soak.story import Story


class Broken(Exception):
    """A promise was not kept."""


def require(is_kept: object, otherwise: str) -> None:
    if not is_kept:
        raise Broken(otherwise)


@dataclass(slots=True)
class _Reign:
    """One device's time as host, and how far its records have been checked."""

    leader: Leader
    checked: int = 0
    match: int = 0
    seq: int = 0
    origins: set[Origin] = field(default_factory=set)
    ceiling: int | None = None
    """How many records it had when a later host first committed one."""


@dataclass(slots=True)
class _Screen:
    """What one process has been shown."""

    match: int = 0
    seq: int = 0
    chat: set[str] = field(default_factory=set)


class Watch:
    """Sees inside every device and taps every link. Raises `Broken`."""

    def __init__(self) -> None:
        self.stories: dict[int, Story] = {}
        """By the number of the match."""
        self.reigns: dict[Term, _Reign] = {}
        self._hosting: dict[Key, _Reign] = {}
        self._latest = Term()
        self._candidates: set[tuple[Term, Key]] = set()
        self._screens: dict[Station, _Screen] = {}
        self._chat: set[str] = set()
        self._secrets: set[bytes] = set()
        self._sealed: dict[bytes, int] = {}
        """The match that each reading key seals. That of a lobby is 0."""

    def look_at(self, player: Player) -> None:
        """Check whatever this device has committed since the last look."""
        if reign := self._hosting.get(player.key):
            self._follow(reign)
        if (leader := player.device.leader) and not (reign and reign.leader is leader):
            require(leader.journal.term not in self.reigns, "two hosts have the same term")
            reign = self._hosting[player.key] = self.reigns[leader.journal.term] = _Reign(leader)
            if leader.journal.term < self._latest:
                reign.ceiling = 0
            else:
                self._check_inheritance(leader)
            self._follow(reign)

    def hear(self, player: Player, item: news.News) -> None:
        screen = self._screens.setdefault(player.station, _Screen())
        match item:
            case news.Snapshot() | news.Update():
                self.look_at(player)
                if isinstance(item, news.Snapshot) and item.match > screen.match:
                    screen.match, screen.seq = item.match, 0
                self._story(screen.match, item.seq)
                is_next = item.seq == screen.seq + 1
                is_view = isinstance(item, news.Snapshot) and item.seq >= screen.seq
                require(is_next or is_view, f"an entry was lost or doubled for {player.name}")
                screen.seq = item.seq
            case news.Said():
                require(item.text not in screen.chat, f"chat was doubled for {player.name}")
                screen.chat.add(item.text)
                self._chat.add(item.text)
            case news.Finished():
                require(item.audit.outcome != "failed", f"an honest game fails: {item.audit}")
                require(item.digest == self.stories[screen.match].match.digest(), "another ending")

    def overhear(self, sent: Sent) -> None:
        if sent.kind is not Received:
            return
        data, to = sent.data, sent.receiver.key
        match wire.tag_of(data):
            case "reveal":
                story = self.stories.get(self._sealed[wire.decode(data, messages.Reveal).key])
                require(story and story.is_over, "a secret leaked: the key, before the end")
            case "handover":
                handover = wire.decode(data, messages.Handover)
                require(not handover.key or handover.heir == to, "a secret leaked: the heir's key")
            case "entry" | "view":
                self._check_share(wire.decode_any(data, wire.Entry | wire.View), to)
            case "stand":
                self._candidates.add((wire.decode(data, messages.Stand).term, sent.sender.key))
            case "share":
                # The share of a table's only member is its key, and a candidate needs no more.
                stood = (wire.decode(data, messages.Share).term, to) in self._candidates
                require(stood, "a secret leaked: a share, to one who did not stand")
            case tag:
                require(not any(s in data for s in self._secrets), f"a secret leaked in {tag}")

    def _story(self, match: int, seq: int) -> Story:
        """Of an entry that somebody is being shown."""
        story = self.stories.get(match)
        if story is None or seq > story.match.seq:
            raise Broken(f"entry {seq} is shown before its commit")
        return story

    def _check_share(self, message: wire.Entry | wire.View, to: Key) -> None:
        story = self._story(message.match, message.seq)
        viewer = story.begun.lobby.viewer(to)
        if isinstance(message, wire.View):
            is_own = bytes(message.view) == story.view(message.seq, viewer)
        else:
            is_own = bytes(message.events) == story.events(message.seq, viewer)
            is_own &= message.timed_out in viewer or message.command == wire.NIL
        require(is_own, f"a secret leaked: entry {message.seq} is not as its viewer may see it")

    def _check_inheritance(self, leader: Leader) -> None:
        ledger = leader.host.ledger
        held = (ledger.lobby.match, ledger.match.seq if ledger.match else inf)
        has_all = all(held >= (number, s.match.seq) for number, s in self.stories.items())
        require(has_all, "a new host has lost an entry")
        said = {line.text for line in ledger.chat if isinstance(line, news.Said)}
        require(ledger.lines > CHAT_KEPT or said >= self._chat, "a new host has lost a line")

    def _follow(self, reign: _Reign) -> None:
        journal, ledger = reign.leader.journal, reign.leader.host.ledger
        self._secrets |= {journal.key, journal.reading_key, journal.signet.to_bytes()}
        self._sealed[journal.reading_key] = ledger.lobby.match if ledger.match else 0
        if journal.committed <= reign.checked:
            return
        require(reign.ceiling is None or journal.committed <= reign.ceiling, "two hosts play on")
        if journal.term > self._latest:
            self._latest = journal.term
            for term, other in self.reigns.items():
                if term < journal.term and other.ceiling is None:
                    other.ceiling = len(other.leader.journal.records)
        for record in journal.records[reign.checked : journal.committed]:
            self._check_record(reign, record)
        reign.checked = journal.committed

    def _check_record(self, reign: _Reign, record: Record) -> None:
        if record.origin:
            require(record.origin not in reign.origins, "a command was applied twice")
            reign.origins.add(record.origin)
        if isinstance(change := record.change, Begun | Played):
            if isinstance(change, Begun):
                reign.match, reign.seq = change.lobby.match, 0
                self.stories.setdefault(reign.match, Story(change))
                self._secrets.add(change.seed)
            reign.seq += 1
            packed = bytes(change.opening if isinstance(change, Begun) else change.entry)
            is_true = self.stories[reign.match].accepts(reign.seq, packed)
            require(is_true, f"two hosts play on: entry {reign.seq} was committed twice")
