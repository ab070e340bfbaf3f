"""What both protocols share: which router to ask, what it may answer, and how asking fails."""

import ipaddress
import socket
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeVar, cast

import netifaces

from net.invite import is_callable
from net.link import Address
from net.table.news import PortFault, PortProtocol
from net.transport.interfaces import chosen_hosts, interfaces

WAITS_SECONDS = (0.25, 0.5, 1.0)
"""How long each repeat of a question waits for its answer."""
MAX_PACKET_BYTES = 2048

T = TypeVar("T")


class RouterError(Exception):
    def __init__(self, fault: PortFault) -> None:
        super().__init__(fault)
        self.fault: PortFault = fault


class Route(NamedTuple):
    """This device's address on the home's network, and the only one whose answers count."""

    own: str
    router: str


class Lease(NamedTuple):
    port: int
    seconds: float


class Router(Protocol):
    """Each call blocks for a few seconds at most, and may raise `RouterError`."""

    protocol: PortProtocol

    def outside_host(self) -> str:
        """Its address on the far side, as it claims."""

    def forward(self, port: int, outside_port: int, seconds: int) -> Lease:
        """Begin or renew a lease. The router may give another outside port, or less time."""

    def release(self, port: int, outside_port: int) -> None: ...


def find_route() -> Route:
    """The likeliest private network that has a gateway and may be used. It sends nothing."""
    chosen = chosen_hosts()
    known = cast(list[tuple[str, str, bool]], netifaces.gateways().get(netifaces.AF_INET, []))
    gateways = [host for host, _name, is_default in sorted(known, key=lambda each: not each[2])]
    for interface in interfaces():
        address = interface.address
        if address.is_loopback or address.ip.is_global or (chosen and interface.host not in chosen):
            continue
        for gateway in gateways:
            if ipaddress.IPv4Address(gateway) in address.network:
                return Route(interface.host, gateway)
    raise RouterError("not_allowed" if chosen else "no_router")


def public_host(claimed: str) -> str:
    """An outside address that is fit for an invite."""
    try:
        ip = ipaddress.IPv4Address(claimed.strip())
    except ValueError:
        raise RouterError("no_address") from None
    if not is_callable(ip) or ip.is_loopback or ip.is_link_local:
        raise RouterError("no_address")
    if not ip.is_global:
        raise RouterError("double_nat")
    return str(ip)


def ask(
    route: Route, questions: Sequence[tuple[bytes, Address]], read: Callable[[bytes], T | None]
) -> T:
    """Repeat some UDP questions until `read` makes sense of a packet from the router."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:
            udp.bind((route.own, 0))
            udp.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(route.own))
            for wait in WAITS_SECONDS:
                for packet, address in questions:
                    udp.sendto(packet, address)
                if (answer := _listen(udp, route, wait, read)) is not None:
                    return answer
    except OSError as error:
        raise RouterError("no_router") from error
    raise RouterError("no_router")


def _listen(
    udp: socket.socket, route: Route, seconds: float, read: Callable[[bytes], T | None]
) -> T | None:
    deadline = time.monotonic() + seconds
    while (left := deadline - time.monotonic()) > 0:
        udp.settimeout(left)
        try:
            packet, (host, _port) = udp.recvfrom(MAX_PACKET_BYTES)
        except OSError:
            continue  # Time is up, or Windows reports an earlier send's failure.
        if host == route.router and (answer := read(packet)) is not None:
            return answer
    return None
