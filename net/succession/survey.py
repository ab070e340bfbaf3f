"""A guest's measure of its way to each other guest, from which the lobby proposes a host."""

from dataclasses import dataclass

from net import limits, link, wire
from net.link import Key, LinkEvent, LinkId, Links
from net.succession import messages
from net.succession.memory import Memory
from net.succession.messages import Trip
from net.succession.proposal import trip_on


@dataclass(slots=True)
class _Probe:
    key: Key
    ends: float


class Survey:
    """Of each two guests, the one with the lower key canvasses the other for a moment."""

    def __init__(self, links: Links, memory: Memory) -> None:
        self._links, self._memory = links, memory
        self._probes: dict[LinkId, _Probe] = {}
        self._due: dict[Key, float] = {}
        self._trips: dict[Key, Trip] = {}

    def owns(self, link_id: LinkId) -> bool:
        return link_id in self._probes

    def on_link(self, event: LinkEvent, now: float) -> None:
        if isinstance(event, link.Opened) and (whereabouts := self._memory.whereabouts):
            self._links.send(event.link, wire.encode(messages.Canvass(whereabouts.company.table)))
            self._probes[event.link].ends = now + limits.PROBE_SECONDS
        elif isinstance(event, link.Closed):
            self._probes[event.link].ends = now

    def advance(self, host_link: LinkId | None, now: float) -> None:
        """Measure, and report on the link to the host. Without one, stop."""
        whereabouts, me = self._memory.whereabouts, self._memory.me
        if host_link is None or whereabouts is None or not self._memory.contact(me):
            for link_id in self._probes:
                self._links.close(link_id, "done")
            self._probes, self._due = {}, {}
            return
        others = {c.key: c for c in self._memory.contacts if me < c.key != whereabouts.host}
        if ended := [link_id for link_id, probe in self._probes.items() if now >= probe.ends]:
            for link_id in ended:
                self._finish(link_id, now)
            self._trips = {key: trip for key, trip in self._trips.items() if key in others}
            self._links.send(host_link, wire.encode(messages.Measured(tuple(self._trips.values()))))
        for key, contact in others.items():
            if now >= self._due.get(key, now):
                self._due[key] = float("inf")
                link_id = self._links.connect(contact.addresses, key, now)
                self._probes[link_id] = _Probe(key, now + limits.CONNECT_SECONDS)

    def _finish(self, link_id: LinkId, now: float) -> None:
        key = self._probes.pop(link_id).key
        self._trips.pop(key, None)
        if trip := trip_on(self._links, link_id, key):
            self._trips[key] = trip
        self._due[key] = now + (limits.SURVEY_SECONDS if trip else limits.REDIAL_SECONDS)
        self._links.close(link_id, "done")
