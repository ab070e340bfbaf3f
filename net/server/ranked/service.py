"""The ranked queue. It lives in memory; its tables and their ratings are in the database."""

import logging
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Annotated, Any

from msgspec.structs import replace

from engine.games import GAMES
from net.link import Key, TableId
from net.server.accounts.service import Accounts
from net.server.config import Config, ConfigError, Section, flag
from net.server.messages import Call
from net.server.ranked import messages
from net.server.ranked.messages import Ladder, Queue, Rung
from net.server.ranked.no_shows import NoShows
from net.server.ranked.pairing import Waiter, next_party
from net.server.ranked.ratings import MIGRATIONS, Player, Ratings
from net.server.ranked.steward import Steward
from net.server.service import Client, Commons, Handler, Refuse
from net.server.tables.config import TablesConfig
from net.server.tables.hosted import HostedTable
from net.server.tables.messages import Ticket
from net.server.tables.orders import Order, Outcome, Terms
from net.server.tables.service import WithTables
from net.table.lobby import standard_timing

KIND = "ranked"
TITLE = "Ranked"
GAME = next(name for name, rules in GAMES.items() if rules.time_up is not None)
"""Only a game that a clock can end is sure to give a result."""
LOOK_SECONDS = 0.5

log = logging.getLogger(__name__)


class RankedConfig(Section, frozen=True, kw_only=True):
    enabled: Annotated[bool, flag("--ranked", "keep a queue for rated games, and a ladder")] = False


