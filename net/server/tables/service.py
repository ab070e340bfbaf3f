"""Every hosted table: opening, finding, running and closing them, each apart from the rest."""

import logging
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, partial
from math import inf
from typing import Any

from msgspec.structs import replace

from engine.games import GAMES
from engine.rules import ContentError
from net import wire
from net.discovery.advert import Advert
from net.host.ledger import found
from net.link import CloseReason, Key, LinkEvent, LinkId, Opened, Received, TableId
from net.server.config import ConfigError
from net.server.messages import Call
from net.server.service import Client, Commons, Handler, Refuse, Service
from net.server.tables.calls import TableCalls
from net.server.tables.config import TablesConfig
from net.server.tables.hosted import HostedTable
from net.server.tables.journal import MIGRATIONS, StoredJournal
from net.server.tables.orders import Order
from net.succession.messages import Canvass
from net.table.lobby import Settings
from net.table.plans import Plan
from net.table.reasons import Denial
from net.table.records import Founded, Record

FAULTS_FORGIVEN = 3
FAULT_MEMORY_SECONDS = 60.0
"""A table that fails more often than that, in this time, is put aside until the next start."""
LIST_GAP_SECONDS = 0.5
TICKS_AT_ONCE = 16
"""So that a crowd of tables that are all due does not keep packets waiting."""

log = logging.getLogger(__name__)


