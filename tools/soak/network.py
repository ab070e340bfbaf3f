"""`Links` in memory, on a virtual clock. One seed reproduces every loss and delay."""

import heapq
import itertools
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import inf
from random import Random
from typing import NamedTuple, TypeAlias

from net import limits
from net.link import (
    Address,
    Closed,
    DatagramReceived,
    FileReceived,
    Key,
    LinkEvent,
    LinkId,
    Node,
    Opened,
    Received,
)

RETRY_SECONDS = 0.1

Action: TypeAlias = Callable[[], object]
Reliable: TypeAlias = type[Received] | type[FileReceived]


class Sent(NamedTuple):
    """What the tap saw. `kind` is the event that it arrives as."""

    at: float
    sender: "Station"
    receiver: "Station"
    kind: type
    data: bytes


@dataclass(eq=False)
class End:
    station: "Station"
    link: int
    frame_bytes: int
    file_bytes: int
    peer: "End" = field(init=False, repr=False)
    is_open: bool = False
    outgoing: deque[tuple[float, Action]] = field(default_factory=deque)
    """Reliable things on their way to the peer, as functions that deliver them."""
    silent_since: float | None = None


class Network:
    """Frames are retried until they arrive, in order. Datagrams get lost, late or doubled."""

    def __init__(
        self,
        seed: int = 0,
        *,
        loss: float = 0.0,
        delay: tuple[float, float] = (0.001, 0.003),
        duplicates: float = 0.0,
    ) -> None:
        self.random = Random(seed)
        self.loss, self.delay, self.duplicates = loss, delay, duplicates
        self.now = 0.0
        self.stations: list[Station] = []
        self.tap: list[Sent] = []
        self.cuts: set[tuple[Station, Station]] = set()
        self.after_step: Callable[[Station], None] = lambda station: None
        """Hears of each station whose node has just had an event or a tick."""
        self._agenda: list[tuple[float, int, Action]] = []
        self._timers: dict[Station, float] = {}
        self._order = itertools.count()

    def station(self, key: Key | None = None, address: Address | None = None) -> "Station":
        """A new device's `Links`, at a new address or a dead one's. Give it its `node`."""
        address = address or Address(f"10.0.0.{len(self.stations) + 1}", limits.DEFAULT_PORT)
        self.stations.append(Station(self, key or self.random.randbytes(32), address))
        return self.stations[-1]

    def cut(self, sender: "Station", receiver: "Station") -> None:
        """Nothing passes this one way until `heal`."""
        self.cuts.add((sender, receiver))

    def heal(self) -> None:
        self.cuts.clear()

    def run(self, seconds: float) -> None:
        end = self.now + seconds
        self._read_timers()
        while self._step(end):
            pass
        self.now = end

    def run_until(self, condition: Action, seconds: float = 3600) -> None:
        end = self.now + seconds
        while not condition():
            self._read_timers()
            assert self._step(end), f"still waiting after {seconds} s"

    def later(self, seconds: float, action: Action) -> None:
        """Do anything at all, to any node."""
        self.schedule(seconds, action)
        self.schedule(seconds, self._read_timers)

    def schedule(self, seconds: float, action: Action) -> None:
        """Do something that tells `stepped` of each node that it touches."""
        heapq.heappush(self._agenda, (self.now + seconds, next(self._order), action))

    def stepped(self, station: "Station") -> None:
        self._timers[station] = station.next_timer()
        self.after_step(station)

    def latency(self) -> float:
        return self.random.uniform(*self.delay)

    def reaches(self, sender: "Station", receiver: "Station") -> bool:
        return sender.is_alive and receiver.is_alive and (sender, receiver) not in self.cuts

    def passes(self, sender: "Station", receiver: "Station") -> bool:
        return self.reaches(sender, receiver) and self.random.random() >= self.loss

    def _read_timers(self) -> None:
        self._timers = {s: s.next_timer() for s in self.stations if s.is_alive}

    def _step(self, end: float) -> bool:
        station = min(self._timers, key=self._timers.__getitem__, default=None)
        at = self._timers[station] if station else inf
        if self._agenda and self._agenda[0][0] <= max(at, self.now):
            if self._agenda[0][0] > end:
                return False
            at, _, action = heapq.heappop(self._agenda)
            self.now = max(self.now, at)
            action()
        elif station and station.node and at <= end:
            # A tick takes a moment, so a node that is always due cannot stop the clock.
            self.now = max(self.now + 1e-4, at)
            if station.is_alive:
                station.node.tick(self.now)
            self.stepped(station)
        else:
            return False
        return self.now <= end


