"""One UDP port: on every address of this device, or on each that PARLOUR_INTERFACES names."""

import contextlib
import errno
import ipaddress
import selectors
import socket
import sys
from collections.abc import Iterable

from net.limits import MIB
from net.link import Address
from net.transport.interfaces import VARIABLE, NetworkError, chosen_hosts, interfaces

BUFFER_BYTES = 2 * MIB
PACKETS_PER_TURN = 64
MAX_PACKET_BYTES = 2048
MAX_ROUTES = 1024


class Port:
    """Non-blocking UDP. As on the wire, a packet that cannot be sent is simply lost."""

    def __init__(self, numbers: Iterable[int]) -> None:
        """Take the first of these ports that is free; 0 is any. Raises `NetworkError`."""
        self.hosts = chosen_hosts()
        self._sockets = _bind_first(self.hosts or ("0.0.0.0",), list(numbers))
        self.number: int = self._sockets[0].getsockname()[1]
        self._routes: dict[str, socket.socket] = {}
        self._bell, self._clapper = socket.socketpair()
        self._selector = selectors.DefaultSelector()
        self._clapper.setblocking(False)
        for readable in (self._bell, *self._sockets):
            readable.setblocking(False)
            self._selector.register(readable, selectors.EVENT_READ, readable)

    def wait(self, seconds: float | None) -> list[tuple[bytes, Address]]:
        """The packets that have come, after waiting for one, for `wake`, or for the time."""
        packets = []
        for key, _ in self._selector.select(seconds):
            if key.data is self._bell:
                with contextlib.suppress(OSError):
                    self._bell.recv(MAX_PACKET_BYTES)
            else:
                packets += self._read(key.data)
        return packets

    def wake(self) -> None:
        """End a `wait`, from any thread."""
        with contextlib.suppress(OSError):
            self._clapper.send(b"!")

    def send(self, packet: bytes, address: Address) -> None:
        with contextlib.suppress(OSError):
            self._socket_for(address.host).sendto(packet, address)

    def close(self) -> None:
        self._selector.close()
        for each in (self._bell, self._clapper, *self._sockets):
            each.close()

    def _read(self, udp: socket.socket) -> list[tuple[bytes, Address]]:
        packets = []
        # Bounded, so that a flood cannot keep timers and the other threads' calls waiting.
        for _ in range(PACKETS_PER_TURN):
            try:
                packet, (host, port) = udp.recvfrom(MAX_PACKET_BYTES)
            except BlockingIOError:
                break
            except OSError:
                continue  # Windows reports an earlier send's failure, or a long packet, here.
            packets.append((packet, Address(host, port)))
            self._remember(host, udp)
        return packets

    def _socket_for(self, host: str) -> socket.socket:
        if len(self._sockets) == 1:
            return self._sockets[0]
        if host not in self._routes:
            ip = ipaddress.IPv4Address(host)
            near = {each.host for each in interfaces() if ip in each.address.network}
            _, udp = min(
                zip(self.hosts, self._sockets, strict=True),
                key=lambda own: (own[0] not in near, own[0].startswith("127.")),
            )
            self._remember(host, udp)
        return self._routes[host]

    def _remember(self, host: str, udp: socket.socket) -> None:
        if len(self._routes) >= MAX_ROUTES:
            self._routes.clear()
        self._routes[host] = udp


def _bind_first(hosts: tuple[str, ...], numbers: list[int]) -> list[socket.socket]:
    for number in numbers:
        if not 0 <= number < 2**16:
            raise NetworkError(f"A port is a number from 1 to 65535, not {number}.")
        try:
            return _bind(hosts, number)
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                raise NetworkError(
                    f"{VARIABLE} names an address that this computer lacks: {', '.join(hosts)}."
                ) from error
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise NetworkError(f"The network cannot be used: {error.strerror}.") from error
    if len(numbers) == 1:
        raise NetworkError(f"UDP port {numbers[0]} is in use or not allowed. Choose another.")
    raise NetworkError(f"UDP ports {numbers[0]} to {numbers[-1]} are all in use or not allowed.")


def _bind(hosts: tuple[str, ...], number: int) -> list[socket.socket]:
    with contextlib.ExitStack() as undo:
        sockets = []
        for host in hosts:
            udp = undo.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
            if sys.platform == "win32":
                udp.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
            for option in (socket.SO_RCVBUF, socket.SO_SNDBUF):
                with contextlib.suppress(OSError):
                    udp.setsockopt(socket.SOL_SOCKET, option, BUFFER_BYTES)
            udp.bind((host, number))
            number = udp.getsockname()[1]
            sockets.append(udp)
        undo.pop_all()
    return sockets