class Tables(Service):
    name = "tables"
    section = TablesConfig
    migrations = MIGRATIONS
    totals = ("tables_opened", "games_finished", "table_faults")

    def __init__(self, server: Commons) -> None:
        super().__init__(server)
        self._config = server.config[TablesConfig]
        self._calls = TableCalls(server, self)
        self.all: dict[TableId, HostedTable] = {}
        self._routes: dict[LinkId, HostedTable] = {}
        self._links: dict[HostedTable, tuple[LinkId, ...]] = {}
        self._timers: dict[HostedTable, float] = {}
        self._adverts: dict[HostedTable, Advert] = {}
        self._faults: dict[TableId, list[float]] = {}
        self._list_told_at: float | None = None

    # For other services

    @property
    def is_full(self) -> bool:
        return len(self.all) >= self._config.max_tables

    def open(self, order: Order, now: float) -> HostedTable:
        """Raises `Refuse`."""
        if self.is_full:
            raise Refuse("server_full")
        settings = order.settings or self.defaults(order.game)
        try:
            table_id, first = self._first_record(order, settings)
        except ContentError as error:
            raise Refuse("bad_table", str(error)) from None
        terms, opened = wire.encode(order.terms), int(self.server.calendar())
        with self.db.transaction():
            self.db.execute(
                "INSERT INTO hosted_tables VALUES (?, ?, ?, 0)", table_id, terms, opened
            )
            StoredJournal(self.db, table_id).append(first)
            table = self.all[table_id] = HostedTable(self.server, self, table_id, now)
        log.info("Table %s opened (%s)", table.lobby.code, order.game)
        self.server.counts["tables_opened"] += 1
        goods = self.server.world.stock.load(order.game, settings.mods)
        self.run(table, partial(table.offer_bundles, settings.mods, goods.bundles), now)
        return table

    def defaults(self, game: str) -> Settings:
        return self._config.defaults.get(game) or Settings()

    def where(self, key: Key) -> HostedTable | None:
        """The table that someone is at: by preference, one at which they have a seat."""
        tables = [table for table in self.all.values() if key in table.present]
        return max(tables, key=lambda table: bool(table.lobby.seats_of(key)), default=None)

    def may_enter(self, key: Key, table: HostedTable, *, is_invited: bool = False) -> bool:
        """Whoever may not is told that there is no such table."""
        if table.terms.private and not (is_invited or table.knows(key)):
            return False
        return not self.server.objection(lambda service: service.check_entry(key, table))

    def begin(self, table: HostedTable, now: float) -> bool:
        """Start with whoever is seated, once they have added to the seed. False if none can."""
        try:
            table.host.ledger.opening(force=True)
        except Denial:
            return False
        self.run(table, partial(table.host.start_soon, now), now)
        return True

    def close(self, table: HostedTable, reason: str, now: float) -> None:
        """For good. The reason is a code of `net.table.reasons.CLOSINGS`."""
        if not table.is_closed:
            log.info("Table %s closed (%s)", table.lobby.code, reason)
            self.server.guarded(
                partial(self.db.execute, "DELETE FROM hosted_tables WHERE id = ?", table.id)
            )
            self._faults.pop(table.id, None)
            self._remove(table, reason, now)
            self._tell_gone(table, now)

    def put_out(self, table: HostedTable, key: Key, now: float) -> None:
        """Expel someone, if they are there. Only `check_entry` keeps them from coming back."""
        if table.lobby.person(key):
            self.run(table, partial(table.host.put_out, key), now)

    def changed(self, now: float) -> None:
        """The list is no longer what was last sent."""
        if self._list_told_at is None and self._calls.watchers:
            self._list_told_at = now + LIST_GAP_SECONDS

    def run(self, table: HostedTable, step: Callable[[], object], now: float) -> None:
        """Do anything to a table. If that fails, it is made again from its journal."""
        if table.is_closed:
            return
        present = table.present
        try:
            step()
            self._follow_links(table)
            has_changed = table.settle(now)
            self._timers[table] = min(table.next_timer() or 0.0, self._closes_at(table))
            if has_changed:
                self._follow_links(table)
                self._tell_changes(table, present, now)
        except Exception:
            log.exception("Table %s failed", table.lobby.code)
            self._recover(table, now)

    # For the server

    def handlers(self) -> Mapping[type[Call[Any]], Handler]:
        return self._calls.handlers()

    def start(self, now: float) -> None:
        for game in (*self._config.games, *self._config.defaults):
            if game not in GAMES:
                raise ConfigError(f"tables: no game is called {game!r}; try {', '.join(GAMES)}.")
        for game in self._config.games:
            try:
                self._first_record(Order(game=game), self.defaults(game))
            except ContentError as error:
                raise ConfigError(f"tables.defaults.{game}: {error}") from None
        for (table_id,) in self.db.rows("SELECT id FROM hosted_tables ORDER BY rowid"):
            if self._restore(table_id, now) and self.all[table_id].terms.is_fixture:
                self.close(self.all[table_id], "table_closed", now)

    def metrics(self) -> Iterable[tuple[str, float]]:
        tables = self.all.values()
        yield "tables", len(tables)
        yield "tables_playing", sum(table.lobby.stage == "playing" for table in tables)
        yield "people_at_tables", sum(len(table.present) for table in tables)

    def on_leave(self, client: Client, now: float) -> None:
        self._calls.watchers.discard(client)

    def owns(self, link: LinkId) -> bool:
        return link in self._routes

    def greet(self, opened: Opened, event: Received, now: float) -> None:
        """Take a link whose first message is for a table. Raises `Nonsense`."""
        is_canvass = wire.tag_of(event.data) == "canvass"
        if is_canvass:
            table_id: TableId | None = wire.decode(event.data, Canvass).table
        elif wire.decode(event.data, wire.Greeting).protocol == wire.PROTOCOL:
            table_id = wire.decode(event.data, wire.Hello).table
        else:
            self.server.links.send(opened.link, wire.encode(wire.OtherVersion(wire.VERSION)))
            return self.server.drop(opened.link, "other_version", now)
        table = self.all.get(table_id or b"")
        if table is None or (is_canvass and not table.knows(opened.key)):
            return self.server.drop(opened.link, "no_such_table" if table_id else "a_server", now)
        self.run(table, partial(table.on_link, opened, now), now)
        if is_canvass:
            return table.answer_canvass(opened)
        return self.run(table, partial(table.on_link, event, now), now)

    def on_link(self, event: LinkEvent, now: float) -> None:
        table = self._routes[event.link]
        self.run(table, partial(table.on_link, event, now), now)

    def tick(self, now: float) -> None:
        due = [table for table, at in self._timers.items() if at <= now]
        for table in sorted(due, key=self._timers.__getitem__)[:TICKS_AT_ONCE]:
            if now >= self._closes_at(table):
                self.close(table, "table_closed", now)
            else:
                self.run(table, partial(table.host.tick, now), now)
        if self._list_told_at is not None and now >= self._list_told_at:
            self._list_told_at = None
            self._calls.watchers.tell([client.key for client in self._calls.watchers])

    def next_timer(self) -> float | None:
        at = min(self._timers.values(), default=inf)
        at = at if self._list_told_at is None else min(at, self._list_told_at)
        return None if at == inf else at

    def _first_record(self, order: Order, settings: Settings) -> tuple[TableId, Record]:
        server, codes = self.server, {table.lobby.code for table in self.all.values()}
        content = server.world.stock.load(order.game, settings.mods).content
        plan = Plan(
            game=order.game,
            content=content,
            settings=settings,
            bots=order.bots,
            password=order.password,
        )
        while True:
            record = found(plan, order.terms.opener or server.key, server.entropy)
            assert isinstance(record.change, Founded)
            lobby = replace(record.change.lobby, served=True)
            if lobby.code not in codes:
                return lobby.id, replace(record, change=replace(record.change, lobby=lobby))

    def _restore(self, table_id: TableId, now: float) -> bool:
        try:
            table = self.all[table_id] = HostedTable(self.server, self, table_id, now)
        except Exception:
            log.exception("Table %s cannot be read, and stays in the database", table_id.hex())
            return False
        self._timers[table] = now
        return True

    def _closes_at(self, table: HostedTable) -> float:
        since = None if table.terms.is_fixture else table.empty_since
        return inf if since is None else since + 60 * self._config.empty_minutes

    def _follow_links(self, table: HostedTable) -> None:
        """A host hangs up by itself, and the transport tells nobody of that."""
        links, before = table.host.links, self._links.get(table, ())
        if links != before:
            self._links[table] = links
            self._routes.update(dict.fromkeys(links, table))
            for link in set(before).difference(links):
                del self._routes[link]
                self.server.opened.pop(link, None)

    def _tell_changes(self, table: HostedTable, present: frozenset[Key], now: float) -> None:
        server, advert = self.server, table.host.advert(self.server.key)
        if outcome := table.outcome():
            with self.db.transaction():
                query = "UPDATE hosted_tables SET reported = ? WHERE id = ?"
                self.db.execute(query, outcome.lobby.match, table.id)
                table.reported = outcome.lobby.match
                server.tell(lambda service: service.on_finished(outcome, now))
            server.counts["games_finished"] += 1
        has_moved = present != table.present
        if not table.is_closed and (advert != self._adverts.get(table) or has_moved):
            self._adverts[table] = advert
            self._publish(table, advert, now)
        self._tell_moves(present ^ table.present, now)

    def _tell_gone(self, table: HostedTable, now: float) -> None:
        self._publish(table, None, now)
        self._tell_moves(table.present, now)

    def _tell_moves(self, keys: Iterable[Key], now: float) -> None:
        for key in sorted(keys):
            self.server.tell_move(key, now)

    def _publish(self, table: HostedTable, advert: Advert | None, now: float) -> None:
        announce, terms = self.server.world.announce, table.terms
        if announce and not (terms.private or terms.group):
            announce(table.id, advert)
        self.changed(now)
        self.server.tell(lambda service: service.on_table(table, now))

    def _remove(self, table: HostedTable, reason: str, now: float) -> None:
        table.is_closed = True
        del self.all[table.id]
        self._timers.pop(table, None)
        self._adverts.pop(table, None)
        for link in {*self._links.pop(table, ()), *table.host.links}:
            self._routes.pop(link, None)
            self.server.drop(link, reason, now)

    def _recover(self, table: HostedTable, now: float) -> None:
        """Its guests take it for a lost link, and come back to what was last committed."""
        self.server.counts["table_faults"] += 1
        if table.is_closed:
            return
        recent = [at for at in self._faults.get(table.id, ()) if now - at < FAULT_MEMORY_SECONDS]
        self._faults[table.id] = [*recent, now]
        is_forgiven = len(recent) < FAULTS_FORGIVEN
        self._remove(table, CloseReason.LOST if is_forgiven else "crashed", now)
        if is_forgiven and self._restore(table.id, now):
            self._tell_moves(table.present, now)
        else:
            log.error("Table %s is put aside until the next start", table.lobby.code)
            self._tell_gone(table, now)


class WithTables(Service):
    """A service that uses the hosted tables, which every server has."""

    @cached_property
    def tables(self) -> Tables:
        tables = self.server.service(Tables)
        assert tables is not None
        return tables
