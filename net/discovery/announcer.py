"""Tells the local network about a player's table or a server's many, from a thread of its own."""

import threading
import time
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypeAlias

from net.discovery.advert import Advert
from net.limits import ANNOUNCE_SECONDS, INTERFACE_CHECK_SECONDS
from net.transport.interfaces import NetworkError, chosen_hosts, own_hosts

if TYPE_CHECKING:
    from net.discovery.mdns import Speaker

_Wanted: TypeAlias = tuple[tuple[Advert, ...], int]


class Announcer:
    """Any thread may use it, and only `close` waits for the network.

    Browsers list a table only while its port answers their pings: see `Network.answer_pings`.
    `complain` is told each new `problem`.
    """

    def __init__(self, complain: Callable[[str], object] = lambda _problem: None) -> None:
        self.problem: str | None = None
        """Why nothing is being announced. It is tried again by itself."""
        self._complain = complain
        self._changed = threading.Condition()
        self._wanted: _Wanted | None = None
        self._thread: threading.Thread | None = None

    def announce(self, adverts: Iterable[Advert], port: int) -> None:
        """Replace all that is announced. Saying the same again costs nothing."""
        wanted = (tables, port) if (tables := tuple(adverts)) else None
        with self._changed:
            if self._wanted != wanted:
                self._wanted = wanted
                self._changed.notify()
            if wanted and self._thread is None:
                self._thread = threading.Thread(target=self._run, name="announcer", daemon=True)
                self._thread.start()

    def withdraw(self) -> None:
        """Stop announcing, and let the thread end."""
        self.announce((), 0)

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
                    if str(error) != self.problem:
                        self._complain(str(error))
                    self.problem = str(error)
                    voice.stop()
        finally:
            voice.stop()

    def _next(self, last: _Wanted | None) -> _Wanted | None:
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
        self._repeat_at = 0.0

    def keep_saying(self, adverts: tuple[Advert, ...], port: int) -> None:
        from net.discovery.mdns import Speaker

        hosts = own_hosts(chosen_hosts())
        if self._speaker is None or (hosts, port) != (self._speaker.hosts, self._speaker.port):
            self.stop()
            self._speaker = Speaker(hosts, port)
        if is_due := time.monotonic() >= self._repeat_at:
            self._repeat_at = time.monotonic() + ANNOUNCE_SECONDS
        self._speaker.say(adverts, repeat=is_due)

    def stop(self) -> None:
        if self._speaker is not None:
            self._speaker.close()
        self._speaker = None
