"""Tells the local network about all of a server's tables, from one thread."""

import logging
import threading
import time
from typing import TYPE_CHECKING

from net.discovery.advert import Advert
from net.limits import ANNOUNCE_SECONDS, INTERFACE_CHECK_SECONDS
from net.link import TableId
from net.transport.interfaces import NetworkError, chosen_hosts, own_hosts

if TYPE_CHECKING:
    from net.discovery.mdns import Chorus

GATHER_SECONDS = INTERFACE_CHECK_SECONDS / 4

log = logging.getLogger(__name__)


class Crier:
    """One thread announces, and any may close. It is silent until there is a table."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._wanted: dict[TableId, Advert] = {}
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="crier", daemon=True)
        self._chorus: Chorus | None = None
        self._hosts: tuple[str, ...] = ()
        self._repeat_at = 0.0

    def announce(self, table: TableId, advert: Advert | None) -> tuple[TableId, ...]:
        """Say this of a table, or with None withdraw it. Gives all that are announced."""
        others = {each: said for each, said in self._wanted.items() if each != table}
        self._wanted = others | ({table: advert} if advert else {})
        if self._thread.ident is None:
            self._thread.start()
        return tuple(self._wanted)

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join(ANNOUNCE_SECONDS)

    def _run(self) -> None:
        problem = None
        while not self._closing.wait(GATHER_SECONDS):
            try:
                self._say()
            except NetworkError as error:
                if problem != (problem := str(error)):
                    log.warning("%s", problem)
                self._fall_silent()
        self._fall_silent()

    def _say(self) -> None:
        from net.discovery.mdns import Chorus

        is_due = time.monotonic() >= self._repeat_at
        if is_due:
            self._repeat_at = time.monotonic() + ANNOUNCE_SECONDS
            hosts = own_hosts(chosen_hosts())
            if self._chorus is None or hosts != self._hosts:
                self._fall_silent()
                self._chorus, self._hosts = Chorus(hosts), hosts
        if self._chorus:
            self._chorus.say(self._wanted, self._port)

    def _fall_silent(self) -> None:
        if self._chorus:
            self._chorus.close()
        self._chorus = None
