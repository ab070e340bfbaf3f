"""Tells the local network about a table, from a thread of its own."""

import threading
import time
from typing import TYPE_CHECKING

from net.discovery.advert import Advert
from net.limits import ANNOUNCE_SECONDS, INTERFACE_CHECK_SECONDS
from net.transport.interfaces import NetworkError, chosen_hosts, own_hosts

if TYPE_CHECKING:
    from net.discovery.mdns import Speaker


class Announcer:
    """Any thread may use it, and only `close` waits for the network.

    Browsers list a table only while its port answers their pings: see `Network.answer_pings`.
    """

    def __init__(self) -> None:
        self.problem: str | None = None
        """Why the table is not being announced. It is tried again by itself."""
        self._changed = threading.Condition()
        self._wanted: tuple[Advert, int] | None = None
        self._thread: threading.Thread | None = None

    def announce(self, advert: Advert, port: int) -> None:
        """Start announcing, or replace what is announced. Saying the same again costs nothing."""
        with self._changed:
            if self._wanted != (advert, port):
                self._wanted = advert, port
                self._changed.notify()
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="announcer", daemon=True)
                self._thread.start()

    def withdraw(self) -> None:
        """Stop announcing, and let the thread end."""
        with self._changed:
            self._wanted = None
            self._changed.notify()

    def close(self) -> None:
        """Withdraw, and wait the moment that it takes to say so. For a program about to exit."""
        with self._changed:
            thread = self._thread
            self.withdraw()
        if thread is not None:
            thread.join(ANNOUNCE_SECONDS)

    def _run(self) -> None:
        voice = _Voice()
        wanted = None
        try:
            while wanted := self._next(wanted):
                try:
                    voice.keep_saying(*wanted)
                    self.problem = None
                except NetworkError as error:
                    self.problem = str(error)
                    voice.stop()
        finally:
            voice.stop()

    def _next(self, last: tuple[Advert, int] | None) -> tuple[Advert, int] | None:
        with self._changed:
            self._changed.wait_for(
                lambda: self._wanted is None or self._wanted != last, INTERFACE_CHECK_SECONDS
            )
            if self._wanted is None:
                self._thread = None
            return self._wanted


class _Voice:
    """A speaker that follows this device's addresses, and repeats itself in case it was lost."""

    def __init__(self) -> None:
        self._speaker: Speaker | None = None
        self._hosts: tuple[str, ...] = ()
        self._said: tuple[Advert, int] | None = None
        self._repeat_at = 0.0

    def keep_saying(self, advert: Advert, port: int) -> None:
        from net.discovery.mdns import Speaker

        hosts = own_hosts(chosen_hosts())
        if self._speaker is None or hosts != self._hosts:
            self.stop()
            self._speaker, self._hosts = Speaker(hosts), hosts
        if self._said != (advert, port) or time.monotonic() >= self._repeat_at:
            self._speaker.say(advert, port)
            self._said, self._repeat_at = (advert, port), time.monotonic() + ANNOUNCE_SECONDS

    def stop(self) -> None:
        if self._speaker is not None:
            self._speaker.close()
        self._speaker = self._said = None
