"""Host names. Looking one up may take seconds, so it is done on a thread of its own."""

import socket
import threading
from collections.abc import Callable
from contextlib import suppress

from net.limits import MAX_ADDRESSES
from net.link import Address
from net.server.address import ServerAddress
from net.transport.network import Network


def resolve(address: ServerAddress) -> tuple[Address, ...]:
    """A name's IPv4 addresses. Empty if it has none."""
    with suppress(OSError, UnicodeError):
        found = socket.getaddrinfo(address.host, None, socket.AF_INET, socket.SOCK_DGRAM)
        hosts = dict.fromkeys(str(each[4][0]) for each in found)
        return tuple(Address(host, address.port) for host in hosts)[:MAX_ADDRESSES]
    return ()


def resolve_later(
    address: ServerAddress, network: Network, then: Callable[[tuple[Address, ...], float], object]
) -> None:
    """`then` gets the addresses and the time, on the network's thread."""

    def work() -> None:
        addresses = resolve(address)
        network.call(lambda now: then(addresses, now))

    threading.Thread(target=work, name="resolver", daemon=True).start()
