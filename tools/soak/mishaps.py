"""What goes wrong in an evening, and what people do meanwhile."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count, product

from engine.games import GAMES
from net import limits
from net.table import requests as ask
from tools.soak.network import Network
from tools.soak.player import Player

MOMENTS = (0.0, 0.0, 0.002, 0.02, 0.2)
"""Gaps between two things that people do "at the same time"."""


class Mishaps:
    """Each public method makes one thing happen, to whoever chance picks."""

    def __init__(
        self, network: Network, players: Sequence[Player], note: Callable[[str], None]
    ) -> None:
        self._network, self._random, self._players = network, network.random, players
        self._note, self._lines = note, count(1)
        self._cuts: list[set[tuple[Player, Player]]] = []
        self._absent: set[Player] = set()

    def heal(self) -> None:
        self._note("all is mended")
        self._network.loss = 0.0
        self._cuts.clear()
        self._lay_cuts()

    # Devices

    def kill(self) -> None:
        self._kill(self._victim(), self._a_while())

    def kill_many(self) -> None:
        for player in self._some():
            self._kill(player, self._a_while())

    def stay_away(self) -> None:
        """For long enough to stop being a member, or very nearly."""
        seconds, player = limits.AWAY_SECONDS + self._random.uniform(-1, 6), self._victim()
        if self._random.random() < 0.5:
            self._absent.add(player)
            self._kill(player, seconds)
        else:
            self._part([player], seconds, both_ways=True)

    def leave(self) -> None:
        for player in self._leavers():
            self._soon(partial(self._leave, player, ask.Leave(keep=self._random.random() < 0.1)))
            self._network.later(max(MOMENTS) + self._a_while(), partial(self._return, player))

    def go_home(self) -> None:
        """Leave for good, but never as the last player."""
        for player in self._leavers():
            lobby = player.device.guest.lobby
            staying = [p for p in self._players if p is not player and p not in self._absent]
            if lobby and any(lobby.seats_of(other.key) for other in staying):
                self._absent.add(player)
                self._soon(partial(self._leave, player, ask.Leave()))

    # The network

    def isolate(self) -> None:
        self._part([self._victim()], self._a_while(), both_ways=self._random.random() < 0.5)

    def split(self) -> None:
        self._part(self._some(), self._a_while(), both_ways=self._random.random() < 0.5)

    def fray(self) -> None:
        pairs = product(self._players, self._players)
        self._cut({pair for pair in pairs if self._random.random() < 0.3}, self._a_while())

    # People

    def chat(self) -> None:
        self._random.choice(self._players).send(ask.Chat(f"line {next(self._lines)}"))

    def fidget(self) -> None:
        """Ask to swap seats and answer, or seat a friend, or in a game have a bot stand in."""
        player, random = self._victim(), self._random
        if lobby := player.device.guest.lobby:
            seat = random.randrange(len(lobby.seats))
            if lobby.stage == "lobby" and random.random() < 0.2:
                player.send(ask.AddPlayer("Friend"))
            elif lobby.stage == "lobby":
                player.send(ask.Swap(seat))
                for other in self._some():
                    self._soon(partial(other.send, ask.AnswerSwap(random.random() < 0.7)))
            elif away := [seat for seat, who in enumerate(lobby.players) if who.away]:
                player.send(
                    ask.StandIn(random.choice(away), random.choice([*GAMES[lobby.game].bots]))
                )

    def _victim(self) -> Player:
        """A host, as often as not."""
        hosts = [p for p in self._players if p.is_running and p.device.leader]
        return self._random.choice(
            hosts if hosts and self._random.random() < 0.6 else self._players
        )

    def _some(self) -> list[Player]:
        return self._random.sample(self._players, self._random.randint(1, len(self._players)))

    def _leavers(self) -> list[Player]:
        """One, and perhaps the first others in seat order, who would be its heirs."""
        first = self._victim()
        others = [p for p in self._players if p is not first and p.is_running]
        return [first, *(p for p in others[:3] if self._random.random() < 0.4)]

    def _a_while(self) -> float:
        """Mostly near the times that it takes to miss a host and to elect one."""
        return self._random.uniform(0, self._random.choice((0.3, 2.5, 4, 8)))

    def _soon(self, action: Callable[[], None]) -> None:
        self._network.later(self._random.choice(MOMENTS), action)

    def _leave(self, player: Player, leave: ask.Leave) -> None:
        self._note(f"{player.name}: {leave}")
        player.send(leave)

    def _kill(self, player: Player, seconds: float) -> None:
        self._note(f"{player.name} is killed")
        player.station.kill()
        is_long = seconds > limits.AWAY_SECONDS / 2
        self._network.later(seconds, partial(self._return, player, is_due=is_long))

    def _return(self, player: Player, *, is_due: bool = False) -> None:
        if is_due:
            self._absent.discard(player)
        if not (player.is_running or player in self._absent):
            moved = self._random.random() < 0.3
            self._note(f"{player.name} resumes{' at a new address' * moved}")
            player.restart(moved=moved)
            self._lay_cuts()

    def _part(self, side: Sequence[Player], seconds: float, *, both_ways: bool) -> None:
        rest = [player for player in self._players if player not in side]
        ways = [set(product(side, rest)), set(product(rest, side))]
        self._cut(ways[0] | ways[1] if both_ways else self._random.choice(ways), seconds)

    def _cut(self, pairs: set[tuple[Player, Player]], seconds: float) -> None:
        def mend() -> None:
            self._cuts = [other for other in self._cuts if other is not pairs]
            self._lay_cuts()

        names = " ".join(sorted(f"{a.name}>{b.name}" for a, b in pairs if a is not b))
        self._note(f"cut for {seconds:.1f} s: {names}")
        self._cuts.append(pairs)
        self._lay_cuts()
        self._network.later(seconds, mend)

    def _lay_cuts(self) -> None:
        self._network.cuts = {(a.station, b.station) for pairs in self._cuts for a, b in pairs}
