"""NAT-PMP, as in RFC 6886: two questions, each one packet."""

import socket
import struct

from net.link import Address
from net.portmap.router import Lease, Route, RouterError, ask
from net.table.news import PortFault, PortProtocol

PORT = 5351

_VERSION = 0
_OUTSIDE_ADDRESS, _MAP_UDP, _ANSWER = 0, 1, 128
_HEADER = struct.Struct("!BBHI")
_MAP = struct.Struct("!BBxxHHI")
_MAPPED = struct.Struct("!HHI")
_FAULTS: dict[int, PortFault] = {1: "no_router", 3: "no_address", 4: "taken"}
"""By result code: another version, network failure, out of resources. The rest are refusals."""


class NatPmp:
    protocol: PortProtocol = "nat-pmp"

    def __init__(self, route: Route, port: int = PORT) -> None:
        self._route, self._address = route, Address(route.router, port)

    def outside_host(self) -> str:
        return socket.inet_ntoa(self._ask(bytes([_VERSION, _OUTSIDE_ADDRESS]), 4))

    def forward(self, port: int, outside_port: int, seconds: int) -> Lease:
        try:
            lease = self._map(port, outside_port, seconds)
        except RouterError as error:
            # It has just given its address, so it is there. Some are slow to say no.
            raise RouterError("refused" if error.fault == "no_router" else error.fault) from error
        if not (lease.port and lease.seconds):
            raise RouterError("refused")
        return lease

    def release(self, port: int, outside_port: int) -> None:
        self._map(port, 0, 0)

    def _map(self, port: int, outside_port: int, seconds: int) -> Lease:
        question = _MAP.pack(_VERSION, _MAP_UDP, port, outside_port, seconds)
        _, given, lasts = _MAPPED.unpack(self._ask(question, _MAPPED.size, port.to_bytes(2)))
        return Lease(given, lasts)

    def _ask(self, question: bytes, size: int, begins: bytes = b"") -> bytes:
        def read(packet: bytes) -> bytes | None:
            if len(packet) < _HEADER.size:
                return None
            _version, operation, result, _uptime = _HEADER.unpack_from(packet)
            if operation != _ANSWER + question[1]:
                return None
            if result:
                raise RouterError(_FAULTS.get(result, "refused"))
            body = packet[_HEADER.size :][:size]
            return body if len(body) == size and body.startswith(begins) else None

        return ask(self._route, [(question, self._address)], read)
