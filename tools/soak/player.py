"""One person's device, through all its deaths and restarts."""

from collections.abc import Callable

from net.device.device import Device
from net.discovery.advert import Advert, Listing
from net.keeping import MemoryShelf
from net.link import Address
from net.table import news
from net.table.plans import Visitor
from net.table.requests import Request
from tools.soak.network import Network


class Player:
    """Only its key and its shelf outlast a process."""

    def __init__(
        self, network: Network, visitor: Visitor, hear: Callable[["Player", news.News], None]
    ) -> None:
        self._network, self._visitor, self._hear = network, visitor, hear
        self.name, self.key = visitor.name, network.random.randbytes(32)
        self.shelf = MemoryShelf()
        self._boot(None)

    @property
    def is_running(self) -> bool:
        return self.station.is_alive and not self.device.guest.is_closed

    @property
    def listing(self) -> Listing | None:
        """What discovery would say of it."""
        if self._advert is None:
            return None
        return Listing(self._advert, self.station.address, 0.0, self.station.addresses)

    def restart(self, *, moved: bool = False) -> None:
        """Start a new process, which goes back to the table on its shelf."""
        self.station.kill()
        self._boot(None if moved else self.station.address)
        self.device.resume(self._network.now)
        self._network.stepped(self.station)

    def send(self, request: Request) -> None:
        if self.is_running:
            self.device.request(request, self._network.now)
            self._network.stepped(self.station)

    def _boot(self, address: Address | None) -> None:
        self.station = self._network.station(self.key, address)
        self.finished: news.Finished | None = None
        self.closed: str | None = None
        self.is_browsing = False
        self._advert: Advert | None = None
        self.device = Device(
            self.station,
            self.key,
            self._visitor,
            self._tell,
            self._announce,
            self._network.random.randbytes,
            shelf=self.shelf,
            browse=self._browse,
        )
        self.station.node = self.device

    def _announce(self, advert: Advert | None) -> None:
        self._advert = advert

    def _browse(self, wanted: bool) -> None:
        self.is_browsing = wanted

    def _tell(self, item: news.News) -> None:
        if isinstance(item, news.Finished):
            self.finished = item
        elif isinstance(item, news.Closed):
            self.closed = item.reason
        self._hear(self, item)
