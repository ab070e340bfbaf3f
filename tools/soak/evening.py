"""One seed's evening: a table gathers, suffers, is mended, and must finish its game."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import NamedTuple

from engine.games import GAMES
from game.store.mods.library import load_mods
from net.host.ledger import found
from net.limits import MAX_PLAYERS
from net.table import news
from net.table import requests as ask
from net.table.lobby import Settings, Timing
from net.table.plans import Plan, Visitor
from tools.soak.mishaps import Mishaps
from tools.soak.network import Network, Station
from tools.soak.player import Player
from tools.soak.watch import Broken, Watch, require

Weights = dict[Callable[[Mishaps], None], int]


class Game(NamedTuple):
    """How to play a game briefly. Devices for which there is no seat watch."""

    id: str
    pace: float
    """Of its bots. A game with a clock is cut short by that, and one without must be quick."""
    changes: Mapping[str, int] = {}
    seats: int = MAX_PLAYERS
    decision_seconds: int = 1
    """A turn that is always cut short before its attack lands would never end a game."""


class Weather(NamedTuple):
    seconds: float
    mishaps: Weights
    opens_with: Callable[[Mishaps], None] | None = None
    is_fair: bool = False
    """Nothing is lost and nobody crashes, so the game must end without those who have left."""


PLAYED = (
    *[Game("estates", pace=0.3)] * 3,
    Game("cards", pace=0.05, changes={"life": 1, "best_of": 3}, seats=3, decision_seconds=5),
)
"""Each has an evening in every weather, in turn. A match of cards takes far longer to play."""

_TALK: Weights = {Mishaps.chat: 5, Mishaps.fidget: 4}
_CRASHES: Weights = {Mishaps.kill: 4, Mishaps.kill_many: 1, Mishaps.leave: 3}
_CUTS: Weights = {Mishaps.isolate: 4, Mishaps.split: 2, Mishaps.fray: 1}
WEATHERS = (
    Weather(12, _TALK | _CRASHES),
    Weather(12, _TALK | _CUTS),
    Weather(10, _TALK | _CRASHES | _CUTS),
    Weather(16, _TALK | _CRASHES | _CUTS),
    Weather(42, _TALK | _CRASHES | _CUTS, opens_with=Mishaps.stay_away),
    Weather(6, _TALK | {Mishaps.go_home: 4}, is_fair=True),
)
NAMES = ("Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gil", "Hana", "Ida", "Jo")
MISHAPS_PER_EVENING = (8, 30)
ROUND_SECONDS = 0.5
PATIENCE_SECONDS = 360
NO_SEAT = ("started", "full")
"""What someone is told who gave up their seat in the lobby, and comes back too late."""
EXPECTED_CLOSINGS = ("left", "kept", "host_left", *NO_SEAT)


@cache
def _content(game: str) -> object:
    return load_mods(game).content


class Evening:
    """`play` raises `Broken`, or whatever a device raised. `diary` says what had happened."""

    def __init__(self, seed: int) -> None:
        self.network = network = Network(seed)
        self.watch = Watch()
        self.diary: list[str] = []
        random = self._random = network.random
        self.weather = WEATHERS[seed % len(WEATHERS)]
        self._game = PLAYED[seed // len(WEATHERS) % len(PLAYED)]
        self._rules = rules = GAMES[self._game.id]
        devices = random.choice([2, 3, 3, 4, 4, 5, random.randint(6, len(NAMES))])
        self._seats = min(devices + random.randint(0, 1), rules.players[-1], self._game.seats)
        self.players = [
            Player(network, self._visitor(name, watch=n >= self._seats), self._hear)
            for n, name in enumerate(NAMES[:devices])
        ]
        self._matches = random.choice([1, 1, 2])
        self._by_key = {player.key: player for player in self.players}
        self._mishaps = Mishaps(network, self.players, self._note)
        self._starts_at = self._healed_at = float("inf")
        network.after_step = self._check

    def play(self) -> None:
        self._gather()
        self._suffer()
        self._mishaps.heal()
        self._healed_at = self.network.now
        while waiting := [player.name for player in self.players if not self._is_done(player)]:
            is_early = self.network.now < self._healed_at + PATIENCE_SECONDS
            require(is_early, f"the game never ends for {', '.join(waiting)}")
            self._round()

    def _visitor(self, name: str, *, watch: bool) -> Visitor:
        level = self._random.choice([*self._rules.bots])
        return Visitor(name=name, watch=watch, bot=level, pace=self._game.pace, calendar=lambda: 0)

    def _gather(self) -> None:
        network, random, (host, *guests) = self.network, self._random, self.players
        clock = random.randint(2, int(self.weather.seconds) // self._matches)
        settings = Settings(
            seats=self._seats,
            changes=dict(self._game.changes),
            timing=Timing(
                clock if self._rules.time_up else 0,
                0,
                dict.fromkeys(self._rules.clocks, self._game.decision_seconds),
            ),
            pace=self._game.pace,
        )
        plan = Plan(game=self._game.id, content=_content(self._game.id), settings=settings)
        host.device.serve(found(plan, host.key, random.randbytes), network.now)
        for guest in guests:
            guest.device.join(host.station.address, network.now)
            network.run(0.02)
        network.run(0.1)
        self._starts_at = network.now + random.choice([0, 0, random.uniform(0, 5)])

    def _suffer(self) -> None:
        network, random, weather = self.network, self._random, self.weather
        network.delay = (0.001, random.choice([0.003, 0.03, 0.03 if weather.is_fair else 0.2]))
        network.duplicates = random.choice([0, 0.2])
        network.loss = 0.0 if weather.is_fair else random.choice([0, 0.05, 0.25])
        self._note(f"loss {network.loss}, delay up to {network.delay[1]} s")
        kinds, weights = list(weather.mishaps), list(weather.mishaps.values())
        chosen = random.choices(kinds, weights, k=random.randint(*MISHAPS_PER_EVENING))
        plan = [(random.uniform(0, weather.seconds - 1), mishap) for mishap in chosen]
        if weather.opens_with:
            plan.append((random.uniform(0, 5), weather.opens_with))
        for seconds, mishap in plan:
            network.later(seconds, partial(mishap, self._mishaps))
        for _ in range(int(weather.seconds / ROUND_SECONDS)):
            self._round()

    def _round(self) -> None:
        """Do what discovery would, and what a host who wants to play would."""
        network = self.network
        for player in filter(lambda player: player.is_running, self.players):
            if player.is_browsing:
                near = [p for p in self.players if network.passes(p.station, player.station)]
                player.device.sight([seen for p in near if (seen := p.listing)], network.now)
                network.stepped(player.station)
            host = player.device.host
            if host and host.lobby.stage == "lobby" and network.now >= self._starts_at:
                if None in host.lobby.seats:
                    player.send(ask.AddBot(self._random.choice([*self._rules.bots])))
                player.send(ask.Start(force=True))
            elif host and host.lobby.stage == "finished" and host.lobby.match < self._matches:
                player.send(ask.Rematch())
        network.run(ROUND_SECONDS)

    def _is_done(self, player: Player) -> bool:
        """Whether it has seen the end. One that should be there and is not is started again."""
        story, finished = self.watch.stories.get(self._matches), player.finished
        if player.closed in NO_SEAT or (self.weather.is_fair and player.closed == "left"):
            return True
        if not (story and finished and finished.digest == story.match.digest()):
            finished = None
        if not player.is_running or (finished and finished.audit.fault == "unrevealed"):
            require(not self.weather.is_fair, f"{player.name} lost a table that nothing harmed")
            self._note(f"{player.name} resumes")
            player.restart()
            return False
        if story and finished and story.begun.lobby.seats_of(player.key):
            require(finished.audit.outcome == "passed", f"{player.name} has no audit")
        return finished is not None

    def _check(self, station: Station) -> None:
        self.watch.look_at(self._by_key[station.key])
        for sent in self.network.tap:
            self.watch.overhear(sent)
        self.network.tap.clear()

    def _hear(self, player: Player, item: news.News) -> None:
        self.watch.hear(player, item)
        match item:
            case news.Closed() if item.reason not in EXPECTED_CLOSINGS:
                raise Broken(f"{player.name} was put out: {item.reason}")
            case news.Closed():
                self._note(f"{player.name} is out: {item.reason}")
            case news.Entered() if leader := player.device.leader:
                self._note(f"{player.name} hosts in {leader.journal.term}")
            case news.Paused():
                self._note(f"{player.name} waits for {', '.join(item.waiting_for)}")
            case news.Finished():
                self._note(f"{player.name} finishes at entry {item.seq}: {item.audit.outcome}")

    def _note(self, text: str) -> None:
        self.diary.append(f"{self.network.now:8.3f}  {text}")
