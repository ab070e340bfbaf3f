"""The application's end of a table: requests go to the network thread, and news comes back."""

import logging
import os
import queue
import threading
from typing import Self

from engine.games import GAMES
from engine.rules import ContentError
from game.store.history import kept
from net.discovery.advert import Advert, Listing
from net.discovery.announcer import Announcer
from net.discovery.browser import Browser
from net.invite import Code, Target
from net.limits import DEFAULT_PORT, FIND_CODE_SECONDS
from net.table.device import Device
from net.table.ledger import found
from net.table.news import Closed, Finished, News
from net.table.plans import Plan, Visitor
from net.table.reasons import CLOSINGS
from net.table.records import MemoryJournal
from net.table.requests import Leave, Request
from net.transport.identity import Identity
from net.transport.interfaces import NetworkError
from net.transport.network import Network

log = logging.getLogger(__name__)


class Session:
    """One visit to one table, made by `host` or `join`. Only `wait` and `close` block.

    Whatever goes wrong with the network arrives as the news `Closed`. Fold news into a `Mirror`.
    """

    def __init__(
        self, identity: Identity, visitor: Visitor, *, online: bool, port: int | None
    ) -> None:
        self._news: queue.SimpleQueue[News] = queue.SimpleQueue()
        self._announcer: Announcer | None = None
        self._has_ended = False
        try:
            self._network = Network.open(identity, port) if online else Network.offline()
        except NetworkError as error:
            self._network = Network.offline()
            # The sentence is a format, in which braces would be fields.
            self._tell(Closed("offline", str(error).replace("{", "{{").replace("}", "}}")))
        announce = self._announce if self._network.port else None
        self._device = Device(self._network.links, identity.key, visitor, self._tell, announce)
        self._network.start(self._device, on_error=self._on_error)

    @classmethod
    def host(
        cls,
        identity: Identity,
        visitor: Visitor,
        plan: Plan,
        *,
        lan: bool = False,
        port: int = DEFAULT_PORT,
    ) -> Self:
        """Open a table and sit at it. Without `lan` it has no socket and announces nothing.

        The default port gives way to the next that is free; any other must be free, and 0 is any.
        Raises `ContentError`, saying why, for a plan that cannot be played.
        """
        journal = MemoryJournal([found(plan, identity.key, os.urandom)])
        if visitor.bot and visitor.bot not in GAMES[plan.game].bots:
            raise ContentError(f"There is no bot called {visitor.bot}.")
        session = cls(identity, visitor, online=lan, port=None if port == DEFAULT_PORT else port)
        if not session._has_ended:
            session._network.call(lambda now: session._device.serve(journal, now))
        return session

    @classmethod
    def join(cls, identity: Identity, visitor: Visitor, target: Listing | Target) -> Self:
        """Go to a listed table, or to what `parse_target` read: a code, invite or address."""
        session = cls(identity, visitor, online=True, port=0)
        if isinstance(target, Code):
            threading.Thread(target=session._find, args=[target], daemon=True).start()
        else:
            session._network.call(lambda now: session._device.join(target, now))
        return session

    def send(self, request: Request) -> None:
        """Ask something of the table. Requests made before `Entered` wait for it."""
        self._network.call(lambda now: self._device.request(request, now))

    def hold(self, held: bool) -> None:
        """Stop the bots and clocks of a table with no network, or let them go on."""
        self._network.hold(held)

    def poll(self) -> list[News]:
        """All the news that has come, in order."""
        return [self._news.get() for _ in range(self._news.qsize())]

    def wait(self, timeout: float | None = None) -> list[News]:
        """Like `poll`, but wait for some news. Empty if `timeout` seconds pass first."""
        try:
            return [self._news.get(timeout=timeout), *self.poll()]
        except queue.Empty:
            return []

    def close(self) -> None:
        """Leave on purpose and stop the thread. Calling it again does nothing."""
        self.send(Leave())
        self._network.stop()
        if self._announcer:
            self._announcer.close()

    def _find(self, code: Code) -> None:
        browser = Browser()
        try:
            listing = browser.find_code(code.text, FIND_CODE_SECONDS)
        finally:
            browser.close()
        if listing:
            self._network.call(lambda now: self._device.join(listing, now))
        else:
            self._network.call(lambda _: self._device.guest.close("not_found"))

    def _tell(self, item: News) -> None:
        if not self._has_ended:
            self._has_ended = isinstance(item, Closed)
            self._news.put(kept(item) if isinstance(item, Finished) else item)

    def _announce(self, advert: Advert | None) -> None:
        self._network.answer_pings(advert.id if advert else None)
        if advert and self._network.port:
            self._announcer = self._announcer or Announcer()
            self._announcer.announce(advert, self._network.port)
        elif self._announcer:
            self._announcer.withdraw()

    def _on_error(self, error: Exception) -> None:
        log.error("The table stopped", exc_info=error)
        self._announce(None)
        self._tell(Closed("crashed", CLOSINGS["crashed"]))
