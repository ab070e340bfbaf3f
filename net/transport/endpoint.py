"""All of one device's QUIC connections, as `Links`. Packets and time are passed in."""

import ipaddress
import itertools
from collections import deque
from collections.abc import Callable, Sequence
from functools import lru_cache

from net import limits
from net.invite import is_callable
from net.link import Address, Closed, CloseReason, Key, LinkEvent, LinkId
from net.transport.circuits import Circuits
from net.transport.frames import Kind
from net.transport.identity import Identity
from net.transport.peer import Answered, Peer, Stage
from net.transport.quic import Connection, Credentials, destination


class Endpoint:
    """Client and server at once, sorted by connection id.

    Its driver repeats: `receive` each packet, `handle_timers`, take every `next_event`, send
    what `flush` gives, and wait for a packet or for `next_timer`.
    """

    def __init__(
        self,
        identity: Identity,
        addresses: Callable[[], tuple[Address, ...]],
        most_links: int | None = None,
    ) -> None:
        self._identity, self._most_links = identity, most_links or limits.MAX_LINKS
        self._credentials = Credentials(identity)
        self._addresses = addresses
        self._link_ids = itertools.count(1)
        self._accepting = True
        # A link has one peer, except while a call is trying several addresses.
        self._links: dict[LinkId, list[Peer]] = {}
        self._peers: dict[Peer, set[bytes]] = {}
        self._routes: dict[bytes, Peer] = {}
        # Dictionaries as ordered sets, so that a run can be repeated.
        self._unread: dict[Peer, None] = {}
        self._unflushed: dict[Peer, None] = {}
        self._failed_calls: deque[Closed] = deque()
        self._held_calls: dict[LinkId, Key] = {}
        self._plain: list[tuple[bytes, Address]] = []
        self.circuits = Circuits()
        self.on_call: Callable[[LinkId, Key, float], bool] | None = None
        """Told of each call. If it says True, the call is held open for `widen` until `release`."""
        self.on_plain: Callable[[bytes, Address, float], None] | None = None
        """Given each packet that starts with a zero byte, and so is not QUIC."""

    # Links

    @property
    def addresses(self) -> tuple[Address, ...]:
        return self._addresses()

    def connect(self, addresses: Sequence[Address], key: Key | None, now: float) -> LinkId:
        link = next(self._link_ids)
        usable = [address for address in dict.fromkeys(addresses) if _is_callable(address)]
        for address in usable[: limits.MAX_ADDRESSES]:
            self._dial(link, address, key, now)
        if key and self.on_call and self.on_call(link, key, now):
            self._held_calls[link] = key
        elif not usable:
            self._failed_calls.append(Closed(link, CloseReason.NO_ANSWER))
        return link

    def send(self, link: LinkId, data: bytes) -> None:
        self._send(link, Kind.MESSAGE, data)

    def send_file(self, link: LinkId, data: bytes) -> None:
        self._send(link, Kind.FILE, data)

    def send_datagram(self, link: LinkId, data: bytes) -> None:
        if len(data) > limits.MAX_DATAGRAM_BYTES:
            raise ValueError(f"a datagram holds {limits.MAX_DATAGRAM_BYTES} bytes at most")
        if peer := self._open_peer(link):
            peer.quic.send_datagram_frame(data)
            self._unflushed[peer] = None

    def close(self, link: LinkId, reason: str) -> None:
        self._failed_calls = deque(event for event in self._failed_calls if event.link != link)
        self._held_calls.pop(link, None)
        for peer in self._links.pop(link, ()):
            peer.leave(reason)
            self._unflushed[peer] = None

    def limit(self, link: LinkId, frame_bytes: int, file_bytes: int = 0) -> None:
        for peer in self._links.get(link, ()):
            peer.frame_limit, peer.file_limit = frame_bytes, file_bytes

    def address_of(self, link: LinkId) -> Address | None:
        peer = self._open_peer(link)
        return peer.address if peer else None

    def round_trip(self, link: LinkId) -> float | None:
        peer = self._open_peer(link)
        return peer.quic.round_trip if peer else None

    # Finding a way through routers

    def is_held(self, link: LinkId) -> bool:
        """False once the call is answered, closed or released."""
        return link in self._held_calls

    def has_echo(self, link: LinkId) -> bool:
        """Whether anything has come back from an address that a call is still trying."""
        return any(peer.quic.has_begun for peer in self._links.get(link, ()))

    def widen(self, link: LinkId, address: Address, now: float) -> None:
        """Let a held call try one more address, which may be a circuit's."""
        is_new = all(peer.first_address != address for peer in self._links.get(link, ()))
        if self.is_held(link) and is_new and (address.is_relayed or _is_callable(address)):
            self._dial(link, address, self._held_calls[link], now)

    def release(self, link: LinkId) -> None:
        """No more addresses will come."""
        if self._held_calls.pop(link, None) and link not in self._links:
            self._failed_calls.append(Closed(link, CloseReason.NO_ANSWER))

    def send_plain(self, packet: bytes, address: Address) -> None:
        """Send a packet outside any connection."""
        if _is_callable(address):
            self._plain.append((packet, address))

    def heard_at(self, link: LinkId) -> float | None:
        peer = self._open_peer(link)
        return peer.heard_at if peer else None

    # Driving

    def receive(self, packet: bytes, source: Address, now: float) -> None:
        """Take any packet at all. One that belongs to no connection and starts none is ignored."""
        if packet[:1] == b"\0" and self.on_plain:
            self.on_plain(packet, source, now)
            return
        packet, source = self.circuits.arriving(packet, source)
        if (found := destination(packet)) is None:
            return
        connection_id, is_first = found
        if peer := self._routes.get(connection_id):
            peer.receive(packet, source, now)
            self._touch(peer)
        elif is_first and self._has_room_for(source):
            quic = Connection(source, self._credentials, connection_id)
            peer = Peer(next(self._link_ids), quic, self._identity, source, now)
            peer.receive(packet, source, now)
            if quic.has_begun:
                peer.connection_ids.add(connection_id)
                self._adopt(peer)

    def handle_timers(self, now: float) -> None:
        for peer in self._peers:
            if peer.timer is not None and peer.timer <= now:
                peer.handle_timer(now)
                self._touch(peer)

    def next_event(self) -> LinkEvent | None:
        if self._failed_calls:
            return self._failed_calls.popleft()
        while self._unread:
            peer = next(iter(self._unread))
            event = peer.next_event()
            if event is None:
                del self._unread[peer]
                self._route(peer)
            elif reported := self._sift(peer, event):
                return reported
        return None

    def flush(self, now: float) -> list[tuple[bytes, Address]]:
        """Everything to send now. What was queued for one peer shares its packets."""
        packets, self._plain = self._plain, []
        peers, self._unflushed = self._unflushed, {}
        for peer in peers:
            packets += peer.flush(now)
            if peer.has_events:
                self._unread[peer] = None
            if peer.stage is Stage.ENDED:
                for connection_id in self._peers.pop(peer, ()):
                    self._routes.pop(connection_id, None)
            else:
                # Writing packets is what issues new connection ids.
                self._unread[peer] = None
        return self.circuits.leaving(packets)

    def next_timer(self) -> float | None:
        """When to be driven again if no packet comes: perhaps a time already past."""
        is_due = self._failed_calls or self._unflushed or self._plain
        if is_due or any(peer.has_events for peer in self._unread):
            return 0.0
        return min((peer.timer for peer in self._peers if peer.timer is not None), default=None)

    def shut_down(self) -> None:
        """Close every link and accept no more. Keep driving until `is_idle`."""
        self._accepting = False
        for link in list(self._links):
            self.close(link, CloseReason.SHUT_DOWN)

    @property
    def is_idle(self) -> bool:
        return not self._peers

    def _send(self, link: LinkId, kind: Kind, data: bytes) -> None:
        if peer := self._open_peer(link):
            peer.send(kind, data)
            self._unflushed[peer] = None

    def _dial(self, link: LinkId, address: Address, key: Key | None, now: float) -> None:
        peer = Peer(link, Connection(address), self._identity, address, now, key)
        peer.quic.connect(address, now)
        self._adopt(peer)

    def _open_peer(self, link: LinkId) -> Peer | None:
        peers = self._links.get(link)
        return peers[0] if peers and peers[0].stage is Stage.OPEN else None

    def _has_room_for(self, source: Address) -> bool:
        half_open = [p.first_address.host for p in self._peers if p.inbound and not p.was_opened]
        return (
            self._accepting
            and len(self._peers) < self._most_links
            and len(half_open) < limits.MAX_HALF_OPEN
            and half_open.count(source.host) < limits.MAX_HALF_OPEN_PER_HOST
        )

    def _adopt(self, peer: Peer) -> None:
        self._links.setdefault(peer.link, []).append(peer)
        self._peers[peer] = set()
        self._route(peer)
        self._touch(peer)

    def _touch(self, peer: Peer) -> None:
        self._unread[peer] = self._unflushed[peer] = None

    def _route(self, peer: Peer) -> None:
        routed = self._peers.get(peer)
        if routed is not None and routed != peer.connection_ids:
            for connection_id in routed - peer.connection_ids:
                self._routes.pop(connection_id, None)
            self._routes.update(dict.fromkeys(peer.connection_ids, peer))
            self._peers[peer] = set(peer.connection_ids)

    def _sift(self, peer: Peer, event: LinkEvent | Answered) -> LinkEvent | None:
        """Settle a race between addresses, and keep back what the node need not hear."""
        rivals = self._links.get(peer.link, [])
        if peer not in rivals:
            return None
        self._unflushed[peer] = None
        if isinstance(event, Answered):
            rivals.remove(peer)
            self.close(peer.link, "another address answered")
            self._links[peer.link] = [peer]
            return None
        if isinstance(event, Closed):
            rivals.remove(peer)
            if rivals:
                return None
            del self._links[peer.link]
            if self.is_held(peer.link) or (peer.inbound and not peer.was_opened):
                return None
        return event


@lru_cache(maxsize=1024)
def _is_callable(address: Address) -> bool:
    """Addresses come from other devices too, so any of them may be nonsense."""
    try:
        ip = ipaddress.IPv4Address(address.host)
    except ValueError:
        return False
    return is_callable(ip) and 0 < address.port < 2**16
