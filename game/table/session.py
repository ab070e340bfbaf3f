"""The application's end of a table: requests go to the network thread, and news comes back."""

import logging
import os
import queue
import random
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Self

from engine.games import GAMES
from engine.rules import ContentError
from game.store.games.history import kept
from game.store.mods.cache import FileCache, file_cache
from game.store.servers import KnownServer
from game.table.doorway import Doorway
from game.table.lookout import Lookout
from game.table.porter import Porter
from game.table.worker import WORKER
from net.device.device import Device
from net.discovery.advert import Listing
from net.files.courier import Depot, Job
from net.host.ledger import found
from net.invite import Code, Invite, Target
from net.keeping import MemoryShelf, Shelf
from net.limits import (
    DEFAULT_PORT,
    PORTS_TRIED,
    RETURN_SECONDS,
)
from net.link import Address
from net.succession.memory import whereabouts_on
from net.table.lobby import MODS_SET
from net.table.news import Closed, FilesArrived, Finished, News
from net.table.plans import Plan, Visitor
from net.table.reasons import CLOSINGS
from net.table.requests import Leave, OpenPort, Request, SetMods
from net.transport.identity import Identity
from net.transport.interfaces import NetworkError
from net.transport.network import Network

if TYPE_CHECKING:
    from net.server.reach import Reach

GUEST_PORTS_TRIED = 8

log = logging.getLogger(__name__)


def _open(identity: Identity, ports: Sequence[int | None]) -> Network:
    """On the first of these ports that is free; with none, offline."""
    for port in ports[:-1]:
        with suppress(NetworkError):
            return Network.open(identity, port)
    return Network.open(identity, ports[-1]) if ports else Network.offline()


