"""Keeps a device's guest tied to whoever hosts: it notices silence, and then looks for a host."""

from typing import NamedTuple

from msgspec.structs import replace

from net import limits, link, wire
from net.discovery.advert import Listing
from net.guest.guest import Guest
from net.invite import Invite
from net.link import Address, Key, LinkEvent, LinkId, Links, Opened
from net.succession.election import Victory, Voter
from net.succession.memory import Memory
from net.succession.messages import Status, is_of_succession
from net.succession.replica import Replica
from net.succession.seeker import Seeker

NEVER = float("-inf")
_PASSING = frozenset(
    {"lost", "no_answer", "wrong_key", "too_slow", "shut_down", "offline", "not_host"}
)
"""The ends of a link after which a guest looks for its table again."""


class Inheritance(NamedTuple):
    """This device is to host. A `leaver` handed the table over, and has gone."""

    victory: Victory
    leaver: Key | None = None


class Tether:
    def __init__(self, links: Links, memory: Memory, guest: Guest) -> None:
        self._links, self._memory, self._guest = links, memory, guest
        self.voter = Voter(memory, self.finds_silent, self.hang_up)
        self.replica: Replica | None = None
        self.seeker: Seeker | None = None
        self.heard: float | None = None
        """When the host was last heard. None while no other device is to be this one's host."""

    def join(self, target: Listing | Invite | Address, now: float) -> None:
        guest, connect, self.heard = self._guest, self._links.connect, now
        if isinstance(target, Listing):
            guest.use(connect(target.addresses, target.advert.key, now), now, target.advert.id)
        elif isinstance(target, Invite):
            call = connect(target.addresses, target.key, now)
            guest.use(call, now, target.table_id, target.secret)
        else:
            guest.use(connect([target], None, now), now)

    def come_back(self, link_id: LinkId, now: float) -> None:
        memory = self._memory
        assert memory.whereabouts is not None
        company, own = memory.whereabouts.company, memory.contact(memory.me)
        watch = not (own and own.seated)
        self._guest.come_back(link_id, now, company.table, company.secret, watch=watch)

    def hang_up(self) -> None:
        self.replica = None
        self._guest.hang_up()

    def is_passing(self, closed: link.Closed) -> bool:
        return closed.reason in _PASSING and self._memory.whereabouts is not None

    def on_link(self, event: LinkEvent, now: float) -> Inheritance | None:
        """Take an event of the link to the host."""
        if isinstance(event, link.Closed) and self.is_passing(event):
            self.hang_up()
            return None
        self.heard = now
        self.stop_seeking(now)
        if self.replica and isinstance(event, link.Received) and is_of_succession(event.data):
            return self._replicate(self.replica, event.data, now)
        self._guest.on_link(event, now)
        if isinstance(event, Opened):
            self.replica = Replica(self._links, self._memory, event, self._guest.witness.reveal)
        return None

    @property
    def silent_at(self) -> float | None:
        """When the host counts as lost, unless it is heard before."""
        if self.heard is None or self._guest.is_closed or not self._memory.whereabouts:
            return None
        is_served = self._guest.is_served
        return self.heard + (limits.SERVED_SILENCE_SECONDS if is_served else limits.SILENCE_SECONDS)

    def finds_silent(self, now: float) -> bool:
        return (at := self.silent_at) is not None and now >= at

    def next_timer(self) -> float | None:
        return self.seeker.next_step if self.seeker else self.silent_at

    def seek(self, now: float) -> Seeker:
        self.seeker = self.seeker or Seeker(self._links, self._memory, self.voter, now)
        return self.seeker

    def stop_seeking(self, now: float) -> None:
        if self.seeker:
            self.seeker.search.close(now)
            self.seeker = None

    def look(self, canvassers: list[Opened], now: float) -> Inheritance | None:
        """Go on with any search. Players who canvass this device show it where they are."""
        if self._guest.link is None and self.silent_at is not None:
            self.seek(now)
        if (seeker := self.seeker) is None:
            return None
        if seeker.search.is_gone:
            self._guest.close("table_closed")
            return None
        for caller in canvassers:
            if self._memory.trusts(caller.key):
                seeker.search.learn(caller.key, [caller.address])
        found = seeker.advance(now, is_silent=self.finds_silent(now))
        if isinstance(found, Victory):
            return Inheritance(found)
        if found:
            self.hang_up()
            self.come_back(found.link, now)
            self.on_link(found, now)
        return None

    def status(self, now: float) -> Status:
        """What a device that does not host tells those who canvass it."""
        memory, is_silent = self._memory, self.finds_silent(now)
        host = memory.contact(self.replica.host.key) if self.replica and not is_silent else None
        may_vote = is_silent and bool(memory.log.records)
        return Status(memory.pledged, False, may_vote, memory.left_under, host)

    def is_lost(self, now: float) -> bool:
        return self.seeker is not None and self.finds_silent(now)

    def waiting_for(self, now: float) -> tuple[str, ...]:
        """Who is missing, by the host's word for as long as it is heard."""
        if self.replica and not self.is_lost(now):
            return self.replica.waiting_for
        return self.seeker.waiting_for(now) if self.seeker else ()

    def _replicate(self, replica: Replica, data: bytes, now: float) -> Inheritance | None:
        try:
            replica.hear(data, now)
        except wire.Nonsense:
            self._guest.close("bad_host")
        if (handover := replica.handover) is None:
            return None
        self.hang_up()
        if handover.key is None:
            return None
        term = replace(self._memory.pledged, handovers=self._memory.pledged.handovers + 1)
        leaver = None if handover.stays else replica.host.key
        return Inheritance(Victory(term, handover.key), leaver)
