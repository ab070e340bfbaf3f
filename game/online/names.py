"""Host names. Looking one up may take seconds, so it is done on a thread of its own."""

import socket
from contextlib import suppress

from net.limits import MAX_ADDRESSES
from net.link import Address
from net.server.address import ServerAddress


def resolve(address: ServerAddress) -> tuple[Address, ...]:
    """A name's IPv4 addresses. Empty if it has none."""
    with suppress(OSError, UnicodeError):
        found = socket.getaddrinfo(address.host, None, socket.AF_INET, socket.SOCK_DGRAM)
        hosts = dict.fromkeys(str(each[4][0]) for each in found)
        return tuple(Address(host, address.port) for host in hosts)[:MAX_ADDRESSES]
    return ()
