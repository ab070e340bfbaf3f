"""One device at one table: always a guest, and by turns its host, a replica or a seeker."""

import logging
import os
from collections.abc import Callable, Sequence
from random import Random

from msgspec.structs import replace

from net import limits, link, wire
from net.device import cargo
from net.device.own_link import GUEST_END, HOST_END, WithQueue
from net.discovery.advert import Advert, Listing
from net.fairness.witness import Witness
from net.files.courier import Courier, Depot
from net.friendship import marks
from net.guest.guest import Guest
from net.host.host import Host
from net.invite import Invite
from net.keeping import MemoryShelf, Shelf
from net.link import TABLE_ID_BYTES, Address, Entropy, Key, LinkEvent, Links, Opened
from net.succession.election import Victory, Voter
from net.succession.journal import SealedJournal
from net.succession.leader import Leader
from net.succession.memory import Memory
from net.succession.messages import Status, Term, tag_of
from net.succession.opening import open_log
from net.succession.porch import Porch
from net.succession.replica import Replica
from net.succession.sealing import Unreadable
from net.succession.search import beacon
from net.succession.seeker import Seeker
from net.succession.survey import Survey
from net.table import news, requests
from net.table.plans import Visitor
from net.table.reasons import REFUSALS, Denial
from net.table.records import Forked, Record, Succeeded
from net.timing import earliest

