"""Estates, as the simulator measures it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from random import Random

from engine.estates import events as ev
from engine.estates.bots.one_track import STRATEGIES
from engine.estates.commands import Command
from engine.estates.content import Content
from engine.estates.holdings import net_worth, points, survivors
from engine.estates.state import State
from engine.rules import Bot, Lineup, Seat
from engine.study import Counts, Findings, Measure, Row, Strategy, Study, Table

WHOLE_GAME = -1
"""Stands for the tile in a count that is about none."""
INVESTMENT: Mapping[ev.Reason, int] = {
    "auction": 1, "deal": 1, "build": 1, "boost": 1, "takeover": 1,
    "rebate": -1, "sell": -1, "compensation": -1,
}  # fmt: skip
"""The payments that put money into a tile, or take some of it back."""

FIGURES = (
    Measure("building_rate", "Games with a building", "share"),
    Measure("buildings_per_game", "Buildings a game", "number"),
    Measure("trades_per_game", "Trades a game", "number"),
    Measure("takeovers_per_game", "Takeovers a game", "number"),
    Measure("bankruptcies_per_game", "Bankruptcies a game", "number"),
)
"""Each is a count, under the same key, divided by the games."""
TILE_MEASURES = (
    Measure("landings", "Landings", "number", plotted=True),
    Measure("invested", "Invested", "whole"),
    Measure("rent", "Rent", "whole"),
    Measure("return", "Return", "ratio", plotted=True),
)
TILE_NOTE = (
    "Means for one game. Invested is what all of a tile's owners paid the bank for it, its "
    "buildings and its boosts, less refunds. Return is rent divided by that."
)


class EstatesStudy:
    strategies: Mapping[str, Strategy[State, Command]] = STRATEGIES
    stand_ins: Mapping[str, Bot[State, Command]] = {}

    def lineup(self, content: Content, players: int, random: Random) -> Lineup:
        return Lineup.plain(players)

    def standings(self, state: State) -> dict[Seat, tuple[int, int]]:
        return {seat: (points(state, seat), net_worth(state, seat)) for seat in survivors(state)}

    def observe(self, events: Iterable[ev.Event]) -> Counts:
        counts: Counts = Counter()
        for event in events:
            match event:
                case ev.Moved():
                    counts["landings", event.tile] += 1
                case ev.Paid() if event.tile is not None:
                    if event.reason == "rent":
                        counts["rent", event.tile] += event.amount
                    elif sign := INVESTMENT.get(event.reason):
                        counts["spent" if sign > 0 else "refunded", event.tile] += event.amount
                case ev.LevelChanged() if event.level > event.was:
                    counts["building_rate", WHOLE_GAME] = 1
                    counts["buildings_per_game", WHOLE_GAME] += 1
                case ev.Traded():
                    counts["trades_per_game", WHOLE_GAME] += 1
                case ev.Acquired(by="takeover"):
                    counts["takeovers_per_game", WHOLE_GAME] += 1
                case ev.WentOut(by="bankruptcy"):
                    counts["bankruptcies_per_game", WHOLE_GAME] += 1
        return counts

    def findings(self, content: Content, counts: Counts, games: int) -> Findings:
        figures = tuple((figure, counts[figure.key, WHOLE_GAME] / games) for figure in FIGURES)
        rows = tuple(_row(content, place, counts, games) for place in range(len(content.tiles)))
        return Findings(figures, (Table("tiles", "Tiles", TILE_NOTE, TILE_MEASURES, rows),))


def _row(content: Content, place: int, counts: Counts, games: int) -> Row:
    tile, landings = content.tiles[place], counts["landings", place] / games
    if (deed := content.properties.get(place)) is None:
        return Row(tile.id, tile.name, None, (landings, None, None, None))
    invested, rent = counts["spent", place] - counts["refunded", place], counts["rent", place]
    earned = rent / invested if invested > 0 else None
    return Row(tile.id, tile.name, deed.group, (landings, invested / games, rent / games, earned))


ESTATES_STUDY: Study[Content, State, Command, ev.Event] = EstatesStudy()
