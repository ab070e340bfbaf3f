"""The host's side of replication: it fills its guests in, counts them, and chooses the members."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from net import limits, link, wire
from net.host.host import Host
from net.host.seating import require_lobby
from net.link import CloseReason, Key, LinkEvent, LinkId, Links
from net.succession import messages, quorum, sealing
from net.succession.journal import SealedJournal
from net.succession.memory import Memory, Whereabouts
from net.succession.messages import Company, Contact, Holding, Term, Trip
from net.succession.proposal import propose, trip_on
from net.table.lobby import Lobby
from net.table.reasons import Denial


@dataclass(slots=True)
class _Follower:
    """A guest that has said what it holds."""

    link: LinkId
    key: Key
    holding: Holding
    sent: int | None = None
    """None until it is given the log, which a spectator never is."""
    stored: int = 0
    company: Company | None = None
    waiting: tuple[str, ...] = ()
    revealed: bytes | None = None
    trips: tuple[Trip, ...] = ()


class Leader:
    """Stands between a `Host` and its links. Call `advance` after anything has happened."""

    def __init__(
        self, links: Links, memory: Memory, journal: SealedJournal, host: Host, now: float
    ) -> None:
        self._links, self._memory, self._log = links, memory, memory.log
        self.journal, self.host = journal, host
        self.outranked_by: Term | None = None
        self.waiting_for: tuple[str, ...] = ()
        """The names of the missing members, while nothing can be committed without them."""
        self.retired: set[Key] = set()
        self._since = now
        self._knocking: dict[LinkId, _Follower] = {}
        self._followers: dict[LinkId, _Follower] = {}
        self._heard: dict[Key, float] = {}
        self._company_of: Lobby | None = None
        self._ended_at: int | None = None

    @property
    def may_reveal(self) -> bool:
        """Whether the match's last entry is committed, and its key is this table's to give."""
        ledger = self.host.ledger
        if ledger.lobby.stage != "finished" or ledger.is_forked:
            self._ended_at = None
        elif self._ended_at is None:
            self._ended_at = len(self.journal.records)
        return self._ended_at is not None and self.journal.committed >= self._ended_at

    @property
    def status(self) -> messages.Status:
        """What devices that look for the table are told."""
        return messages.Status(self._memory.pledged, hosting=True, warrant=self.journal.warrant)

    def on_link(self, event: LinkEvent, now: float) -> None:
        follower = self._followers.get(event.link)
        if follower and not isinstance(event, link.Closed):
            self._heard[follower.key] = now
        if not (isinstance(event, link.Received) and messages.is_of_succession(event.data)):
            self.host.on_link(event, now)
            return
        try:
            self._hear(event.link, wire.decode_any(event.data, messages.ToLeader), now)
        except wire.Nonsense:
            self._hang_up(event.link, CloseReason.NONSENSE, now)

    def advance(self, now: float) -> None:
        """Commit what can be, and send each guest what it lacks."""
        self._keep_followers(now)
        self._count()
        present = self._present(now)
        while self.journal.is_settled and (boxes := self._next_members(present, now)):
            self.journal.change_members(boxes)
            self._count()
        if self.host.lobby is not self._company_of:
            self._locate()
        self.waiting_for = self._missing(present)
        self.host.needs_outsiders = self.host.lobby.stage == "lobby" and self._needs_outsiders()
        self._propose()
        may_reveal = self.may_reveal
        for follower in self._followers.values():
            self._update(follower, may_reveal=may_reveal)

    def expects_players(self, now: float) -> bool:
        """Whether members are probably still on their way from the last host."""
        here = {self._memory.me, *self.retired, *self._heard}
        is_new = now < self._since + limits.RETURN_SECONDS
        return is_new and not here.issuperset(self._log.groups[0])

    def is_in_order(self, now: float) -> bool:
        """Whether an heir would find all as well as it can be: only this host knows who retired."""
        is_tidy = self.journal.is_settled and self.retired.isdisjoint(self._log.groups[0])
        return (is_tidy or bool(self.waiting_for)) and not self.expects_players(now)

    def hand_over(self, now: float) -> bool:
        """Pass the table to the first player who is here. This leader is then of no more use."""
        able = self._heirs(now)
        heir = next((who.key for who in self.host.lobby.players if who.key in able), None)
        if heir is None:
            return False
        self._memory.retire(heir)
        self._tell_handover(heir, stays=False)
        return True

    def pass_to(self, seat: int | None, now: float) -> None:
        """Hand the lobby to a seat's player, or to whoever is proposed, and stay as a guest.

        Raises `Denial`.
        """
        lobby, proposal = self.host.lobby, self.host.proposal
        require_lobby(lobby)
        keys = {number: who.key for number, who in enumerate(lobby.seats) if who}
        heir = (proposal.key if proposal else None) if seat is None else keys.get(seat)
        if heir is None or heir not in self._heirs(now):
            raise Denial("no_heir")
        assert self._memory.whereabouts is not None
        self._memory.locate(replace(self._memory.whereabouts, host=heir))
        self._tell_handover(heir, stays=True)

    def _heirs(self, now: float) -> set[Key]:
        present = self._present(now) - self.retired
        return {f.key for f in self._followers.values() if f.sent is not None} & present

    def _tell_handover(self, heir: Key, *, stays: bool) -> None:
        for follower in self._followers.values():
            key = self.journal.key if follower.key == heir else None
            self._send(follower, messages.Handover(heir, key, stays))

    def _propose(self) -> None:
        lobby, me, followers = self.host.lobby, self._memory.me, self._followers.values()
        self.host.proposal = None
        if lobby.via and lobby.stage == "lobby":
            own = tuple(filter(None, (trip_on(self._links, f.link, f.key) for f in followers)))
            players = [who.key for who in lobby.players if who.key and not who.away]
            trips = {follower.key: follower.trips for follower in followers} | {me: own}
            self.host.proposal = propose(me, list(dict.fromkeys(players)), trips)

    def _hear(self, link_id: LinkId, message: messages.ToLeader, now: float) -> None:
        follower = self._followers.get(link_id) or self._knocking.get(link_id)
        if (caller := self.host.caller(link_id)) is None:
            return
        match message:
            case Holding() if follower is None and sealing.is_box(message.box):
                self._knocking[link_id] = _Follower(link_id, caller.key, message)
                self.retired.discard(caller.key)
            case messages.Stored() if follower and (
                follower.stored < message.end <= (follower.sent or 0)
            ):
                follower.stored = message.end
            case messages.Measured() if follower:
                follower.trips = message.trips
            case messages.Retire() if follower and caller.key not in self.retired:
                self.retired.add(caller.key)
                self._hang_up(link_id, "left", now)
            case _:
                raise wire.Nonsense("out of order")

    def _hang_up(self, link_id: LinkId, reason: str, now: float) -> None:
        self._links.close(link_id, reason)
        self.host.on_link(link.Closed(link_id, reason), now)

    def _keep_followers(self, now: float) -> None:
        for follower in [*self._knocking.values(), *self._followers.values()]:
            caller = self.host.caller(follower.link)
            if caller is None:
                self._knocking.pop(follower.link, None)
                self._followers.pop(follower.link, None)
            elif caller.admitted and follower.link in self._knocking:
                self._followers[follower.link] = self._knocking.pop(follower.link)
                self._heard[follower.key], self._company_of = now, None

    def _count(self) -> None:
        stored = {follower.key: follower.stored for follower in self._followers.values()}
        self.journal.count(stored | dict.fromkeys(self.retired, self._log.end))

    def _silence(self, key: Key, now: float) -> float:
        return 0.0 if key == self._memory.me else now - self._heard.get(key, self._since)

    def _present(self, now: float) -> set[Key]:
        keys = set(self._heard).union(*self._log.groups)
        heard = {key for key in keys if self._silence(key, now) < limits.SILENCE_SECONDS}
        return heard | self.retired | {self._memory.me}

    def _next_members(self, present: set[Key], now: float) -> dict[Key, bytes] | None:
        """Only a change that those present can commit, since none can be taken back."""
        for boxes in self._changes(now):
            if boxes and quorum.can_commit([*self._log.groups, [*boxes]], present):
                return boxes
        return None

    def _changes(self, now: float) -> Iterator[dict[Key, bytes]]:
        boxes, me = self.journal.boxes, self._memory.me
        wanted = {me, *(who.key for who in self.host.lobby.players)} - self.retired
        for key in boxes:
            if key not in wanted or self._silence(key, now) >= limits.AWAY_SECONDS:
                yield {other: box for other, box in boxes.items() if other != key}
        filled = {f.key: f.holding.box for f in self._followers.values() if f.stored}
        for key, box in {me: self._memory.box, **filled}.items():
            if boxes.get(key) == box:
                continue
            is_here = key in wanted and self._silence(key, now) < limits.SILENCE_SECONDS
            if is_here and len({*boxes, key}) <= limits.MAX_MEMBERS:
                yield {**boxes, key: box}

    def _needs_outsiders(self) -> bool:
        seated = (who.key for who in self.host.lobby.players if who.key)
        return not quorum.can_commit(self._log.groups, {self._memory.me, *self.retired, *seated})

    def _missing(self, present: set[Key]) -> tuple[str, ...]:
        if quorum.can_commit(self._log.groups, present):
            return ()
        absent = [c for c in self._memory.contacts if c.key not in present]
        return tuple(c.name for c in absent if self._log.is_member(c.key)) or ("…",)

    def _locate(self) -> None:
        memory, lobby = self._memory, self.host.lobby
        self._company_of = lobby
        own = self._links.addresses
        places: dict[Key, wire.Places] = {c.key: c.places for c in memory.contacts}
        places[memory.me] = tuple((host, port) for host, port in own[: limits.MAX_ADDRESSES])
        for follower in self._followers.values():
            seen = self._links.address_of(follower.link)
            direct = [(seen.host, seen.port)] if seen and not seen.is_relayed else []
            found = [*direct, *follower.holding.places]
            places[follower.key] = tuple(dict.fromkeys(found))[: limits.MAX_ADDRESSES]
        keys = dict.fromkeys([*(who.key for who in lobby.players if who.key), memory.me])
        names = {key: who.name for key in keys if (who := lobby.person(key))}
        contacts = tuple(
            Contact(key, names.get(key, ""), places.get(key, ()), bool(lobby.seats_of(key)))
            for key in keys
        )
        company = Company(
            lobby.id, self.host.ledger.secret, contacts, lobby.via, self.journal.signet.key
        )
        memory.locate(Whereabouts(company, memory.me, own[0].port if own else None))

    def _update(self, follower: _Follower, *, may_reveal: bool) -> None:
        assert self._memory.whereabouts is not None
        log, journal, company = self._log, self.journal, self._memory.whereabouts.company
        if follower.company is not company:
            follower.company = company
            self._send(follower, company)
        if follower.waiting != self.waiting_for:
            follower.waiting = self.waiting_for
            self._send(follower, messages.Waiting(self.waiting_for))
        if not self._memory.trusts(follower.key):
            return
        if follower.sent is None:
            if follower.holding.pledged > journal.term:
                self.outranked_by = follower.holding.pledged
                return
            self._send(follower, messages.Lead(journal.term))
            self._fill(follower, log.shared_with(follower.holding.outline))
        elif follower.sent < log.end:
            self._fill(follower, follower.sent)
        if may_reveal and follower.revealed != journal.key:
            follower.revealed = journal.key
            self._send(follower, messages.Reveal(journal.reading_key))

    def _fill(self, follower: _Follower, at: int) -> None:
        follower.sent = self._log.end
        for piece in self._log.pieces(at):
            self._send(follower, piece)

    def _send(self, follower: _Follower, message: messages.FromLeader) -> None:
        self._links.send(follower.link, wire.encode(message))
