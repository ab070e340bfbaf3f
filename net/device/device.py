"""One device at one table: always a guest, and by turns its host, a replica or a seeker."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import Random

from net import limits, link
from net.device.cargo import Cargo
from net.device.herald import Herald
from net.device.interruption import Interruption
from net.device.own_link import GUEST_END, HOST_END, WithQueue
from net.device.tether import NEVER, Inheritance, Tether
from net.discovery.advert import Advert, Listing
from net.fairness.witness import Witness
from net.files.courier import Depot
from net.guest.guest import Guest
from net.host.host import Host
from net.invite import Invite
from net.keeping import MemoryShelf, Shelf
from net.link import TABLE_ID_BYTES, Address, Entropy, Key, LinkEvent, Links, Opened
from net.succession.journal import SealedJournal
from net.succession.leader import Leader
from net.succession.memory import Memory
from net.succession.messages import Term
from net.succession.opening import open_log
from net.succession.porch import Porch
from net.succession.sealing import Unreadable, reading_key
from net.succession.survey import Survey
from net.table import news, requests
from net.table.plans import Visitor
from net.table.reasons import REFUSALS, Denial
from net.table.records import Forked, Record
from net.timing import earliest

log = logging.getLogger(__name__)


class Device:
    """The `Node` that a network thread or a simulation runs.

    `tell` gets the news, and `announce` each change of the advert: None once there is none.
    `browse` is told whether the device wants discovery's listings, through `sight`.
    With no `depot` it neither fetches nor serves the table's files.
    """

    def __init__(
        self,
        links: Links,
        key: Key,
        visitor: Visitor,
        tell: Callable[[news.News], None],
        announce: Callable[[Advert | None], None] | None = None,
        entropy: Entropy = os.urandom,
        *,
        shelf: Shelf | None = None,
        browse: Callable[[bool], None] | None = None,
        depot: Depot | None = None,
    ) -> None:
        shelf = MemoryShelf() if shelf is None else shelf
        self._links = WithQueue(links)
        self._visitor, self._entropy, self._tell = visitor, entropy, tell
        witness = Witness(key, shelf, tell, entropy, visitor.calendar)
        self.guest = Guest(self._links, key, visitor, self._hear, Random(entropy(16)), witness)
        self.memory = Memory(shelf, key, entropy)
        self._tether = Tether(self._links, self.memory, self.guest)
        self._porch = Porch(links, self.memory, self._tether.voter)
        self._survey = Survey(links, self.memory)
        self._herald = Herald(self.memory, announce, browse)
        self._interruption = Interruption(self.memory, tell)
        self._cargo = Cargo(links, depot, tell) if depot else None
        if self._cargo:
            self._cargo.bring(visitor.kit)
        self.leader: Leader | None = None
        self._leave: requests.Leave | None = None
        self._leave_by = NEVER

    @property
    def host(self) -> Host | None:
        return self.leader.host if self.leader else None

    def serve(self, first: Record, now: float) -> None:
        """Host a new table, and sit at it."""
        self._lead(SealedJournal.found(self.memory, [first], self._entropy), now)
        self.guest.use(GUEST_END, now)
        self._settle(now)

    def join(self, target: Listing | Invite | Address, now: float) -> None:
        if not self.guest.is_closed:
            self._tether.join(target, now)

    def resume(self, now: float) -> None:
        """Go back to the table on the shelf. Even its host first looks for a later one."""
        whereabouts = self.memory.whereabouts
        if whereabouts is None or (whereabouts.port is None and not self.memory.log.records):
            self.guest.close("damaged")
        self._tether.heard = NEVER
        self._settle(now)

    def sight(self, listings: Sequence[Listing], now: float) -> None:
        """Take in what discovery has found."""
        if self._tether.seeker:
            for listing in listings:
                self._tether.seeker.search.sight(listing)
            self._settle(now)

    def request(self, request: requests.Request, now: float) -> None:
        match request:
            case requests.Leave():
                if self._leave is None:
                    self._leave, self._leave_by = request, now + limits.LEAVE_SECONDS
            case requests.GoAlone():
                self._go_alone(request, now)
            case requests.PassHost():
                self._pass_host(request, now)
            case requests.KeepMods():
                if not (self._cargo and self._cargo.fetch_bundles(self.guest.lobby)):
                    self._refuse(request, "no_bundles")
            case requests.OpenPort():
                pass  # That is for whoever has the socket.
            case _:
                if self._cargo and isinstance(request, requests.Bring):
                    self._cargo.bring(request.kit)
                self.guest.request(request, now)
        self._settle(now)

    def on_link(self, event: LinkEvent, now: float) -> None:
        self._route(event, now)
        self._settle(now)

    def tick(self, now: float) -> None:
        self.guest.tick(now)
        is_settled = self.guest.is_in and not (self.leader or self._tether.seeker)
        lobby = self.guest.lobby
        is_surveying = is_settled and lobby and lobby.via and lobby.stage == "lobby"
        self._survey.advance(self.guest.link if is_surveying else None, now)
        if self.leader:
            self.leader.host.tick(now)
        # Only here, after all that has arrived: this device may be the one that was asleep.
        elif self._tether.finds_silent(now):
            self._tether.seek(now)
        self._settle(now)

    def next_timer(self) -> float | None:
        if self.guest.is_closed:
            return None
        parts = (self.guest, self._porch, self._tether, self.host)
        return earliest(part.next_timer() for part in parts if part)

    # Links

    def _route(self, event: LinkEvent, now: float) -> None:
        if isinstance(event, link.FileReceived) and self._cargo:
            self._cargo.receive(self.guest, self.host, event, now)
        elif event.link == GUEST_END:
            self.guest.on_link(event, now)
        elif event.link == self.guest.link:
            self._from_host(event, now)
        elif self._tether.seeker and self._tether.seeker.search.owns(event.link):
            self._tether.seeker.on_link(event, now)
        elif self._survey.owns(event.link):
            self._survey.on_link(event, now)
        elif isinstance(event, Opened) and event.link != HOST_END:
            self._porch.open(event, now)
        elif self._porch.owns(event.link):
            if (opened := self._porch.on_link(event, now)) and self.leader:
                self.leader.on_link(opened, now)
                self.leader.on_link(event, now)
            elif opened:
                self._links.close(event.link, "not_host")
        elif self.leader:
            self.leader.on_link(event, now)

    def _from_host(self, event: LinkEvent, now: float) -> None:
        if self._leave and isinstance(event, link.Closed) and not self._tether.is_passing(event):
            self.guest.close("left")
        elif inheritance := self._tether.on_link(event, now):
            self._take_over(inheritance, now)

    # Changes of role

    def _lead(self, journal: SealedJournal, now: float, leaver: Key | None = None) -> None:
        self._tether.hang_up()
        self._tether.stop_seeking(now)
        self._tether.heard = None
        self.memory.retire(None)
        visitor = self._visitor
        host = Host(
            self._links,
            journal,
            self._entropy,
            now,
            visitor.words,
            visitor.thinker,
            is_unattended=visitor.is_unattended or visitor.bot is not None,
        )
        self.leader = Leader(self._links, self.memory, journal, host, now)
        if leaver:
            host.see_off(leaver, now)
            self.leader.retired.add(leaver)
        self.leader.advance(now)
        self._links.open_queue(self.memory.me)

    def _take_over(self, inheritance: Inheritance, now: float) -> None:
        victory, leaver = inheritance
        with self._opening_log():
            journal = SealedJournal.inherit(self.memory, victory.term, victory.key, self._entropy)
            self._lead(journal, now, leaver)
            self._tether.come_back(GUEST_END, now)

    def _go_alone(self, request: requests.GoAlone, now: float) -> None:
        if not (self._interruption.can_go_alone and (key := self.memory.key)):
            self._refuse(request, "not_paused")
        elif not self.guest.is_closed:
            with self._opening_log():
                records = open_log(self.memory.log, reading_key(key))
                self._step_down("not_host")
                self._porch.close("other_table")
                records.append(Record(records[-1].epoch + 1, Forked(self._entropy(TABLE_ID_BYTES))))
                self._lead(SealedJournal.found(self.memory, records, self._entropy), now)
                self._tether.come_back(GUEST_END, now)

    @contextmanager
    def _opening_log(self) -> Iterator[None]:
        try:
            yield
        except Unreadable as error:
            log.warning("The journal does not open: %s", error)
            self.guest.close("damaged")

    def _pass_host(self, request: requests.PassHost, now: float) -> None:
        try:
            if self.leader is None:
                raise Denial("host_only")
            self.leader.pass_to(request.seat, now)
        except Denial as denial:
            self._refuse(request, denial.code)
        else:
            self._step_down("not_host")
            self._tether.heard = now

    def _step_down(self, reason: str) -> None:
        if self.leader:
            self.leader.host.close(reason)
            self._tether.hang_up()
            self._links.queue.clear()
            self.leader, self._tether.heard = None, NEVER

    def _depart(self, leave: requests.Leave, now: float) -> None:
        """Stay a moment if that keeps the table going, since others may be leaving too."""
        has_time = now < self._leave_by
        if leader := self.leader:
            if leader.host.lobby.stage == "finished" and leader.expects_players(now):
                return
            if has_time and not (leave.keep or leader.is_in_order(now)):
                return
            is_passed_on = not leave.keep and leader.hand_over(now)
            self._step_down("not_host" if is_passed_on else "kept" if leave.keep else "host_left")
        elif has_time and self._is_counted_on(now):
            # The host answers by hanging up. If it hands over instead, its heir must be told.
            if self._tether.replica:
                self._tether.replica.retire()
            return
        self.guest.close("left")

    def _is_counted_on(self, now: float) -> bool:
        is_player = self.memory.trusts(self.memory.me)
        return is_player and not (self.guest.is_served or self._tether.finds_silent(now))

    # What follows from each event

    def _settle(self, now: float) -> None:
        guest, tether = self.guest, self._tether
        is_guest = not (self.leader or guest.is_closed)
        if is_guest and (inheritance := tether.look(self._porch.canvassers, now)):
            self._take_over(inheritance, now)
        if self.leader:
            self._serve(self.leader, now)
        if self._leave and not guest.is_closed:
            self._depart(self._leave, now)
        if guest.is_closed:
            self._step_down("host_left")
            tether.stop_seeking(now)
            self._porch.close("not_host")
        else:
            self._porch.tell(self.leader.status if self.leader else tether.status(now), now)
            missing = self.leader.waiting_for if self.leader else tether.waiting_for(now)
            self._interruption.follow(missing, is_silent=tether.is_lost(now), is_in=guest.is_in)
            if self._cargo:
                self._cargo.follow(guest, self.host)
        self._herald.follow(self.host, tether.seeker.search if tether.seeker else None, now)

    def _serve(self, leader: Leader, now: float) -> None:
        queue, witness = self._links.queue, self.guest.witness
        while True:
            leader.advance(now)
            leader.host.release()
            if not queue or self.guest.is_closed:
                break
            while queue and not self.guest.is_closed:
                self._route(queue.popleft(), now)
        if witness.awaits_records and leader.host.ledger.is_forked:
            witness.conclude()
        elif witness.awaits_records:
            witness.reveal(leader.journal.records, now)
        highest = leader.outranked_by or Term()
        if leader.waiting_for:
            highest = max(highest, self._tether.seek(now).highest_term(now))
        else:
            self._tether.stop_seeking(now)
        if highest > leader.journal.term:
            self.memory.pledge(highest)
            self._step_down("not_host")

    # News

    def _hear(self, item: news.News) -> None:
        if self._cargo:
            self._cargo.notice(self.guest.lobby, item)
        self._tell(item)

    def _refuse(self, request: requests.Request, code: str) -> None:
        self._tell(news.Refused(code, REFUSALS[code], request))
