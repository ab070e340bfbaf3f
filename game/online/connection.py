"""The application's end of a server: calls go to a network thread, and what it says comes back."""

import itertools
import logging
import queue
import threading
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from msgspec.structs import replace

from game.online.names import resolve_later
from game.store.servers import KnownServer, ServerList
from game.words.online import refusal_words
from net import wire
from net.link import Address, Key
from net.server import messages
from net.server.address import ServerAddress, server_link
from net.server.client import Client, Measured, Replied, Status, StatusChanged, Tidings
from net.server.messages import Call, Push
from net.transport.identity import Identity
from net.transport.interfaces import NetworkError
from net.transport.network import Network

__all__ = ["Connection", "Refusal", "StatusChanged"]

WAKE_SECONDS = 0.25

A = TypeVar("A")

log = logging.getLogger(__name__)


class Refusal(Exception):
    """A call that was turned down, or that never got there."""

    def __init__(self, code: str, detail: str = "") -> None:
        super().__init__(code, detail)
        self.code, self.detail = code, detail

    @property
    def is_passing(self) -> bool:
        """Whether it is worth asking again on the same link."""
        return self.code in ("too_fast", "not_answered")

    @property
    def words(self) -> str:
        return refusal_words(self.code, self.detail)


class Connection:
    """One server, from `open` until `close`. It calls again by itself whenever the link is lost.

    It belongs to one thread, on which its attributes change and its callbacks run: inside `news`,
    `poll`, `wait` and `call`. The server's key and name are written to `known`, if it is there.
    """

    def __init__(
        self, identity: Identity, server: KnownServer, known: ServerList | None = None
    ) -> None:
        self.identity, self._server, self._known = identity, server, known
        self.status: Status = "off"
        self.detail = ""
        """The server's version if it is another, or why the link closed."""
        self.person = ("", "")
        """The name and avatar that the server was given."""
        self.greeted: messages.Greeted | None = None
        self.address = Address("0.0.0.0", server.port)
        """Where the server last answered."""
        self.latency = 0.0
        self.heard = 0
        """Counts answers, pushes and changes of status, but not measures of `latency`."""
        self._line: _Line | None = None
        self._inbox: queue.SimpleQueue[Tidings] = queue.SimpleQueue()
        self._unread: list[Push | StatusChanged] = []
        self._numbers = itertools.count(1)
        self._askers: dict[int, Callable[[Replied], object]] = {}

    @property
    def server(self) -> KnownServer:
        return (self._known and self._known.find(self._server.address)) or self._server

    @property
    def key(self) -> Key:
        """The server's. Empty until it has answered once."""
        return self.server.key or b""

    @property
    def title(self) -> str:
        return self.server.title or str(self.server.address)

    @property
    def link(self) -> str:
        """What to send to someone who wants to add this server."""
        server = self.server
        return server_link(server.host, server.port, self.key) if self.key else str(server.address)

    @property
    def is_online(self) -> bool:
        return self.status == "online"

    @property
    def has_news(self) -> bool:
        return bool(self._unread) or not self._inbox.empty()

    def offers(self, service: str) -> bool:
        return self.greeted is not None and service in self.greeted.services

    def open(self, name: str, avatar: str = "") -> None:
        self.status, self.detail, self.person = "connecting", "", (name, avatar)
        visit = messages.Visit(messages.PROTOCOL, wire.VERSION, name, avatar)
        self._line = _Line(self.identity, visit, self.server.address, self._inbox.put)

    def hang_up(self) -> threading.Thread:
        """Close without waiting. The goodbye is over when the thread ends."""
        line, self._line, self.status = self._line, None, "off"
        self._inbox, self._unread = queue.SimpleQueue(), []
        for number in self._askers:
            self._inbox.put(Replied(number, refusal="not_connected"))
        goodbye = threading.Thread(target=line.close if line else None, name="leaving")
        goodbye.start()
        return goodbye

    def close(self) -> None:
        self.hang_up().join()

    def ask(
        self,
        call: Call[A],
        then: Callable[[A], object] | None = None,
        refused: Callable[[Refusal], object] | None = None,
    ) -> None:
        """Exactly one of `then` and `refused` will be called."""

        def answer(reply: Replied) -> None:
            if reply.refusal is None and then:
                then(reply.value)
            elif reply.refusal is not None and refused:
                refused(Refusal(reply.refusal, reply.detail))

        number = next(self._numbers)
        self._askers[number] = answer
        if self._line:
            self._line.ask(number, call)
        else:
            self._inbox.put(Replied(number, refusal="not_connected"))

    def call(self, call: Call[A]) -> A:
        """Wait for the answer. Raises `Refusal`. Pushes are kept for `poll`."""
        answers: list[A] = []
        refusals: list[Refusal] = []
        self.ask(call, answers.append, refusals.append)
        while not (answers or refusals):
            self.pump(WAKE_SECONDS)
        if refusals:
            raise refusals[0]
        return answers[0]

    def wait_for_status(self) -> bool:
        """Wait until the first try has ended. True if the server is online."""
        while self.status == "connecting":
            self.pump(WAKE_SECONDS)
        return self.is_online

    def news(self) -> Iterator[Push | StatusChanged]:
        """What has come. Each is given before the callbacks of later answers run."""
        while self.has_news:
            if self._unread:
                yield self._unread.pop(0)
            else:
                self.pump(0)

    def poll(self) -> list[Push]:
        return [item for item in self.news() if isinstance(item, Push)]

    def wait(self, timeout: float = WAKE_SECONDS) -> list[Push]:
        """Like `poll`, but first wait for anything at all to happen. It may give nothing."""
        if not self.has_news:
            self.pump(timeout)
        return self.poll()

    def pump(self, timeout: float) -> None:
        """Wait for one thing to come. Its callback runs, or it is kept for `news`."""
        try:
            item = self._inbox.get(timeout=timeout)
        except queue.Empty:
            return
        self.heard += not isinstance(item, Measured)
        match item:
            case Replied():
                if answer := self._askers.pop(item.id, None):
                    answer(item)
            case Measured():
                self.latency = item.round_trip
            case StatusChanged():
                self._note(item)
                self._unread.append(item)
            case _:
                self._unread.append(item)

    def _note(self, change: StatusChanged) -> None:
        self.status, self.detail = change.status, change.detail
        if change.greeted and change.peer:
            self.greeted, self.address = change.greeted, change.peer.address
            learnt: dict[str, Any] = {"key": change.peer.key, "title": change.greeted.name}
            self._server = replace(self._server, **learnt)
            if self._known:
                self._known.change(self._server.address, **learnt)


class _Line:
    """A socket, its thread and its `Client`."""

    def __init__(
        self,
        identity: Identity,
        visit: messages.Visit,
        address: ServerAddress,
        tell: Callable[[Tidings], object],
    ) -> None:
        self._address, self._tell = address, tell
        try:
            self._network = Network.open(identity, 0)
        except NetworkError:
            self._network = Network.offline()
        self._client = Client(self._network.links, visit, address.key, self._look_up, tell)
        self._network.start(self._client, on_error=self._on_error)

    def ask(self, number: int, call: Call[Any]) -> None:
        if self._network.failure:
            self._tell(Replied(number, refusal="not_connected"))
        else:
            self._network.call(lambda now: self._client.ask(number, call, now))

    def close(self) -> None:
        self._network.stop()

    def _look_up(self) -> None:
        resolve_later(self._address, self._network, self._client.dial)

    def _on_error(self, error: Exception) -> None:
        log.error("The connection to %s stopped", self._address, exc_info=error)
        self._client.give_up("crashed")
