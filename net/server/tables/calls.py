"""The calls about hosted tables: what there is to play, the list, codes, and opening one."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Protocol

from engine.rules import ContentError
from net.invite import Code, TargetError, parse_target
from net.limits import MAX_TABLES_LISTED
from net.link import Key, TableId
from net.server.messages import Call
from net.server.service import Client, Commons, Handler, Later, Refuse, Watchers
from net.server.tables import messages
from net.server.tables.config import TablesConfig
from net.server.tables.hosted import HostedTable, Keeper
from net.server.tables.messages import GameRow, TableRow, Ticket
from net.server.tables.orders import Order, Terms
from net.table.lobby import Settings


class _Tables(Keeper, Protocol):
    all: dict[TableId, HostedTable]

    def defaults(self, game: str) -> Settings: ...

    def open(self, order: Order, now: float) -> HostedTable: ...

    def close(self, table: HostedTable, reason: str, now: float) -> None: ...


class TableCalls:
    def __init__(self, server: Commons, tables: _Tables) -> None:
        self._server, self._tables, self._config = server, tables, server.config[TablesConfig]
        self.watchers = Watchers(server, messages.TablesChanged())

    def handlers(self) -> Mapping[type[Call[Any]], Handler]:
        return {
            messages.ListGames: self._games,
            messages.ListTables: self._list,
            messages.FindTable: self._find,
            messages.OpenTable: self._open,
        }

    def _games(self, _client: Client, _call: object, _now: float) -> tuple[GameRow, ...]:
        tables, stock = self._tables, self._server.world.stock
        return tuple(
            GameRow(game, tables.defaults(game), tuple(stock.mods(game)))
            for game in self._config.games
        )

    def _rows(self, key: Key) -> Iterator[TableRow]:
        tables = self._tables
        for table in tables.all.values():
            if not table.is_spent and tables.may_enter(key, table):
                yield table.row(key)
        for service in self._server.services:
            yield from service.listed(key)

    def _list(self, client: Client, _call: object, _now: float) -> tuple[TableRow, ...]:
        self.watchers.add(client)
        rows = sorted(self._rows(client.key), key=lambda row: (not row.yours, row.advert.started))
        return tuple(rows[:MAX_TABLES_LISTED])

    def _find(self, client: Client, call: messages.FindTable, _now: float) -> TableRow:
        with suppress(TargetError):
            code = parse_target(call.code)
            for row in self._rows(client.key):
                if Code(row.advert.code) == code:
                    return row
        raise Refuse("no_such_table")

    def _open(self, client: Client, call: messages.OpenTable, _now: float) -> Later:
        server = self._server
        if call.game not in self._config.games:
            raise Refuse("no_such_game")
        settings = call.settings or self._tables.defaults(call.game)
        if server.words.objects_to(settings.title):
            raise Refuse("rude_title")
        offered = {mod.id for mod in server.world.stock.mods(call.game)}
        if missing := [mod for mod in settings.mods if mod not in offered]:
            raise Refuse("no_such_mod", missing[0])
        self._check(client.key, call.group)
        order = Order(
            game=call.game,
            terms=Terms(opener=client.key, group=call.group, private=call.private),
            settings=settings,
            bots=call.bots,
            password=call.password,
        )
        return Later(partial(self._load, call.game, settings.mods), partial(self._found, order))

    def _check(self, key: Key, group: str) -> None:
        if refusal := self._server.objection(lambda service: service.check_order(key, group)):
            raise refusal
        if sum(not table.is_spent for table in self._opened_by(key)) >= self._config.per_player:
            raise Refuse("too_many_tables")

    def _opened_by(self, key: Key) -> list[HostedTable]:
        return [table for table in self._tables.all.values() if table.terms.opener == key]

    def _load(self, game: str, mods: tuple[str, ...]) -> None:
        # Opening the table gives the error.
        with suppress(ContentError):
            self._server.world.stock.load(game, mods)

    def _found(self, order: Order, _loaded: None, now: float) -> Ticket:
        assert order.terms.opener is not None
        self._check(order.terms.opener, order.terms.group)
        tables, own = self._tables, self._opened_by(order.terms.opener)
        spent = [table for table in own if table.is_spent]
        if spent and len(own) >= self._config.per_player:
            tables.close(spent[0], "table_closed", now)
        return tables.open(order, now).ticket
