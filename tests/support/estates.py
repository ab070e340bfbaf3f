"""A small board, and a game on it that a test can arrange by hand."""

from itertools import count

import pytest

from engine.chance import Chance, seed_from_number
from engine.estates import commands as cmd
from engine.estates import content as c
from engine.estates.game import ESTATES
from engine.estates.state import Estate
from engine.match import Match
from engine.rules import Refusal


def street(name, group, price, house_cost=50):
    rents = (10, 30, 90, 270, 400, 550)
    return c.Property(
        id=name, name=name, group=group, price=price, rents=rents, house_cost=house_cost
    )


def utility(name):
    rents = (40, 100, 0, 0, 0, 0)
    return c.Property(
        id=name, name=name, group="works", price=200, rents=rents, rent_model="group_scaled"
    )


TILES = (
    c.Go(id="start", name="Start"),
    street("a1", "a", 60),
    street("a2", "a", 80),
    c.ChanceTile(id="chance", name="Chance"),
    c.Jail(id="jail", name="Jail"),
    utility("u1"),
    street("b1", "b", 300, 100),
    street("b2", "b", 300, 100),
    c.Expo(id="expo", name="Expo"),
    c.GoToJail(id="arrest", name="Go to Jail"),
    utility("u2"),
    c.Audit(id="audit", name="Audit", min_pct=5, max_pct=8),
    c.Tax(id="tax", name="Tax", amount=200),
)


def load_dice(match, *faces):
    """Change the seed to one under which the next command rolls these faces."""
    for number in count():
        match.seed = seed_from_number(number)
        chance = Chance(match.seed, match.seq + 1)
        if all(1 + chance.below(6) == face for face in faces):
            return


class Game:
    """Seat 0 starts. Keyword arguments are rule values."""

    def __init__(self, players=3, *, effects=None, events=(), gap=2, seed=0, **rules):
        effects = effects or [c.Windfall(50)]
        content = c.Content(
            tiles=TILES,
            chance=tuple(c.Card(f"card{n}", "", effect) for n, effect in enumerate(effects)),
            events=tuple(events),
            gap_turns=gap,
        )
        self.match = Match(
            ESTATES, ESTATES.configure(content, rules), players, seed_from_number(seed)
        )
        self.match.start(0)
        self.state = self.match.state
        self.players = self.state.players

    @property
    def cash(self):
        return [player.cash for player in self.players]

    def estate(self, tile):
        return self.state.estates.get(self.state.content.index[tile])

    def give(self, seat, *tiles, **fields):
        for tile in tiles:
            self.state.estates[self.state.content.index[tile]] = Estate(seat, **fields)

    def play(self, seat, command):
        return self.match.play(seat, command).events

    def refusal(self, seat, command):
        with pytest.raises(Refusal) as caught:
            self.play(seat, command)
        return caught.value.code

    def land(self, tile):
        """The player on turn moves onto the tile with their lowest card, not passing Start."""
        player = self.players[self.state.current]
        player.hand = self.state.content.full_hand
        player.position = self.state.content.index[tile] - player.hand[0]
        return self.play(self.state.current, cmd.Move(player.hand[0]))

    def idle(self, turns=1):
        """Turns in which nothing happens."""
        for _ in range(turns):
            if self.state.phase == "before_move":
                self.land("jail")
            self.play(self.state.current, cmd.EndTurn())

    def bid(self, *amounts):
        for seat, amount in enumerate(amounts):
            self.play(seat, cmd.Bid(amount))

    def imprison(self):
        """Seat 0 goes to jail, and its turn comes round again."""
        self.land("arrest")
        self.idle(len(self.players))


def only(kind, events):
    (found,) = (event for event in events if isinstance(event, kind))
    return found
