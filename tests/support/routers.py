"""A router whose answers a test writes."""

from net.portmap.router import Lease, RouterError

OUTSIDE = "11.22.33.44"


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
