"""A game between bots, to watch whenever no people are playing."""

from typing import Annotated

from msgspec.structs import replace

from engine.games import GAMES
from net.server.config import Config, ConfigError, Section, flag
from net.server.service import Commons, Refuse
from net.server.tables.hosted import HostedTable
from net.server.tables.orders import Order, Terms
from net.server.tables.service import WithTables
from net.table.lobby import DEFAULT_PACE, GAME_SECONDS, Timing

KIND = "showcase"
TITLE = "Showcase"
BOTS = 4
INTERVAL_SECONDS = 20.0
"""How long a result stays on show."""
LOOK_SECONDS = 1.0


class ShowcaseConfig(Section, frozen=True, kw_only=True):
    enabled: Annotated[
        bool, flag("--showcase", "keep a bot game to watch whenever no people are playing")
    ] = False
    game: str = next(iter(GAMES))
    bots: tuple[str, ...] = ()
    """Each seat's level. By default, the best that needs no search."""


class Showcase(WithTables):
    """Once people play, it goes on only for as long as someone is watching that game."""

    name = "showcase"
    section = ShowcaseConfig

    def __init__(self, server: Commons) -> None:
        super().__init__(server)
        self._config = server.config[ShowcaseConfig]
        self._look_at = 0.0
        self._again_at: float | None = None

    def start(self, now: float) -> None:
        if self._config.game not in GAMES:
            raise ConfigError(f"showcase.game: no game is called {self._config.game!r}.")
        try:
            self._look(now)
        except Refuse as refusal:
            raise ConfigError(f"showcase: {refusal.detail}") from None

    @classmethod
    def is_wanted(cls, config: Config) -> bool:
        return config[ShowcaseConfig].enabled

    def tick(self, now: float) -> None:
        self._look(now)

    def next_timer(self) -> float | None:
        return self._look_at

    def _look(self, now: float) -> None:
        self._look_at = now + LOOK_SECONDS
        tables = self.tables
        table = next((each for each in tables.all.values() if each.terms.kind == KIND), None)
        are_playing = any(map(_has_people_playing, tables.all.values()))
        if table is None:
            if not (are_playing or tables.is_full):
                tables.begin(tables.open(self._order(), now), now)
        elif are_playing and not table.present:
            tables.close(table, "table_closed", now)
        elif table.lobby.stage == "playing":
            self._again_at = None
        elif self._again_at is None:
            self._again_at = now + INTERVAL_SECONDS
        elif now >= self._again_at and are_playing:
            tables.close(table, "table_closed", now)
        elif now >= self._again_at:
            tables.run(table, table.rematch, now)
            tables.begin(table, now)

    def _order(self) -> Order:
        game = self._config.game
        rules = GAMES[game]
        quick = [level for level in rules.bots if level not in rules.understudies]
        bots = self._config.bots or (quick[-1],) * BOTS
        settings = replace(
            self.tables.defaults(game),
            title=TITLE,
            seats=len(bots),
            spectators=True,
            approval=False,
            pace=DEFAULT_PACE,
            start_at=0,
            first=None,
            timing=Timing(GAME_SECONDS if rules.time_up is not None else 0),
        )
        return Order(
            game=game, terms=Terms(kind=KIND, is_fixture=True), settings=settings, bots=bots
        )


def _has_people_playing(table: HostedTable) -> bool:
    lobby = table.lobby
    return lobby.stage == "playing" and any(who.key in table.present for who in lobby.players)