NEVER = float("-inf")
_PASSING = frozenset(
    {"lost", "no_answer", "wrong_key", "too_slow", "shut_down", "offline", "not_host"}
)
"""The ends of a link after which a guest looks for its table again."""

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
        self._key, self._entropy, self._words = key, entropy, visitor.words
        self._thinker = visitor.thinker
        self._is_unattended = visitor.is_unattended or visitor.bot is not None
        self._tell, self._announce, self._browse = tell, announce, browse
        witness = Witness(key, shelf, tell, entropy, visitor.calendar)
        self.guest = Guest(self._links, key, visitor, self._hear, Random(entropy(16)), witness)
        self.memory = Memory(shelf, key, entropy)
        self._voter = Voter(self.memory, self._finds_silent, self._hang_up)
        self._porch = Porch(links, self.memory, self._voter)
        self._survey = Survey(links, self.memory)
        self._courier = Courier(links, depot, tell) if depot else None
        if self._courier:
            self._courier.see(visitor.kit)
        self.leader: Leader | None = None
        self._replica: Replica | None = None
        self._seeker: Seeker | None = None
        self._heard: float | None = None
        """When the host was last heard. None until this device is to have one."""
        self._leave: requests.Leave | None = None
        self._leave_by = NEVER
        self._advert: Advert | None = None
        self._advert_basis: object = None
        self._interruption: news.Reconnecting | news.Paused | None = None
        self.is_browsing = False

    @property
    def host(self) -> Host | None:
        return self.leader.host if self.leader else None

    def serve(self, first: Record, now: float) -> None:
        """Host a new table, and sit at it."""
        self._lead(self._found([first]), now)
        self.guest.use(GUEST_END, now)
        self._settle(now)

    def join(self, target: Listing | Invite | Address, now: float) -> None:
        if self.guest.is_closed:
            return
        connect, self._heard = self._links.connect, now
        if isinstance(target, Listing):
            advert = target.advert
            self.guest.use(connect(target.addresses, advert.key, now), now, advert.id)
        elif isinstance(target, Invite):
            call = connect(target.addresses, target.key, now)
            self.guest.use(call, now, target.table_id, target.secret)
        else:
            self.guest.use(connect([target], None, now), now)

    def resume(self, now: float) -> None:
        """Go back to the table on the shelf. Even its host first looks for a later one."""
        whereabouts = self.memory.whereabouts
        if whereabouts is None or (whereabouts.port is None and not self.memory.log.records):
            self.guest.close("damaged")
        self._heard = NEVER
        self._settle(now)

    def sight(self, listings: Sequence[Listing], now: float) -> None:
        """Take in what discovery has found."""
        if self._seeker:
            for listing in listings:
                self._seeker.search.sight(listing)
            self._settle(now)

    def request(self, request: requests.Request, now: float) -> None:
        if isinstance(request, requests.Leave):
            if self._leave is None:
                self._leave, self._leave_by = request, now + limits.LEAVE_SECONDS
        elif isinstance(request, requests.GoAlone):
            self._go_alone(request, now)
        elif isinstance(request, requests.PassHost):
            self._pass_host(request, now)
        elif isinstance(request, requests.KeepMods):
            self._fetch_bundles(request)
        elif not isinstance(request, requests.OpenPort):  # That is for whoever has the socket.
            if self._courier and isinstance(request, requests.Bring):
                self._courier.see(request.kit)
            self.guest.request(request, now)
        self._settle(now)

    def on_link(self, event: LinkEvent, now: float) -> None:
        self._route(event, now)
        self._settle(now)

    def tick(self, now: float) -> None:
        self.guest.tick(now)
        lobby = self.guest.lobby if self.guest.is_in and not (self.leader or self._seeker) else None
        is_surveying = lobby and lobby.via and lobby.stage == "lobby"
        self._survey.advance(self.guest.link if is_surveying else None, now)
        if self.leader:
            self.leader.host.tick(now)
        # Only here, after all that has arrived: this device may be the one that was asleep.
        elif self._finds_silent(now):
            self._seek(now)
        self._settle(now)

    def next_timer(self) -> float | None:
        if self.guest.is_closed:
            return None
        is_listening = self.memory.whereabouts and not (self.leader or self._seeker)
        heard = self._heard if is_listening else None
        return earliest(
            [
                self.guest.next_timer(),
                self._porch.next_timer(),
                self.leader.host.next_timer() if self.leader else None,
                self._seeker.next_step if self._seeker else None,
                None if heard is None else heard + self._silence_allowed,
            ]
        )

    # Links

    def _route(self, event: LinkEvent, now: float) -> None:
        if isinstance(event, link.FileReceived) and self._courier:
            cargo.receive(self._courier, self.guest, self.host, event, now)
        elif event.link == GUEST_END:
            self.guest.on_link(event, now)
        elif event.link == self.guest.link:
            self._from_host(event, now)
        elif self._seeker and self._seeker.search.owns(event.link):
            self._seeker.on_link(event, now)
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
        if isinstance(event, link.Closed) and event.reason in _PASSING and self.memory.whereabouts:
            self._hang_up()
            return
        if isinstance(event, link.Closed) and self._leave:
            self.guest.close("left")
            return
        self._heard = now
        self._stop_seeking(now)
        if self._replica and isinstance(event, link.Received) and tag_of(event.data):
            try:
                self._replica.hear(event.data, now)
            except wire.Nonsense:
                self.guest.close("bad_host")
            if handover := self._replica.handover:
                leaver = None if handover.stays else self._replica.host.key
                self._hang_up()
                if handover.key:
                    term = replace(self.memory.pledged, handovers=self.memory.pledged.handovers + 1)
                    self._take_over(Victory(term, handover.key), now, leaver)
            return
        self.guest.on_link(event, now)
        if isinstance(event, Opened):
            self._replica = Replica(self._links, self.memory, event, self.guest.witness.reveal)

    def _hang_up(self) -> None:
        self._replica = None
        self.guest.hang_up()

    def _finds_silent(self, now: float) -> bool:
        if self.leader or self.guest.is_closed or not self.memory.whereabouts:
            return False
        return self._heard is not None and now >= self._heard + self._silence_allowed

    @property
    def _silence_allowed(self) -> float:
        return limits.SERVED_SILENCE_SECONDS if self.guest.is_served else limits.SILENCE_SECONDS

    # Files

    def _hear(self, item: news.News) -> None:
        if self._courier:
            cargo.notice(self._courier, self.guest, item)
        self._tell(item)

    def _fetch_bundles(self, request: requests.KeepMods) -> None:
        if self._courier and cargo.offers_mods(self.guest):
            self._courier.fetch_bundles()
        else:
            self._tell(news.Refused("no_bundles", REFUSALS["no_bundles"], request))

    # Changes of role

    def _seek(self, now: float) -> Seeker:
        self._seeker = self._seeker or Seeker(self._links, self.memory, self._voter, now)
        return self._seeker

    def _stop_seeking(self, now: float) -> None:
        if self._seeker:
            self._seeker.search.close(now)
            self._seeker = None

    def _come_back(self, link_id: int, now: float) -> None:
        assert self.memory.whereabouts is not None
        company, own = self.memory.whereabouts.company, self.memory.contact(self._key)
        watch = not (own and own.seated)
        self.guest.come_back(link_id, now, company.table, company.secret, watch=watch)

    def _found(self, records: Sequence[Record]) -> SealedJournal:
        term = Term(self.memory.pledged.ballot + 1)
        self.memory.pledge(term)
        journal = SealedJournal(self.memory, term, b"", (), self._entropy)
        journal.found(records)
        return journal

    def _lead(self, journal: SealedJournal, now: float, leaver: Key | None = None) -> None:
        self._hang_up()
        self._stop_seeking(now)
        self.memory.retire(None)
        host = Host(
            self._links,
            journal,
            self._entropy,
            now,
            self._words,
            self._thinker,
            is_unattended=self._is_unattended,
        )
        self.leader = Leader(self._links, self.memory, journal, host, now)
        if leaver:
            host.see_off(leaver, now)
            self.leader.retired.add(leaver)
        self.leader.advance(now)
        self._links.open_queue(self._key)

    def _opened_log(self, key: bytes) -> list[Record] | None:
        try:
            return open_log(self.memory.log, key)
        except Unreadable as error:
            log.warning("The journal does not open: %s", error)
            self.guest.close("damaged")
            return None

    def _take_over(self, victory: Victory, now: float, leaver: Key | None = None) -> None:
        if records := self._opened_log(victory.key):
            self.memory.pledge(victory.term)
            self.memory.keep_key(victory.key)
            journal = SealedJournal(self.memory, victory.term, victory.key, records, self._entropy)
            journal.append(Record(records[-1].epoch + 1, Succeeded(self._key)))
            self._lead(journal, now, leaver)
            self._come_back(GUEST_END, now)

    def _go_alone(self, request: requests.GoAlone, now: float) -> None:
        paused, key = self._interruption, self.memory.key
        if not (isinstance(paused, news.Paused) and paused.can_go_alone and key):
            self._tell(news.Refused("not_paused", REFUSALS["not_paused"], request))
        elif not self.guest.is_closed and (records := self._opened_log(key)):
            self._step_down("not_host")
            self._porch.close("other_table")
            fork = Record(records[-1].epoch + 1, Forked(self._entropy(TABLE_ID_BYTES)))
            self._lead(self._found([*records, fork]), now)
            self._come_back(GUEST_END, now)

    def _pass_host(self, request: requests.PassHost, now: float) -> None:
        try:
            if self.leader is None:
                raise Denial("host_only")
            self.leader.pass_to(request.seat, now)
        except Denial as denial:
            self._tell(news.Refused(denial.code, REFUSALS[denial.code], request))
        else:
            self._step_down("not_host")
            self._heard = now

    def _step_down(self, reason: str) -> None:
        if self.leader:
            self.leader.host.close(reason)
            self._hang_up()
            self._links.queue.clear()
            self.leader, self._heard = None, NEVER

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
        elif self.guest.is_served:
            pass
        elif has_time and self.memory.trusts(self._key) and not self._finds_silent(now):
            # The host answers by hanging up. If it hands over instead, its heir must be told.
            if self._replica:
                self._replica.retire()
            return
        self.guest.close("left")

    # What follows from each event

    def _settle(self, now: float) -> None:
        if not (self.leader or self.guest.is_closed):
            self._look_for_host(now)
        if self.leader:
            self._serve(self.leader, now)
        if self._leave and not self.guest.is_closed:
            self._depart(self._leave, now)
        if self.guest.is_closed:
            self._step_down("host_left")
            self._stop_seeking(now)
            self._porch.close("not_host")
        else:
            self._porch.tell(self._status(now), now)
            self._tell_interruption(now)
            if self._courier:
                cargo.follow(self._courier, self.guest, self.host)
        self._advertise(now)

    def _look_for_host(self, now: float) -> None:
        if self.guest.link is None and self._heard is not None and self.memory.whereabouts:
            self._seek(now)
        if (seeker := self._seeker) is None:
            return
        if seeker.search.is_gone:
            self.guest.close("table_closed")
            return
        for caller in self._porch.canvassers:
            if self.memory.trusts(caller.key):
                seeker.search.learn(caller.key, [caller.address])
        found = seeker.advance(now, is_silent=self._finds_silent(now))
        if isinstance(found, Victory):
            self._take_over(found, now)
        elif found:
            self._hang_up()
            self._come_back(found.link, now)
            self._from_host(found, now)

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
            highest = max(highest, self._seek(now).highest_term(now))
        else:
            self._stop_seeking(now)
        if highest > leader.journal.term:
            self.memory.pledge(highest)
            self._step_down("not_host")

    def _status(self, now: float) -> Status:
        memory, is_silent = self.memory, self._finds_silent(now)
        host = memory.contact(self._replica.host.key) if self._replica and not is_silent else None
        may_vote = is_silent and bool(memory.log.records)
        return Status(memory.pledged, self.leader is not None, may_vote, memory.left_under, host)

    def _tell_interruption(self, now: float) -> None:
        memory, last = self.memory, self._interruption
        is_silent = self._seeker is not None and self._finds_silent(now)
        role = self.leader or (None if is_silent else self._replica)
        names = role.waiting_for if role else self._seeker.waiting_for(now) if self._seeker else ()
        state: news.Reconnecting | news.Paused | None = None
        if names:
            is_host = memory.whereabouts is not None and memory.whereabouts.host == self._key
            state = news.Paused(names, is_host and memory.key is not None)
        elif is_silent or (last and not self.guest.is_in):
            state = last or news.Reconnecting()
        if state != last:
            self._interruption = state
            self._tell(state or news.Resumed())

    def _advertise(self, now: float) -> None:
        search = self._seeker.search if self._seeker else None
        is_lost = search is not None and now >= search.since + limits.BROWSE_AFTER_SECONDS
        if is_lost != self.is_browsing:
            self.is_browsing = is_lost
            if self._browse:
                self._browse(is_lost)
        host = self.host
        basis = host and (host, host.lobby, host.ledger.epoch, host.round)
        if self._announce and (basis is None or basis != self._advert_basis):
            self._advert_basis = basis
            advert = replace(host.advert(self._key), people=marks(host.lobby)) if host else None
            if search and is_lost and not advert and self.memory.log.records:
                advert = beacon(search.table, self._key)
            if advert != self._advert:
                self._advert = advert
                self._announce(advert)
