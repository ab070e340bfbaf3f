"""The application's end of a table: requests go to the network thread, and news comes back."""

import queue
from typing import Self

from net.discovery.advert import Listing
from net.invite import Target
from net.limits import DEFAULT_PORT
from net.table.news import News
from net.table.plans import Plan, Visitor
from net.table.requests import Request
from net.transport.identity import Identity


class Session:
    """One visit to one table. No method but `wait` and `close` blocks.

    Whatever goes wrong with the network arrives as the news `Closed`. Fold news into a `Mirror`.
    """

    def __init__(self) -> None:
        self._requests: queue.SimpleQueue[Request] = queue.SimpleQueue()
        self._news: queue.SimpleQueue[News] = queue.SimpleQueue()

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

        Raises `ContentError`, saying why, for a plan that cannot be played.
        """
        raise NotImplementedError

    @classmethod
    def join(cls, identity: Identity, visitor: Visitor, target: Listing | Target) -> Self:
        """Go to a listed table, or to what `parse_target` read: a code, invite or address."""
        raise NotImplementedError

    def send(self, request: Request) -> None:
        """Ask something of the table. Requests made before `Entered` wait for it."""
        self._requests.put(request)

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
        raise NotImplementedError
