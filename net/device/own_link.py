"""The link between a host and its own player, which is a queue."""

from collections import deque
from collections.abc import Sequence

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

HOST_END, GUEST_END = -1, -2
_OTHER_END = {HOST_END: GUEST_END, GUEST_END: HOST_END}
_NOWHERE = Address("0.0.0.0", 0)


class WithQueue:
    """`Links`, and one more link: the queue between this device's guest and its own host."""

    def __init__(self, links: Links) -> None:
        self._links = links
        self.queue: deque[LinkEvent] = deque()

    def open_queue(self, key: Key) -> None:
        """Open both ends afresh, for a new host."""
        self.queue.clear()
        self.queue.append(Opened(HOST_END, key, _NOWHERE, inbound=True))
        self.queue.append(Opened(GUEST_END, key, _NOWHERE, inbound=False))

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

    def heard_at(self, link: LinkId) -> float | None:
        return None if link in _OTHER_END else self._links.heard_at(link)
