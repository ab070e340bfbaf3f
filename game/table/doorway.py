"""A session's port at the home's router, and its place in the invite."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from msgspec import structs

from net.limits import MAX_ADDRESSES
from net.link import Address
from net.table.news import Entered, Forwarding, News
from net.transport.network import Network

if TYPE_CHECKING:
    from net.portmap.forwarder import Forwarder


class Doorway:
    """The table's news passes through it, on the network thread. It is idle until it is wanted."""

    def __init__(self, network: Network, tell: Callable[[News], object]) -> None:
        self._network, self._tell = network, tell
        self._forwarder: Forwarder | None = None
        self._entered: Entered | None = None
        self._outside: Address | None = None

    def want(self, wanted: bool) -> None:
        """From the application's thread, like `close`."""
        if wanted and self._network.port is None:
            self._tell(Forwarding("failed", fault="offline"))
        elif wanted and self._network.port and not self._forwarder:
            from net.portmap.forwarder import Forwarder

            self._forwarder = Forwarder(self._network.port, self._from_router)
        if self._forwarder:
            self._forwarder.want(wanted)

    def close(self) -> None:
        if self._forwarder:
            self._forwarder.close()

    def pass_on(self, item: News) -> None:
        if isinstance(item, Entered):
            self._entered, item = item, self._widened(item)
        self._tell(item)

    def _from_router(self, forwarding: Forwarding) -> None:
        self._network.call(lambda _now: self._change(forwarding))

    def _change(self, forwarding: Forwarding) -> None:
        before, self._outside = self._outside, forwarding.address
        if self._entered and before != self._outside:
            self._tell(self._widened(self._entered))
        self._tell(forwarding)

    def _widened(self, entered: Entered) -> Entered:
        invite = entered.invite
        if not (self._outside and invite and invite.key == entered.key):
            return entered
        addresses = (*invite.addresses[: MAX_ADDRESSES - 1], self._outside)
        return structs.replace(entered, invite=replace(invite, addresses=addresses))
