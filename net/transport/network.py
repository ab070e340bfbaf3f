"""The network thread: it gives a `Node` its links, its time, and the other threads' calls.

network = Network.open(identity)        # or Network.offline(), for a solo game
table = SomeNode(network.links)
network.start(table, on_error=report)
network.call(lambda now: table.do_something(now))
network.stop()
"""

import itertools
import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Self

from net import limits
from net.link import Address, Closed, CloseReason, Key, LinkEvent, LinkId, Links, Node, TableId
from net.stopwatch import Stopwatch
from net.transport import ping
from net.transport.interfaces import own_hosts
from net.transport.sockets import Port

if TYPE_CHECKING:
    from net.transport.endpoint import Endpoint
    from net.transport.identity import Identity

ADDRESSES_KEPT_SECONDS = 2.0
LONGEST_WAIT_SECONDS = 60.0

log = logging.getLogger(__name__)


class Network:
    """Runs one node. `now` is `time.monotonic()`, less any time spent on `hold`.

    Once started, the node and `links` belong to the network thread; other threads use `call`.
    """

    def __init__(self, carrier: "_Online | _Offline") -> None:
        self._carrier = carrier
        self._calls: deque[Callable[[float], object]] = deque()
        self._thread: threading.Thread | None = None
        self._stopping = False
        self._clock = Stopwatch()
        self.failure: Exception | None = None

    @classmethod
    def open(
        cls, identity: "Identity", port: int | None = None, most_links: int | None = None
    ) -> Self:
        """Listen on exactly `port` (0: any), or else on 7878 or the next that is free.

        Raises `NetworkError`.
        """
        usual = range(limits.DEFAULT_PORT, limits.DEFAULT_PORT + limits.PORTS_TRIED)
        return cls(_Online(identity, usual if port is None else [port], most_links))

    @classmethod
    def offline(cls) -> Self:
        """The same thread with no socket at all. Every `connect` fails."""
        return cls(_Offline())

    @property
    def links(self) -> Links:
        return self._carrier.links

    @property
    def endpoint(self) -> "Endpoint | None":
        """The links with all that a real port adds to them."""
        return self._carrier.links if isinstance(self._carrier, _Online) else None

    @property
    def port(self) -> int | None:
        return self._carrier.number

    def now(self) -> float:
        return self._clock.now()

    def answer_pings(self, *tables: TableId | None) -> None:
        """Tell browsers that these tables are here, and no other. From any thread."""
        self._carrier.tables = frozenset(filter(None, tables))

    def start(self, node: Node, on_error: Callable[[Exception], object] | None = None) -> None:
        """Start the thread.

        If the node or a call raises, the node can no longer be trusted: the error is kept in
        `failure` and given to `on_error` (or logged), and the network stops.
        """
        self._thread = threading.Thread(
            target=self._run, args=(node, on_error), name="network", daemon=True
        )
        self._thread.start()

    def call(self, function: Callable[[float], object]) -> None:
        """Run `function(now)` on the network thread at once, after any earlier calls."""
        self._calls.append(function)
        self._carrier.wake()

    def hold(self, held: bool) -> None:
        """Stop the node's time, or let it go on. With a port it cannot be stopped."""
        if self.port is None:
            self.call(lambda _now: self._clock.hold(held))

    def stop(self) -> None:
        """Finish the calls made so far, deliver what is queued, and free the port.

        Other threads wait for that, at most `LINGER_SECONDS` if a peer has stopped answering.
        """
        if self._thread is None:
            self._carrier.close()
            return
        self.call(self._begin_stopping)
        if self._thread is not threading.current_thread():
            self._thread.join()

    def _begin_stopping(self, _now: float) -> None:
        self._stopping = True

    def _run(self, node: Node, on_error: Callable[[Exception], object] | None) -> None:
        try:
            while not self._stopping:
                self._turn(node)
        except Exception as error:
            self.failure = error
            if on_error is None:
                log.exception("the table stopped")
            else:
                on_error(error)
        finally:
            self._carrier.close()

    def _turn(self, node: Node) -> None:
        clock = self._clock
        self._carrier.exchange(0.0 if self._calls else clock.when(node.next_timer()))
        while event := self._carrier.next_event():
            node.on_link(event, clock.now())
        for _ in range(len(self._calls)):
            self._calls.popleft()(clock.now())
        if not clock.is_held:
            node.tick(clock.now())


