"""What a device wants of discovery: to announce its table or, once that is lost, to find it."""

from collections.abc import Callable

from msgspec.structs import replace

from net.discovery.advert import Advert
from net.friendship import marks
from net.host.host import Host
from net.limits import BROWSE_AFTER_SECONDS
from net.succession.memory import Memory
from net.succession.search import Search, beacon


class Herald:
    """`announce` and `browse` are called only when what is wanted changes."""

    def __init__(
        self,
        memory: Memory,
        announce: Callable[[Advert | None], None] | None,
        browse: Callable[[bool], None] | None,
    ) -> None:
        self._memory, self._announce, self._browse = memory, announce, browse
        self._is_lost = False
        self._advert: Advert | None = None
        self._basis: object = None
        """All that a host's advert is made from, which is far quicker to compare than to make."""

    def follow(self, host: Host | None, search: Search | None, now: float) -> None:
        is_lost = search is not None and now >= search.since + BROWSE_AFTER_SECONDS
        if is_lost != self._is_lost:
            self._is_lost = is_lost
            if self._browse:
                self._browse(is_lost)
        basis, me = host and (host, host.lobby, host.ledger.epoch, host.round), self._memory.me
        if self._announce and (basis is None or basis != self._basis):
            self._basis = basis
            advert = replace(host.advert(me), people=marks(host.lobby)) if host else None
            if search and is_lost and not advert and self._memory.log.records:
                advert = beacon(search.table, me)
            if advert != self._advert:
                self._advert = advert
                self._announce(advert)
