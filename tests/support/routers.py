"""A router whose answers a test writes, and the way to those that listen on loopback."""

import pytest

from net.portmap.router import Lease, Route, RouterError

OUTSIDE = "11.22.33.44"
HERE = Route("127.0.0.1", "127.0.0.1")


class Scripted:
    """Its outside address is each of `hosts` in turn, and then stays the last."""

    protocol = "upnp"

    def __init__(self, *hosts):
        self.hosts, self.ports = list(hosts), {}

    def outside_host(self):
        if host := self.hosts.pop(0) if len(self.hosts) > 1 else self.hosts[0]:
            return host
        raise RouterError("no_router")

    def forward(self, port, outside_port, seconds):
        self.ports[outside_port] = port
        return Lease(outside_port, 2**32 - 1)

    def release(self, port, outside_port):
        del self.ports[outside_port]


def fault_of(call, *arguments):
    with pytest.raises(RouterError) as caught:
        call(*arguments)
    return caught.value.fault