def _seconds_until(*timers: float | None) -> float:
    now = time.monotonic()
    waits = [timer - now for timer in timers if timer is not None]
    return max(0.0, min([LONGEST_WAIT_SECONDS, *waits]))


class _Online:
    """A QUIC endpoint on a real port."""

    def __init__(self, identity: "Identity", ports: Sequence[int], most_links: int | None) -> None:
        # aioquic is slow to import, and solo play never needs it.
        from net.transport.endpoint import Endpoint

        self._port = Port(ports)
        self._addresses: tuple[Address, ...] = ()
        self._addresses_expire = 0.0
        self.number = self._port.number
        self.tables: frozenset[TableId] = frozenset()
        self.links: Endpoint = Endpoint(identity, self._own_addresses, most_links)

    def exchange(self, until: float | None) -> None:
        """Send what is queued, then wait for packets, a timer or `wake`."""
        self._flush()
        packets = self._port.wait(_seconds_until(until, self.links.next_timer()))
        now, tables = time.monotonic(), self.tables
        for packet, source in packets:
            if (table := ping.table_in(packet)) in tables and (pong := ping.answer(packet, table)):
                self._port.send(pong, source)
            else:
                self.links.receive(packet, source, now)
        self.links.handle_timers(now)

    def next_event(self) -> LinkEvent | None:
        return self.links.next_event()

    def wake(self) -> None:
        self._port.wake()

    def close(self) -> None:
        self.tables = frozenset()
        self.links.shut_down()
        deadline = time.monotonic() + limits.LINGER_SECONDS
        try:
            self._flush()
            while not self.links.is_idle and time.monotonic() < deadline:
                self.exchange(deadline)
                self.links.next_event()
                self._flush()
        finally:
            self._port.close()

    def _flush(self) -> None:
        for packet, address in self.links.flush(time.monotonic()):
            self._port.send(packet, address)

    def _own_addresses(self) -> tuple[Address, ...]:
        if (now := time.monotonic()) >= self._addresses_expire:
            hosts = own_hosts(self._port.hosts)[: limits.MAX_ADDRESSES]
            self._addresses = tuple(Address(host, self.number) for host in hosts)
            self._addresses_expire = now + ADDRESSES_KEPT_SECONDS
        return self._addresses


class _Offline:
    """No port, and so only time and calls to wait for."""

    def __init__(self) -> None:
        self._bell = threading.Event()
        self.number = None
        self.tables: frozenset[TableId] = frozenset()
        self.links = _NoLinks()

    def exchange(self, until: float | None) -> None:
        if not self.links.failed_calls:
            self._bell.wait(_seconds_until(until))
        self._bell.clear()

    def next_event(self) -> LinkEvent | None:
        calls = self.links.failed_calls
        return Closed(calls.pop(0), CloseReason.OFFLINE) if calls else None

    def wake(self) -> None:
        self._bell.set()

    def close(self) -> None:
        pass


class _NoLinks:
    """`Links` on which nothing ever opens."""

    addresses: tuple[Address, ...] = ()

    def __init__(self) -> None:
        self._link_ids = itertools.count(1)
        self.failed_calls: list[LinkId] = []

    def connect(self, addresses: Sequence[Address], key: Key | None, now: float) -> LinkId:
        self.failed_calls.append(next(self._link_ids))
        return self.failed_calls[-1]

    def close(self, link: LinkId, reason: str) -> None:
        if link in self.failed_calls:
            self.failed_calls.remove(link)

    def send(self, link: LinkId, data: bytes) -> None:
        pass

    send_file = send_datagram = send

    def limit(self, link: LinkId, frame_bytes: int, file_bytes: int = 0) -> None:
        pass

    def address_of(self, link: LinkId) -> Address | None:
        return None

    def round_trip(self, link: LinkId) -> float | None:
        return None

    def heard_at(self, link: LinkId) -> float | None:
        return None
