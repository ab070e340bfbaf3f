"""The server's `Node`: it sorts links between the services and the tables, and keeps them apart."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from net import limits, wire
from net.link import Closed, CloseReason, Key, LinkEvent, LinkId, Links, Opened, Received
from net.server import messages
from net.server.config import Config, ServerConfig
from net.server.database import Database
from net.server.messages import Answer, Ask
from net.server.premises import Job, Surroundings
from net.server.service import Client, Commons, Later, Refuse, Service
from net.server.tables.service import Tables
from net.table.lobby import tidy
from net.timing import earliest

REST_SECONDS = 1.0
"""How long a service whose tick failed is left alone."""


class Server(Commons):
    """Raises `DatabaseError`. Call `start` before anything else."""

    def __init__(
        self,
        links: Links,
        key: Key,
        db: Database,
        config: Config,
        world: Surroundings,
        services: Sequence[type[Service]],
    ) -> None:
        super().__init__(links, key, db, config, world)
        self._silent: dict[LinkId, float] = {}
        """When each link that has not said what it is for must have, earliest first."""
        self._resting: dict[Service, float] = {}
        for kind in services:
            db.migrate(kind.name, kind.migrations)
        for kind in services:
            if kind.is_wanted(config):
                self.services.append(kind(self))
                self.counts.update(dict.fromkeys(kind.totals, 0))
        self._handlers = {
            str(call.__struct_config__.tag): (call, handler)
            for service in self.services
            for call, handler in service.handlers().items()
        }
        self._offered = tuple(service.name for service in self.services if service.handlers())
        tables = self.service(Tables)
        assert tables is not None
        self.tables: Tables = tables

    def start(self, now: float) -> None:
        """Raises `ConfigError`."""
        for service in self.services:
            service.start(now)

    def stop(self) -> None:
        for service in reversed(self.services):
            self.guarded(service.stop)

    def drop(self, link: LinkId, reason: str, now: float) -> None:
        self.links.close(link, reason)
        self._forget(Closed(link, reason), now)

    def on_link(self, event: LinkEvent, now: float) -> None:
        try:
            self._route(event, now)
        except wire.Nonsense:
            self.drop(event.link, CloseReason.NONSENSE, now)
        except Exception as error:
            self.drop(event.link, self._refusal(error).code, now)

    def tick(self, now: float) -> None:
        while self._silent and now >= next(iter(self._silent.values())):
            self.drop(next(iter(self._silent)), CloseReason.TOO_SLOW, now)
        for service in self.services:
            if (due := self._due(service)) is None or now < due:
                continue
            if service is self.tables:
                # Each table commits and fails by itself.
                service.tick(now)
            elif not self.guarded(partial(service.tick, now)):
                self._resting[service] = now + REST_SECONDS

    def next_timer(self) -> float | None:
        return earliest([next(iter(self._silent.values()), None), *map(self._due, self.services)])

    def _due(self, service: Service) -> float | None:
        try:
            due = service.next_timer()
        except Exception as error:
            self._refusal(error)
            return None
        return None if due is None else max(due, self._resting.get(service, due))

    def _route(self, event: LinkEvent, now: float) -> None:
        if isinstance(event, Opened):
            self._open(event, now)
        elif isinstance(event, Closed):
            self._forget(event, now)
        elif self.tables.owns(event.link):
            self.tables.on_link(event, now)
        elif not isinstance(event, Received):
            return
        elif client := self.clients.get(event.link):
            self._answer(client, event.data, now)
        elif self._silent.pop(event.link, None) is None:
            return
        elif wire.tag_of(event.data) == "visit":
            self._greet(self.opened[event.link], event.data, now)
        else:
            self.tables.greet(self.opened[event.link], event, now)

    def _open(self, event: Opened, now: float) -> None:
        if refusal := self.objection(lambda each: each.check_link(event.key, event.address)):
            self.links.close(event.link, refusal.code)
        else:
            self.opened[event.link] = event
            self._silent[event.link] = now + limits.HELLO_SECONDS

    def _greet(self, opened: Opened, data: bytes, now: float) -> None:
        link = opened.link
        if wire.decode(data, messages.Opening).protocol != messages.PROTOCOL:
            self.links.send(link, wire.encode(wire.OtherVersion(wire.VERSION)))
            return self.drop(link, "other_version", now)
        visit = wire.decode(data, messages.Visit)
        if self.words.objects_to(visit.name):
            return self.drop(link, "rude_name", now)
        client = Client(link, opened.key, opened.address, tidy(visit.name) or "?", visit.avatar)
        self.clients[link] = client
        self._by_key.setdefault(client.key, []).append(client)
        self.links.limit(link, limits.MAX_MESSAGE_BYTES)
        name = self.config[ServerConfig].name
        greeted = messages.Greeted(name, wire.VERSION, self._offered, client.address)
        self.links.send(link, wire.encode(greeted))
        return self.tell(lambda service: service.on_arrive(client, now))

    def _forget(self, event: Closed, now: float) -> None:
        self.opened.pop(event.link, None)
        self._silent.pop(event.link, None)
        if self.tables.owns(event.link):
            self.tables.on_link(event, now)
        elif client := self.clients.pop(event.link, None):
            self._by_key[client.key].remove(client)
            if not self._by_key[client.key]:
                del self._by_key[client.key]
            self.tell(lambda service: service.on_leave(client, now))

    def _answer(self, client: Client, data: bytes, now: float) -> None:
        if (ask := wire.read(data, Ask)) is None:
            if not client.calls.take(now):
                self.drop(client.link, "flooding", now)
            return
        self.counts["calls"] += 1
        self._reply(client, ask.id, partial(self._handle, client, ask), now)

    def _handle(self, client: Client, ask: Ask, now: float) -> object:
        if not client.calls.take(now):
            raise Refuse("too_fast")
        try:
            if (found := self._handlers.get(wire.tag_of(ask.call))) is None:
                raise Refuse("not_offered")
            kind, handler = found
            call = wire.decode(ask.call, kind)
        except wire.Nonsense as error:
            raise Refuse("malformed", str(error)) from None
        return handler(client, call, now)

    def _reply(self, client: Client, ask_id: int, step: Job, now: float) -> None:
        try:
            with self.db.transaction():
                value = step(now)
                if isinstance(value, Later):
                    self.world.spawn(partial(self._work, client, ask_id, value))
                    return
                answer = Answer(ask_id, wire.raw(value))
        except Exception as error:
            refusal = self._refusal(error)
            detail = tidy(refusal.detail)[: limits.MAX_CHAT_CHARACTERS]
            answer = Answer(ask_id, refusal=refusal.code, detail=detail)
        self.links.send(client.link, wire.encode(answer))

    def _work(self, client: Client, ask_id: int, later: Later) -> None:
        try:
            step = partial(later.then, later.work())
        except Exception as error:
            step = partial(_raise, error)
        self.world.post(partial(self._reply, client, ask_id, step))


def _raise(error: Exception, _now: float) -> Any:
    raise error
