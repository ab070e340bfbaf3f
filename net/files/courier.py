"""The network thread's side of the exchange of files. It only passes things on."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeAlias

from engine.files import Digest, FileRef, files_in
from net import limits, wire
from net.files.exchange import Exchange
from net.files.messages import Message, Want
from net.files.store import Store
from net.link import LinkId, Links
from net.table import news
from net.table.lobby import FileSet

Job: TypeAlias = Callable[[], object]


def _at_once(job: Job) -> None:
    job()


class Depot(NamedTuple):
    """Where a device keeps files, and how jobs cross to that thread and back, in order."""

    store: Store
    there: Callable[[Job], None] = _at_once
    back: Callable[[Job], None] = _at_once


@dataclass(slots=True)
class _Tally:
    """The bytes that a peer has caused. Each number is written by one thread only."""

    passed: int = 0
    done: int = 0


class Courier:
    def __init__(self, links: Links, depot: Depot, tell: Callable[[news.News], None]) -> None:
        self._there = depot.there
        self._exchange = Exchange(
            depot.store,
            lambda link, data: depot.back(partial(links.send_file, link, data)),
            lambda item: depot.back(partial(tell, item)),
        )
        self._named: tuple[FileSet, ...] = ()
        self._peers: tuple[LinkId, ...] = ()
        self._content: object = None
        self._seen: set[Digest] = set()
        self._brought: Mapping[FileRef, LinkId | None] = {}
        self._has_private = False
        self._is_host = False
        self._tallies: dict[LinkId, _Tally] = {}

    def follow(
        self, named: tuple[FileSet, ...], peers: tuple[LinkId, ...], content: object = None
    ) -> None:
        """Call it after every event. Only a host has the `content`."""
        if named and content is not None and content is not self._content:
            self._content = content
            self._there(partial(self._exchange.adopt, content))
        if (named, peers, content is not None) != (self._named, self._peers, self._is_host):
            is_news = bool(named or self._named or self._has_private)
            self._named, self._peers, self._is_host = named, peers, content is not None
            self._tallies = {link: self._tallies.get(link, _Tally()) for link in peers}
            if is_news:
                self._there(partial(self._exchange.follow, named, peers, self._is_host))

    def see(self, shown: object) -> None:
        """Fetch and serve the files that a view, an entry or this device's own kit names."""
        if files := [file for file in files_in(shown) if file.sha256 not in self._seen]:
            self._seen.update(file.sha256 for file in files)
            self._begin_private()
            self._there(partial(self._exchange.see, files))

    def collect(self, brought: Mapping[FileRef, LinkId | None]) -> None:
        """Call it after every event, with the files of every kit if this device hosts."""
        if brought != self._brought:
            self._brought = brought
            self._begin_private()
            self._there(partial(self._exchange.collect, brought))

    def _begin_private(self) -> None:
        if not self._has_private:
            self._has_private = True
            self._there(partial(self._exchange.follow, self._named, self._peers, self._is_host))

    def fetch_bundles(self) -> None:
        self._there(self._exchange.fetch_bundles)

    def hear(self, link: LinkId, data: bytes) -> None:
        """Raises `Nonsense`, also for a peer that sends far more than it was asked for."""
        message: Message | None = wire.read(data, Message)
        tally = self._tallies.setdefault(link, _Tally())
        cost = limits.FILE_PIECE_BYTES if isinstance(message, Want) else len(data)
        tally.passed += cost
        is_flood = tally.passed - tally.done > limits.MAX_FILE_BYTES_WAITING
        if is_flood or len(data) > limits.MAX_MESSAGE_BYTES:
            raise wire.Nonsense("more than was asked for")

        def deliver() -> None:
            tally.done += cost
            if message:
                self._exchange.hear(link, message)

        self._there(deliver)
