"""What a service is: calls that it answers, hooks that it hears, and tables in the database."""

import logging
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar, NamedTuple, TypeAlias, TypeVar

from net import wire
from net.link import Address, Key, LinkId, Links
from net.server.config import Config, Section
from net.server.database import Database
from net.server.messages import Call, Push, Told
from net.server.premises import Job, Premises, Surroundings
from net.server.tables.hosted import HostedTable
from net.server.tables.messages import TableRow
from net.server.tables.orders import Outcome
from net.timing import Allowance

CALLS_PER_SECOND = 20
CALL_BURST = 60

S = TypeVar("S", bound="Service")

log = logging.getLogger(__name__)


class Refuse(Exception):
    """Turns down a call, or a link. Whatever the call wrote to the database is undone."""

    def __init__(self, code: str, detail: str = "") -> None:
        super().__init__(code)
        self.code, self.detail = code, detail


@dataclass(eq=False, slots=True)
class Client:
    """One link to the services. A key may have several."""

    link: LinkId
    key: Key
    address: Address
    name: str
    avatar: str = ""
    calls: Allowance = field(default_factory=lambda: Allowance(CALLS_PER_SECOND, CALL_BURST))


class Commons(Premises, ABC):
    """The server as its services see it: who is online, and each other."""

    def __init__(
        self, links: Links, key: Key, db: Database, config: Config, world: Surroundings
    ) -> None:
        super().__init__(links, key, db, config, world)
        self.services: list[Service] = []
        self.clients: dict[LinkId, Client] = {}
        self.counts: Counter[str] = Counter(calls=0, faults=0)
        """Totals since the start, by name."""
        self._by_key: dict[Key, list[Client]] = {}

    def service(self, kind: type[S]) -> S | None:
        return next((each for each in self.services if isinstance(each, kind)), None)

    def clients_of(self, key: Key) -> Sequence[Client]:
        """Empty for someone who is not online."""
        return self._by_key.get(key, ())

    def push(self, to: Client | Key, push: Push) -> None:
        data = wire.encode(Told(wire.raw(push)))
        for client in [to] if isinstance(to, Client) else self.clients_of(to):
            self.links.send(client.link, data)

    @abstractmethod
    def drop(self, link: LinkId, reason: str, now: float) -> None:
        """Hang up on a link of either kind."""

    def post(self, job: Job) -> None:
        """Run `job(now)` on the server's thread, as a transaction. Any thread may call this."""
        self.world.post(lambda now: self.guarded(partial(job, now)))

    def metrics(self) -> dict[str, float]:
        """The figures as they stand. The totals are in `counts`."""
        figures: dict[str, float] = {"links": len(self.opened), "online": len(self._by_key)}
        self.tell(lambda service: figures.update(service.metrics()))
        return figures

    def tell(self, hook: Callable[["Service"], object]) -> None:
        """Run a hook on every service."""
        for service in self.services:
            self.guarded(partial(hook, service))

    def tell_move(self, key: Key, now: float) -> None:
        self.tell(lambda service: service.on_move(key, now))

    def objection(self, check: Callable[["Service"], object]) -> Refuse | None:
        """The first service's refusal. A check that fails refuses."""
        try:
            for service in self.services:
                check(service)
        except Exception as error:
            return self._refusal(error)
        return None

    def guarded(self, step: Callable[[], object]) -> bool:
        """Run a step as a transaction. False, and a line in the log, if it failed."""
        try:
            with self.db.transaction():
                step()
        except Exception as error:
            self._refusal(error)
            return False
        return True

    def _refusal(self, error: Exception) -> Refuse:
        if isinstance(error, Refuse):
            return error
        self.counts["faults"] += 1
        log.error("A service failed", exc_info=error)
        return Refuse("server_fault")


class Watchers(set[Client]):
    """Who has a list as it stands. Each is told of its next change, once, and then asks again."""

    def __init__(self, server: Commons, push: Push) -> None:
        super().__init__()
        self._server, self._push = server, push

    def tell(self, keys: Iterable[Key]) -> None:
        for key in keys:
            for client in filter(self.__contains__, self._server.clients_of(key)):
                self.remove(client)
                self._server.push(client, self._push)


class Later(NamedTuple):
    """A handler's result that needs slow work.

    `work()` runs on another thread, and then `then(result, now)` gives the answer on the server's.
    Either may raise `Refuse`.
    """

    work: Callable[[], Any]
    then: Callable[[Any, float], object]


Handler: TypeAlias = Callable[[Client, Any, float], object]
"""Takes the client, its call and `now`, and returns the answer or a `Later`."""


class Service:
    """Override what is needed. Each handler and hook is one transaction, and may fail alone."""

    name: ClassVar[str]
    """Of its section in the file, of its migrations, and the start of its messages' tags."""
    section: ClassVar[type[Section]] = Section
    migrations: ClassVar[Sequence[str]] = ()
    """SQL scripts. Once one is released it never changes: add another."""
    totals: ClassVar[Sequence[str]] = ()
    """What it adds to in `server.counts`. Each starts at 0, so alerts see its first step."""

    def __init__(self, server: Commons) -> None:
        self.server, self.db = server, server.db

    @classmethod
    def is_wanted(cls, config: Config) -> bool:
        """If not, it is never made, and its calls are refused as `not_offered`."""
        return True

    def handlers(self) -> Mapping[type[Call[Any]], Handler]:
        return {}

    def start(self, now: float) -> None:
        """Every service has been made. Raising `ConfigError` stops the server from starting."""

    def stop(self) -> None:
        """The server is stopping, and the database is still open."""

    def tick(self, now: float) -> None:
        """Called once `next_timer` has come."""

    def next_timer(self) -> float | None:
        return None

    def metrics(self) -> Iterable[tuple[str, float]]:
        """Figures as they stand, by name."""
        return ()

    def listed(self, key: Key) -> Iterable[TableRow]:
        """Tables that run elsewhere, for this person's list. See `Tables.changed`."""
        return ()

    def check_link(self, key: Key, address: Address) -> None:
        """Raise `Refuse` to hang up on a new link, of either kind."""

    def check_sign_in(self, client: Client) -> None:
        """Raise `Refuse` to undo the link that was just made between its key and an account."""

    def check_entry(self, key: Key, table: HostedTable) -> None:
        """Raise `Refuse` to keep someone out of a table. They do not see it listed either."""

    def check_order(self, key: Key, group: str) -> None:
        """Raise `Refuse` to stop someone from opening a table, perhaps for a playgroup."""

    def on_arrive(self, client: Client, now: float) -> None:
        """The client has been greeted."""

    def on_leave(self, client: Client, now: float) -> None:
        """It is no longer among `server.clients`."""

    def on_move(self, key: Key, now: float) -> None:
        """Someone came to a table or left one: see `where` of `Tables` and of `Rendezvous`."""

    def on_table(self, table: HostedTable, now: float) -> None:
        """A table opened, closed (`is_closed`), or its row in the list changed."""

    def on_finished(self, outcome: Outcome, now: float) -> None:
        """A game ended. What this writes is committed exactly once, even if the server dies."""