class Ranked(WithTables):
    name = "ranked"
    section = RankedConfig
    migrations = MIGRATIONS
    totals = ("games_rated", "ranked_no_shows")

    def __init__(self, server: Commons) -> None:
        super().__init__(server)
        self.ratings = Ratings(self.db, GAME)
        self._no_shows = NoShows()
        self._waiters: dict[Key, Waiter] = {}
        self._stewards: dict[TableId, Steward] = {}
        self._told: dict[Client, Queue] = {}
        """Who watches the queue, and what each last heard."""
        self._look_at: float | None = None

    @classmethod
    def is_wanted(cls, config: Config) -> bool:
        return config[RankedConfig].enabled

    def handlers(self) -> Mapping[type[Call[Any]], Handler]:
        return {
            messages.WatchQueue: self._watch,
            messages.JoinQueue: self._join,
            messages.LeaveQueue: self._leave,
            messages.GetLadder: self._ladder,
            messages.GetRated: lambda _client, call, _now: self.ratings.rated(call.table),
        }

    def start(self, now: float) -> None:
        if GAME not in self.server.config[TablesConfig].games:
            raise ConfigError(f"--ranked needs a server that hosts {GAME}: see --game.")
        for table in self.tables.all.values():
            self.on_table(table, now)

    def metrics(self) -> Iterable[tuple[str, float]]:
        yield "ranked_queue", len(self._waiters)
        yield "ranked_tables", len(self._stewards)

    def next_timer(self) -> float | None:
        return self._look_at

    def tick(self, now: float) -> None:
        for steward in list(self._stewards.values()):
            self.server.guarded(partial(self._look_after, steward, now))
        while not self.tables.is_full and (party := next_party(self._waiters.values(), now)):
            if not self.server.guarded(partial(self._seat, party, now)):
                break
        awaited = {key: it.table.ticket for it in self._stewards.values() for key in it.awaited()}
        for client, told in self._told.items():
            if (queue := self._queue(client, awaited.get(client.key), now)) != told:
                self._told[client] = queue
                self.server.push(client, queue)
        self._look_at = now + LOOK_SECONDS if self._waiters or self._stewards else None

    def on_leave(self, client: Client, now: float) -> None:
        self._step_out(client)
        self._told.pop(client, None)

    def on_table(self, table: HostedTable, now: float) -> None:
        if table.terms.kind != KIND:
            return
        steward = self._stewards.get(table.id)
        if table.is_closed:
            self._stewards.pop(table.id, None)
        elif steward is None or steward.table is not table:
            self._stewards[table.id] = Steward(self.tables, table, now)
        self._wake(now)

    def on_finished(self, outcome: Outcome, now: float) -> None:
        if outcome.terms.kind == KIND:
            self._rate(self.tables.all[outcome.table])

    # Calls

    def _watch(self, client: Client, _call: object, now: float) -> Queue:
        queue = self._told[client] = self._queue(client, self._ticket(client.key), now)
        return queue

    def _join(self, client: Client, call: object, now: float) -> Queue:
        key = client.key
        if not self._ticket(key):
            player = self._player(key)
            self._check_account(player)
            self._no_shows.check(player.holder, now)
            since = self._waiters[key].since if key in self._waiters else now
            self._waiters[key] = Waiter(client, player, self.ratings.of(player), since)
            self._wake(now)
        return self._watch(client, call, now)

    def _leave(self, client: Client, call: object, now: float) -> Queue:
        self._step_out(client)
        return self._watch(client, call, now)

    def _ladder(self, client: Client, call: messages.GetLadder, _now: float) -> Ladder:
        ratings, asker = self.ratings, self._player(client.key)
        unplaced = Rung(None, client.key, client.name, client.avatar, ratings.of(asker))
        own, rungs = ratings.rung(asker) or unplaced, ratings.rungs(asker, call.skip)
        return Ladder(GAME, ratings.players(), rungs, own, ratings.recent(asker))

    # The queue

    def _wake(self, now: float) -> None:
        if self._look_at is None:
            self._look_at = now

    def _waiter(self, client: Client) -> Waiter | None:
        waiter = self._waiters.get(client.key)
        return waiter if waiter and waiter.client is client else None

    def _step_out(self, client: Client) -> None:
        if self._waiter(client):
            del self._waiters[client.key]

    def _queue(self, client: Client, ticket: Ticket | None, now: float) -> Queue:
        if waiter := self._waiter(client):
            return Queue(len(self._waiters), waiter.waited(now), waiter.window(now))
        return Queue(len(self._waiters), ticket=ticket)

    def _ticket(self, key: Key) -> Ticket | None:
        stewards = self._stewards.values()
        return next((each.table.ticket for each in stewards if each.expects(key)), None)

    def _holder(self, key: Key) -> str:
        accounts = self.server.service(Accounts)
        return (accounts and accounts.last_account(key)) or key.hex()

    def _player(self, key: Key) -> Player:
        """Whoever waits in the queue stays who they were when they joined it."""
        if waiter := self._waiters.get(key):
            return waiter.player
        self.ratings.inherit(player := Player(self._holder(key), key))
        return player

    def _check_account(self, player: Player) -> None:
        """One person with two devices must not meet themselves, even by signing out of one."""
        if (accounts := self.server.service(Accounts)) is None:
            return
        accounts.require_for_ranked(player.key)
        busy = {key: waiter.player.holder for key, waiter in self._waiters.items()}
        for table, steward in self._stewards.items():
            seats = self.ratings.holders(table).items()
            busy |= {key: holder for key, holder in seats if steward.expects(key)}
        busy.pop(player.key, None)
        if player.holder in {*busy.values(), *map(self._holder, busy)}:
            raise Refuse("account_in_use")

    # The tables

    def _seat(self, party: list[Waiter], now: float) -> None:
        tables, keys = self.tables, tuple(waiter.client.key for waiter in party)
        settings = replace(
            tables.defaults(GAME),
            title=TITLE,
            seats=len(keys),
            start_at=len(keys),
            timing=standard_timing(GAMES[GAME]),
            first=None,
            approval=False,
        )
        order = Order(game=GAME, terms=Terms(kind=KIND, players=keys), settings=settings)
        table = tables.open(order, now)
        self._stewards[table.id].summon()
        for key in keys:
            self.ratings.seat(table.id, self._waiters.pop(key).player)

    def _look_after(self, steward: Steward, now: float) -> None:
        if steward.table.is_closed:
            return
        if steward.table.lobby.stage == "finished":
            # It may have ended while ranked play was off, or rating it may have failed.
            self._rate(steward.table)
        holders = self.ratings.holders(steward.table.id)
        steward.look(now)
        for key in steward.take_no_shows():
            self._no_shows.note(holders[key], now)
            self.server.counts["ranked_no_shows"] += 1

    def _rate(self, table: HostedTable) -> None:
        ledger = table.host.ledger
        result = ledger.rules.result(ledger.match.state) if ledger.match else None
        assert result is not None
        holders, today = self.ratings.holders(table.id), int(self.server.calendar())
        if rated := self.ratings.rate(table.lobby, holders, result.places, today):
            log.info("Table %s is rated", table.lobby.code)
            self.server.counts["games_rated"] += 1
            for change in rated.changes:
                self.server.push(change.key, rated)
                if waiter := self._waiters.get(change.key):
                    waiter.rating = self.ratings.of(waiter.player)