class Station:
    """One device's `Links`."""

    def __init__(self, network: Network, key: Key, address: Address) -> None:
        self.network, self.key, self.address = network, key, address
        self.addresses = (address,)
        self.node: Node | None = None
        self.is_alive = True
        self._ends: dict[LinkId, End] = {}
        self._ids = itertools.count(1)

    def kill(self) -> None:
        """Stop without a goodbye. Peers notice only the silence."""
        self.is_alive = False

    def next_timer(self) -> float:
        at = self.node.next_timer() if self.node and self.is_alive else None
        return inf if at is None else at

    def connect(self, addresses: Sequence[Address], key: Key | None, now: float) -> LinkId:
        end = self._end(limits.MAX_VIEW_BYTES, limits.MAX_FILE_BYTES)
        self.network.schedule(self.network.latency(), lambda: self._call(end, addresses, key, now))
        return end.link

    def send(self, link: LinkId, data: bytes) -> None:
        self._send_reliably(link, Received, data)

    def send_file(self, link: LinkId, data: bytes) -> None:
        self._send_reliably(link, FileReceived, data)

    def send_datagram(self, link: LinkId, data: bytes) -> None:
        network = self.network
        assert len(data) <= limits.MAX_DATAGRAM_BYTES
        if end := self._open_end(link):
            peer = end.peer
            network.tap.append(Sent(network.now, self, peer.station, DatagramReceived, data))
            for _ in range(1 + (network.random.random() < network.duplicates)):
                if network.passes(self, peer.station):
                    event = DatagramReceived(peer.link, data)
                    network.schedule(network.latency(), partial(peer.station._hand, peer, event))

    def close(self, link: LinkId, reason: str) -> None:
        if (end := self._ends.pop(link, None)) and end.is_open:
            end.is_open = False
            self._queue(end, lambda: end.peer.station._end_with(end.peer, reason))

    def limit(self, link: LinkId, frame_bytes: int, file_bytes: int = 0) -> None:
        if end := self._open_end(link):
            end.frame_bytes, end.file_bytes = frame_bytes, file_bytes

    def address_of(self, link: LinkId) -> Address | None:
        return end.peer.station.address if (end := self._open_end(link)) else None

    def round_trip(self, link: LinkId) -> float | None:
        return sum(self.network.delay) if self._open_end(link) else None

    def heard_at(self, link: LinkId) -> float | None:
        return None

    def _end(self, frame_bytes: int, file_bytes: int) -> End:
        end = End(self, next(self._ids), frame_bytes, file_bytes)
        self._ends[end.link] = end
        return end

    def _open_end(self, link: LinkId) -> End | None:
        end = self._ends.get(link)
        return end if end and end.is_open else None

    def _call(self, end: End, addresses: Sequence[Address], key: Key | None, since: float) -> None:
        network = self.network
        if end.link not in self._ends:
            return
        there = (other for other in network.stations if other.address in addresses)
        called = next((other for other in there if other.is_alive), None)
        if not (called and network.passes(self, called) and network.passes(called, self)):
            if network.now - since >= limits.CONNECT_SECONDS:
                self._end_with(end, "no_answer")
            else:
                network.schedule(RETRY_SECONDS, lambda: self._call(end, addresses, key, since))
        elif key not in (None, called.key):
            self._end_with(end, "wrong_key")
        else:
            far = called._end(limits.MAX_HELLO_BYTES, 0)
            end.peer, far.peer, end.is_open, far.is_open = far, end, True, True
            called._hand(far, Opened(far.link, self.key, self.address, inbound=True))
            self._hand(end, Opened(end.link, called.key, called.address, inbound=False))
            self._keep_alive(end)
            called._keep_alive(far)

    def _keep_alive(self, end: End) -> None:
        network = self.network
        if not end.is_open:
            return
        if network.reaches(end.peer.station, self) and end.peer.is_open:
            end.silent_since = None
        elif end.silent_since is None:
            end.silent_since = network.now
        elif network.now - end.silent_since >= limits.IDLE_SECONDS:
            self._end_with(end, "lost")
        network.schedule(limits.KEEP_ALIVE_SECONDS, lambda: self._keep_alive(end))

    def _send_reliably(self, link: LinkId, kind: Reliable, data: bytes) -> None:
        if end := self._open_end(link):
            self.network.tap.append(Sent(self.network.now, self, end.peer.station, kind, data))
            self._queue(end, lambda: end.peer.station._receive(end.peer, kind, data))

    def _queue(self, end: End, deliver: Action) -> None:
        end.outgoing.append((self.network.now + self.network.latency(), deliver))
        if len(end.outgoing) == 1:
            self._carry_later(end)

    def _carry_later(self, end: End, wait: float = 0.0) -> None:
        wait = max(wait, end.outgoing[0][0] - self.network.now)
        self.network.schedule(wait, lambda: self._carry(end))

    def _carry(self, end: End) -> None:
        if not (end.peer.is_open and self.is_alive and end.peer.station.is_alive):
            return
        if not self.network.passes(self, end.peer.station):
            self._carry_later(end, RETRY_SECONDS)
            return
        end.outgoing[0][1]()
        end.outgoing.popleft()
        if end.outgoing:
            self._carry_later(end)

    def _receive(self, end: End, kind: Reliable, data: bytes) -> None:
        if len(data) <= (end.frame_bytes if kind is Received else end.file_bytes):
            self._hand(end, kind(end.link, data))
        else:
            self._hand(end, Closed(end.link, "too_large"))
            self.close(end.link, "too_large")

    def _end_with(self, end: End, reason: str) -> None:
        if self._ends.pop(end.link, None) and self.is_alive:
            end.is_open = False
            self._tell(Closed(end.link, reason))

    def _hand(self, end: End, event: LinkEvent) -> None:
        if end.is_open and self.is_alive:
            self._tell(event)

    def _tell(self, event: LinkEvent) -> None:
        assert self.node is not None
        self.node.on_link(event, self.network.now)
        self.network.stepped(self)
