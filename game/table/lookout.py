"""A session's use of discovery: to be found, to find a code, and to find a lost table again."""

import threading
from collections.abc import Callable, Sequence
from functools import partial

from game.online.names import resolve
from game.store.servers import KnownServer
from net.device.device import Device
from net.discovery import Advert, Announcer, Browser, Listing
from net.invite import Code
from net.limits import FIND_CODE_SECONDS, SEARCH_STEP_SECONDS
from net.succession.search import beacon
from net.transport.network import Network

LOOK_UP_SECONDS = 15.0


def _in_background(job: Callable[[], None]) -> None:
    threading.Thread(target=job, name="lookout", daemon=True).start()


class Lookout:
    """Each search has a thread of its own, and hands what it finds to the network thread."""

    def __init__(self, network: Network, servers: Sequence[KnownServer]) -> None:
        self._network, self._servers = network, servers
        self._announcer = Announcer()
        self._found = threading.Event()

    def announce(self, advert: Advert | None) -> None:
        self._network.answer_pings(advert.id if advert else None)
        if advert and self._network.port:
            self._announcer.announce([advert], self._network.port)
        else:
            self._announcer.withdraw()

    def join(self, device: Device, code: Code) -> None:
        _in_background(partial(self._find, device, code))

    def browse(self, device: Device, wanted: bool) -> None:
        self._found.set()
        if not wanted:
            return
        found = self._found = threading.Event()
        _in_background(partial(self._look, device, found))
        last = device.memory.whereabouts
        if last and (names := [each for each in self._servers if each.key == last.host]):
            advert = beacon(last.company.table, last.host)
            _in_background(partial(self._look_up, device, found, advert, names))

    def close(self) -> None:
        self._found.set()
        self._announcer.close()

    def _find(self, device: Device, code: Code) -> None:
        with Browser() as browser:
            listing = browser.find_code(code.text, FIND_CODE_SECONDS)
        if listing:
            self._network.call(partial(device.join, listing))
        else:
            self._network.call(lambda _now: device.guest.close("not_found"))

    def _look(self, device: Device, found: threading.Event) -> None:
        with Browser() as browser:
            while not found.wait(SEARCH_STEP_SECONDS):
                if listings := browser.sightings():
                    self._network.call(partial(device.sight, listings))

    def _look_up(
        self, device: Device, found: threading.Event, advert: Advert, names: list[KnownServer]
    ) -> None:
        """The server that runs the table may have moved since this device was there."""
        while not found.is_set():
            if addresses := tuple(a for server in names for a in resolve(server.address)):
                listing = Listing(advert, addresses[0], 0.0, addresses)
                self._network.call(partial(device.sight, [listing]))
            found.wait(LOOK_UP_SECONDS)
