"""Passes packets that it cannot read between two devices whose routers keep them apart."""

from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from net.limits import KIB, LINGER_SECONDS
from net.link import Address, LinkId
from net.timing import Allowance
from net.transport.circuits import TOKEN_BYTES, unwrap, wrap

MAX_PACKET_BYTES = 1400
HANDSHAKE_BYTES = 32 * KIB
HANDSHAKE_SECONDS = 90.0
"""All that is carried each way until two are members: a knock and its answer, or an election."""
_QUIC_BIT = 0x40


@runtime_checkable
class Wires(Protocol):
    """Links that also carry packets outside any connection."""

    on_plain: Callable[[bytes, Address, float], None] | None

    def send_plain(self, packet: bytes, address: Address) -> None: ...

    def address_of(self, link: LinkId) -> Address | None: ...


@dataclass(slots=True)
class _End:
    link: LinkId
    address: Address | None
    token: bytes
    allowance: Allowance
    handshake_left: int = HANDSHAKE_BYTES


@dataclass(slots=True)
class Circuit:
    """Between the owners of two links."""

    ends: dict[LinkId, _End]
    handshake_ends: float | None
    """None between members of a live table."""

    def token(self, link: LinkId) -> bytes:
        return self.ends[link].token

    def rate(self, *, is_between_members: bool, now: float) -> None:
        if is_between_members:
            self.handshake_ends = None
        elif self.handshake_ends is None:
            self.handshake_ends = now + HANDSHAKE_SECONDS

    @property
    def is_spent(self) -> bool:
        return any(end.handshake_left <= 0 for end in self.ends.values())

    def renew(self, now: float) -> None:
        self.handshake_ends = now + HANDSHAKE_SECONDS
        for end in self.ends.values():
            end.handshake_left = HANDSHAKE_BYTES


class Relay:
    """Packets come only from, and go only to, the address that a link's QUIC has proved."""

    def __init__(
        self,
        wires: Wires,
        entropy: Callable[[int], bytes],
        counts: Counter[str],
        each_bytes_per_second: int,
        all_bytes_per_second: int,
    ) -> None:
        self._wires, self._entropy, self._counts = wires, entropy, counts
        self._rate = each_bytes_per_second
        self._total = Allowance(all_bytes_per_second, all_bytes_per_second)
        self._by_token: dict[bytes, tuple[Circuit, _End, _End]] = {}
        self._by_link: dict[LinkId, dict[LinkId, Circuit]] = {}
        self._lingering: deque[tuple[float, Circuit]] = deque()
        wires.on_plain = self._forward

    @property
    def circuits(self) -> int:
        return sum(map(len, self._by_link.values())) // 2

    def circuits_of(self, link: LinkId, now: float) -> dict[LinkId, Circuit]:
        """By the link at the other end."""
        for other, circuit in list(self._by_link.get(link, {}).items()):
            if circuit.handshake_ends is not None and now >= circuit.handshake_ends:
                self._close(link, other, now)
        return self._by_link.get(link, {})

    def open(self, first: LinkId, second: LinkId, now: float) -> Circuit:
        """A new circuit, for a handshake."""
        one, other = self._end(first), self._end(second)
        circuit = Circuit({first: one, second: other}, now + HANDSHAKE_SECONDS)
        for near, far in ((one, other), (other, one)):
            self._by_token[near.token] = circuit, near, far
            self._by_link.setdefault(near.link, {})[far.link] = circuit
        return circuit

    def forget(self, link: LinkId, now: float) -> None:
        """Its circuits last a moment longer, for the goodbyes that are on their way."""
        for other in list(self._by_link.get(link, ())):
            self._close(link, other, now)
        self._by_link.pop(link, None)

    def _end(self, link: LinkId) -> _End:
        address, token = self._wires.address_of(link), self._entropy(TOKEN_BYTES)
        return _End(link, address, token, Allowance(self._rate, self._rate))

    def _close(self, link: LinkId, other: LinkId, now: float) -> None:
        del self._by_link[other][link]
        self._lingering.append((now + LINGER_SECONDS, self._by_link[link].pop(other)))
        self._sweep(now)

    def _sweep(self, now: float) -> None:
        while self._lingering and now >= self._lingering[0][0]:
            for end in self._lingering.popleft()[1].ends.values():
                del self._by_token[end.token]

    def _forward(self, packet: bytes, source: Address, now: float) -> None:
        self._sweep(now)
        token, inner = unwrap(packet) or (b"", b"")
        if found := self._by_token.get(token):
            circuit, near, far = found
            for end in (near, far):
                end.address = self._wires.address_of(end.link) or end.address
            if far.address and source == near.address and self._admits(circuit, near, inner, now):
                self._wires.send_plain(wrap(far.token, inner), far.address)
                self._counts["relayed_bytes"] += len(inner)
                return
        self._counts["relay_drops"] += 1

    def _admits(self, circuit: Circuit, sender: _End, packet: bytes, now: float) -> bool:
        size = len(packet)
        if size > MAX_PACKET_BYTES or not packet[0] & _QUIC_BIT:
            return False
        if circuit.handshake_ends is not None:
            if now >= circuit.handshake_ends or sender.handshake_left <= 0:
                return False
            sender.handshake_left -= size
        return sender.allowance.take(now, size) and self._total.take(now, size)
