"""Packets that go by way of a relay: a mark, a token, and the QUIC packet as it was.

To the rest of the device, each circuit is one more address. These are in 240.0.0.0/8, which no
network routes and no invite or peer may name. The mark starts with a zero byte, as no QUIC
packet does.
"""

import itertools
from hashlib import blake2b

from net.link import RELAYED_PREFIX, Address

TOKEN_BYTES = 12
MAX_CIRCUITS = 256
PUNCH = b"\0punch"
"""Opens the sender's own router towards a peer, which ignores it."""
_MARK = b"\0r"
_HEADER_BYTES = len(_MARK) + TOKEN_BYTES


def wrap(token: bytes, packet: bytes) -> bytes:
    return _MARK + token + packet


def unwrap(packet: bytes) -> tuple[bytes, bytes] | None:
    """The token and the packet inside, if this is for a relay or from one."""
    if len(packet) > _HEADER_BYTES and packet.startswith(_MARK):
        return packet[len(_MARK) : _HEADER_BYTES], packet[_HEADER_BYTES:]
    return None


class Circuits:
    """A device's ends of the circuits that relays have given it. The longest unused go first."""

    def __init__(self) -> None:
        self._addresses: dict[bytes, Address] = {}
        self._ways: dict[Address, tuple[bytes, Address]] = {}
        self._ports = itertools.cycle(range(1, 2**16))

    def open(self, token: bytes, relay: Address, peer: Address) -> Address:
        """The address at which `peer` now is. Limits by host still tell one home from another."""
        if token not in self._addresses:
            octets = blake2b(peer.host.encode(), digest_size=3).digest()
            address = Address(RELAYED_PREFIX + ".".join(map(str, octets)), next(self._ports))
            self._addresses[token], self._ways[address] = address, (token, relay)
        if len(self._addresses) > MAX_CIRCUITS:
            del self._ways[self._addresses.pop(next(iter(self._addresses)))]
        return self._addresses[token]

    def arriving(self, packet: bytes, source: Address) -> tuple[bytes, Address]:
        """Any packet and its source, as they are once out of their circuit."""
        if (found := unwrap(packet)) and (address := self._addresses.pop(found[0], None)):
            self._addresses[found[0]] = address
            return found[1], address
        return packet, source

    def leaving(self, packets: list[tuple[bytes, Address]]) -> list[tuple[bytes, Address]]:
        """The packets as they go on the wire."""
        if not self._ways:
            return packets
        sent = []
        for packet, address in packets:
            if way := self._ways.get(address):
                sent.append((wrap(way[0], packet), way[1]))
            elif not address.is_relayed:
                sent.append((packet, address))
        return sent
