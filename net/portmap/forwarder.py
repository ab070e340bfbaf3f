"""Keeps a port open at the router for as long as it is wanted, on a thread of its own."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import TypeAlias

from net.link import Address
from net.portmap.natpmp import NatPmp
from net.portmap.router import Router, RouterError, find_route, public_host
from net.table.news import Forwarding, PortFault

LEASE_SECONDS = 120
"""All that a crash leaves behind. It is renewed at half time."""
SHORTEST_RENEWAL_SECONDS = 1.0
RETRY_SECONDS = 15.0
CLOSE_SECONDS = 5.0

Finder: TypeAlias = Callable[[], Router]
log = logging.getLogger(__name__)


def home_routers() -> Iterator[Finder]:
    """Each way to speak with this home's router, the simpler first."""
    route = find_route()
    yield partial(NatPmp, route)
    from net.portmap.upnp import Upnp  # Slow to import.

    yield partial(Upnp.find, route)


class Forwarder:
    """`tell` hears of each change, on this thread. Only `close` blocks."""

    def __init__(
        self,
        port: int,
        tell: Callable[[Forwarding], object],
        routers: Callable[[], Iterable[Finder]] = home_routers,
        lease_seconds: int = LEASE_SECONDS,
    ) -> None:
        self._port = self._outside_port = port
        self._tell, self._routers, self._lease_seconds = tell, routers, lease_seconds
        self._changed = threading.Condition()
        self._is_wanted = self._is_closed = False
        self._holder: Router | None = None
        self._told = Forwarding()
        self._thread = threading.Thread(target=self._run, name="router", daemon=True)
        self._thread.start()

    def want(self, wanted: bool) -> None:
        with self._changed:
            self._is_wanted = wanted and not self._is_closed
            self._changed.notify()

    def close(self) -> None:
        """Give the port back. If the router has gone quiet, its lease is left to run out."""
        self._is_closed = True
        self.want(False)
        self._thread.join(CLOSE_SECONDS if self._holder or self._told.is_on else 0)

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._is_wanted or self._is_closed)
                if self._is_closed:
                    return
            self._say(Forwarding("asking"))
            try:
                self._keep_open()
            except RouterError as error:
                self._give_up(error.fault)
            except Exception:
                log.exception("The router could not be asked")
                self._give_up("nonsense")
            else:
                self._release()
                self._say(Forwarding())

    def _keep_open(self) -> None:
        """A port that was open once is asked for again and again, as its router may restart."""
        seconds = self._open()
        while not self._is_unwanted_within(seconds):
            try:
                seconds = self._renew()
            except RouterError as error:
                self._say(Forwarding("lost", fault=error.fault))
                seconds = min(RETRY_SECONDS, self._lease_seconds / 2)

    def _is_unwanted_within(self, seconds: float) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: not self._is_wanted, seconds)

    def _renew(self) -> float:
        if self._holder:
            with suppress(RouterError):
                return self._lease(self._holder)
        return self._open()

    def _open(self) -> float:
        fault: PortFault = "no_router"
        for find in self._routers():
            if not self._is_wanted:
                return 0.0
            try:
                return self._lease(find())
            except RouterError as error:
                if fault != "double_nat" and error.fault != "no_router":
                    fault = error.fault
        raise RouterError(fault)

    def _lease(self, router: Router) -> float:
        """Returns the seconds until it is due for renewal."""
        host = public_host(router.outside_host())
        if not self._is_wanted:
            return 0.0
        lease = router.forward(self._port, self._outside_port, self._lease_seconds)
        self._holder, self._outside_port = router, lease.port
        self._say(Forwarding("open", Address(host, lease.port), router.protocol))
        return max(SHORTEST_RENEWAL_SECONDS, min(lease.seconds, self._lease_seconds) / 2)

    def _release(self) -> None:
        # A port that was lost may be someone else's by now.
        if self._holder and self._told.fault != "taken":
            with suppress(RouterError):
                self._holder.release(self._port, self._outside_port)
        self._holder = None

    def _give_up(self, fault: PortFault) -> None:
        self._release()
        self.want(False)
        self._say(Forwarding("failed", fault=fault))

    def _say(self, forwarding: Forwarding) -> None:
        if forwarding != self._told:
            self._told = forwarding
            self._tell(forwarding)
