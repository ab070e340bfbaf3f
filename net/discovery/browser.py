"""The live list of tables on the local network, kept by a thread of its own."""

import contextlib
import threading
import time
from typing import TYPE_CHECKING, Self

from net.discovery.advert import BEACON_EPOCH, Listing
from net.discovery.roster import Roster
from net.limits import INTERFACE_CHECK_SECONDS, PING_SECONDS
from net.transport.interfaces import NetworkError, chosen_hosts, own_hosts
from net.transport.sockets import Port

if TYPE_CHECKING:
    from net.discovery.mdns import Listener

# However fast announcements come, they are read no more often than this.
READ_SECONDS = 0.02


class Browser:
    """Looks for tables from when it is made until it is closed. Any thread may use it."""

    def __init__(self) -> None:
        self.problem: str | None = None
        """Why no table can be found. It is tried again by itself."""
        self._tables: tuple[Listing, ...] = ()
        self._updated = threading.Condition()
        self._closed = threading.Event()
        self._news = threading.Event()
        self._port: Port | None = None
        self._thread = threading.Thread(target=self._run, name="browser", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def tables(self) -> tuple[Listing, ...]:
        """The tables that answer, by name. Cheap enough to ask on every frame."""
        return tuple(table for table in self._tables if table.advert.epoch != BEACON_EPOCH)

    def sightings(self) -> tuple[Listing, ...]:
        """The tables, and the beacons of devices that have lost theirs."""
        return self._tables

    def find_code(self, code: str, wait: float = 0.0) -> Listing | None:
        """The table with this code, waiting up to so many seconds for it to appear."""

        def matches(table: Listing) -> bool:
            return table.advert.code == code

        with self._updated:
            self._updated.wait_for(
                lambda: self._closed.is_set() or any(map(matches, self.tables())), wait
            )
            return next(filter(matches, self.tables()), None)

    def close(self) -> None:
        """Stop looking. It does not wait for the thread to end."""
        self._closed.set()
        self._wake()
        self._publish(())

    def _publish(self, tables: tuple[Listing, ...]) -> None:
        with self._updated:
            self._tables = () if self._closed.is_set() else tables
            self._updated.notify_all()

    def _wake(self) -> None:
        self._news.set()
        if port := self._port:
            port.wake()

    def _run(self) -> None:
        from net.discovery.mdns import Listener

        roster = Roster()
        while not self._closed.is_set():
            try:
                # zeroconf misses interfaces that appear later, so each set gets a new listener.
                hosts = own_hosts(chosen_hosts())
                with (
                    contextlib.closing(Listener(hosts, self._wake)) as listener,
                    contextlib.closing(Port([0])) as self._port,
                ):
                    self.problem = None
                    while not self._closed.is_set() and own_hosts(chosen_hosts()) == hosts:
                        self._watch(self._port, listener, roster)
            except NetworkError as error:
                self.problem = str(error)
                self._publish(())
                self._closed.wait(INTERFACE_CHECK_SECONDS)

    def _watch(self, port: Port, listener: "Listener", roster: Roster) -> None:
        """Read announcements and ping their tables until the interfaces are due a check."""
        end = time.monotonic() + INTERFACE_CHECK_SECONDS
        read_at = float("-inf")
        while (now := time.monotonic()) < end and not self._closed.is_set():
            next_read = read_at + (READ_SECONDS if self._news.is_set() else PING_SECONDS)
            if now >= next_read:
                self._news.clear()
                roster.see(listener.sightings(), now)
                read_at = now = time.monotonic()
                next_read = read_at + PING_SECONDS
            for packet, address in roster.pings(now):
                port.send(packet, address)
            for packet, _ in port.wait(max(0.0, min(roster.next_timer() or end, next_read) - now)):
                roster.receive(packet, time.monotonic())
            self._publish(roster.listings(time.monotonic()))