def _guest_ports() -> list[int]:
    """A guest may become the host, so its port is one that a firewall has been told of.

    The lower half of those is left to whoever hosts on this computer.
    """
    upper_half = range(DEFAULT_PORT + PORTS_TRIED // 2, DEFAULT_PORT + PORTS_TRIED)
    return [*random.sample(upper_half, GUEST_PORTS_TRIED), 0]


class Session:
    """One visit to one table, made by `host`, `join` or `resume`. Only `wait` and `close` block.

    Whatever goes wrong with the network arrives as the news `Closed`. Fold news into a `Mirror`.
    Without a `shelf`, what this device knows of the table lasts only as long as the session.
    The table's files are kept in `cache`, by default the profile's.
    If the table is reached through one of `servers`, this device uses that too.
    """

    def __init__(
        self,
        identity: Identity,
        visitor: Visitor,
        shelf: Shelf | None,
        ports: Sequence[int | None],
        cache: FileCache | None = None,
        servers: Sequence[KnownServer] = (),
    ) -> None:
        self._news: queue.SimpleQueue[News] = queue.SimpleQueue()
        self._ended = threading.Event()
        cache = cache or file_cache()
        self._porter = Porter(cache, self.send, self._tell)
        try:
            self._network = _open(identity, ports)
        except NetworkError as error:
            self._network = Network.offline()
            # The sentence is a format, in which braces would be fields.
            self._tell(Closed("offline", str(error).replace("{", "{{").replace("}", "}}")))
        is_online = self._network.port is not None
        self._doorway = Doorway(self._network, self._tell)
        self._lookout = Lookout(self._network, servers)
        self._device = Device(
            self._network.links,
            identity.key,
            replace(visitor, thinker=WORKER.think),
            self._doorway.pass_on,
            self._lookout.announce if is_online else None,
            shelf=MemoryShelf() if shelf is None else shelf,
            browse=self._browse if is_online else None,
            depot=Depot(cache, self._porter.do, self._on_network),
        )
        self._reach = self._reach_through(servers, visitor)
        self._network.start(self._reach or self._device, on_error=self._on_error)

    @classmethod
    def host(
        cls,
        identity: Identity,
        visitor: Visitor,
        plan: Plan,
        shelf: Shelf | None = None,
        *,
        lan: bool = False,
        port: int = DEFAULT_PORT,
        cache: FileCache | None = None,
        servers: Sequence[KnownServer] = (),
    ) -> Self:
        """Open a table and sit at it. Without `lan` it has no socket and announces nothing.

        The default port gives way to the next that is free; any other must be free, and 0 is any.
        Raises `ContentError`, saying why, for a plan that cannot be played.
        """
        first = found(plan, identity.key, os.urandom)
        if visitor.bot and visitor.bot not in GAMES[plan.game].bots:
            raise ContentError(f"There is no bot called {visitor.bot}.")
        ports = [None if port == DEFAULT_PORT else port] if lan else []
        session = cls(identity, visitor, shelf, ports, cache, servers)
        if not session._ended.is_set():
            session._network.call(lambda now: session._device.serve(first, now))
            session._offer_bundles(plan.settings.mods, plan.content)
        return session

    @classmethod
    def join(
        cls,
        identity: Identity,
        visitor: Visitor,
        target: Listing | Target,
        shelf: Shelf | None = None,
        *,
        cache: FileCache | None = None,
        servers: Sequence[KnownServer] = (),
    ) -> Self:
        """Go to a listed table, or to what `parse_target` read: a code, invite or address."""
        session = cls(identity, visitor, shelf, _guest_ports(), cache, servers)
        if isinstance(target, Code):
            session._lookout.join(session._device, target)
        else:
            session._network.call(partial(session._go_to, target))
        return session

    @classmethod
    def resume(
        cls, identity: Identity, visitor: Visitor, shelf: Shelf, servers: Sequence[KnownServer] = ()
    ) -> Self:
        """Go back to the table on a shelf, as its host or as a guest, whichever is needed.

        The others know this device's last port, so it takes that again if it is free.
        """
        last = whereabouts_on(shelf)
        ports = [] if last is None or last.port is None else [last.port, *_guest_ports()]
        session = cls(identity, visitor, shelf, ports, servers=servers)
        if not session._ended.is_set():
            session._network.call(session._device.resume)
        return session

    def send(self, request: Request) -> None:
        """Ask something of the table. Requests made before `Entered` wait for it."""
        self._network.call(lambda now: self._device.request(request, now))
        if isinstance(request, SetMods):
            self._offer_bundles(request.mods, request.content)
        elif isinstance(request, OpenPort):
            self._doorway.want(request.open)

    def offer(self, name: str, files: Mapping[str, bytes]) -> None:
        """Send a player's own pictures or sounds, by file name, to everyone at the table.

        They replace this device's last set of that name. Each device is told `FilesArrived`.
        """
        self._porter.offer(name, files)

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
        self._ended.wait(RETURN_SECONDS)
        self._network.stop()
        self._doorway.close()
        self._porter.close()
        self._lookout.close()

    def _reach_through(self, servers: Sequence[KnownServer], visitor: Visitor) -> "Reach | None":
        if (endpoint := self._network.endpoint) is None:
            return None
        # Like the endpoint, these are slow to import and of no use in solo play.
        from game.online.added import Added
        from net.server.reach import Reach

        return Reach(endpoint, self._device, visitor, Added(servers, self._network), self._tell)

    def _go_to(self, target: Listing | Invite | Address, now: float) -> None:
        if self._reach and isinstance(target, Invite):
            self._reach.join(target, now)
        else:
            self._device.join(target, now)

    def _offer_bundles(self, mods: tuple[str, ...], content: object) -> None:
        if self._network.port is not None:
            self._porter.offer_bundles(mods, content)

    def _on_network(self, job: Job) -> None:
        self._network.call(lambda _now: job())

    def _tell(self, item: News) -> None:
        if not self._ended.is_set():
            self._news.put(kept(item) if isinstance(item, Finished) else item)
        if isinstance(item, FilesArrived) and item.named.name == MODS_SET:
            self._porter.install(item)
        if isinstance(item, Closed):
            self._ended.set()

    def _browse(self, wanted: bool) -> None:
        self._lookout.browse(self._device, wanted)

    def _on_error(self, error: Exception) -> None:
        log.error("The table stopped", exc_info=error)
        self._lookout.announce(None)
        self._browse(False)
        self._tell(Closed("crashed", CLOSINGS["crashed"]))
