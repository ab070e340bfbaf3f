"""One device at one table: always a guest, and perhaps also its host."""

import os
from collections import deque
from collections.abc import Callable, Sequence
from random import Random

from net.discovery.advert import Advert, Listing
from net.fairness.witness import Witness
from net.invite import Invite
from net.keeping import MemoryShelf
from net.link import (
    Address,
    Closed,
    DatagramReceived,
    FileReceived,
    Key,
    LinkEvent,
    LinkId,
    Links,
    Opened,
    Received,
)
from net.table.clocks import earliest
from net.table.guest import Guest
from net.table.host import Host
from net.table.ledger import Entropy
from net.table.news import News
from net.table.plans import Visitor
from net.table.records import Journal
from net.table.requests import Request

HOST_END, GUEST_END = -1, -2
_OTHER_END = {HOST_END: GUEST_END, GUEST_END: HOST_END}
_NOWHERE = Address("0.0.0.0", 0)


class _WithQueue:
    """`Links`, and one more link: the queue between this device's guest and its own host."""

    def __init__(self, links: Links) -> None:
        self._links = links
        self.queue: deque[LinkEvent] = deque()

    @property
    def addresses(self) -> tuple[Address, ...]:
        return self._links.addresses

    def connect(self, addresses: Sequence[Address], key: Key | None, now: float) -> LinkId:
        return self._links.connect(addresses, key, now)

    def send(self, link: LinkId, data: bytes) -> None:
        if link in _OTHER_END:
            self.queue.append(Received(_OTHER_END[link], data))
        else:
            self._links.send(link, data)

    def send_file(self, link: LinkId, data: bytes) -> None:
        if link in _OTHER_END:
            self.queue.append(FileReceived(_OTHER_END[link], data))
        else:
            self._links.send_file(link, data)

    def send_datagram(self, link: LinkId, data: bytes) -> None:
        if link in _OTHER_END:
            self.queue.append(DatagramReceived(_OTHER_END[link], data))
        else:
            self._links.send_datagram(link, data)

    def close(self, link: LinkId, reason: str) -> None:
        if link in _OTHER_END:
            self.queue.append(Closed(_OTHER_END[link], reason))
        else:
            self._links.close(link, reason)

    def limit(self, link: LinkId, frame_bytes: int, file_bytes: int = 0) -> None:
        if link not in _OTHER_END:
            self._links.limit(link, frame_bytes, file_bytes)

    def address_of(self, link: LinkId) -> Address | None:
        return None if link in _OTHER_END else self._links.address_of(link)

    def round_trip(self, link: LinkId) -> float | None:
        return 0.0 if link in _OTHER_END else self._links.round_trip(link)


class Device:
    """The `Node` that a network thread or a simulation runs.

    `tell` gets the news, and `announce` each change of the advert: None once there is no table.
    """

    def __init__(
        self,
        links: Links,
        key: Key,
        visitor: Visitor,
        tell: Callable[[News], None],
        announce: Callable[[Advert | None], None] | None = None,
        entropy: Entropy = os.urandom,
    ) -> None:
        self._links = _WithQueue(links)
        self._key, self._announce, self._entropy = key, announce, entropy
        witness = Witness(key, MemoryShelf(), tell, entropy, visitor.calendar)
        self._words = visitor.words
        self.guest = Guest(self._links, key, visitor, tell, Random(entropy(16)), witness)
        self.host: Host | None = None
        self._advert: Advert | None = None

    def serve(self, journal: Journal, now: float) -> None:
        """Host the table in this journal, and sit at it."""
        self.host = Host(self._links, journal, self._entropy, now, self._words)
        self.guest.use(GUEST_END, now)
        self._links.queue.append(Opened(HOST_END, self._key, _NOWHERE, inbound=True))
        self._links.queue.append(Opened(GUEST_END, self._key, _NOWHERE, inbound=False))
        self._settle(now)

    def join(self, target: Listing | Invite | Address, now: float) -> None:
        if self.guest.is_closed:
            return
        connect = self._links.connect
        if isinstance(target, Listing):
            advert = target.advert
            self.guest.use(connect(target.addresses, advert.key, now), now, advert.id)
        elif isinstance(target, Invite):
            call = connect(target.addresses, target.key, now)
            self.guest.use(call, now, target.table_id, target.secret)
        else:
            self.guest.use(connect([target], None, now), now)

    def request(self, request: Request, now: float) -> None:
        self.guest.request(request, now)
        self._settle(now)

    def on_link(self, event: LinkEvent, now: float) -> None:
        self._route(event, now)
        self._settle(now)

    def tick(self, now: float) -> None:
        self.guest.tick(now)
        if self.host:
            self.host.tick(now)
        self._settle(now)

    def next_timer(self) -> float | None:
        return earliest([self.guest.next_timer(), self.host.next_timer() if self.host else None])

    def _route(self, event: LinkEvent, now: float) -> None:
        if event.link in (self.guest.link, GUEST_END):
            self.guest.on_link(event, now)
        elif self.host:
            self.host.on_link(event, now)
        elif isinstance(event, Opened):
            self._links.close(event.link, "other_table")

    def _settle(self, now: float) -> None:
        while self._links.queue and not self.guest.is_closed:
            self._route(self._links.queue.popleft(), now)
        if self.host and self.guest.witness.awaits_records:
            self.guest.witness.reveal(self.host.ledger.journal.records, now)
        if self.host and self.guest.is_closed:
            self.host.close()
            self.host = None
        if self._announce:
            advert = self.host.advert(self._key) if self.host else None
            if advert != self._advert:
                self._advert = advert
                self._announce(advert)
