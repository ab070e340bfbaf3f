"""What the games came to. The terminal, the JSON and the page all say it from here."""

import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from engine.sim import HALF_TIME, MAX_TURNS, STAGES, Tally, Trial
from engine.study import Findings, Unit
from game.cli.commands.sim.odds import Rate

DEFAULT_BOT = "normal"
FALSE_ALARMS = 0.05
"""The most often that a game with no dominant strategy is warned of one, over all of them."""
_FORMATS: Mapping[Unit, str] = {"share": ".0%", "number": ",.1f", "whole": ",.0f", "ratio": ".2f"}


class Verdict(NamedTuple):
    """How a one-track strategy fared."""

    name: str
    habit: str
    rate: Rate
    luck: float
    dominates: bool
    unfinished: int


@dataclass(frozen=True)
class Report:
    trial: Trial
    changes: Sequence[str]
    """The mods and rules that were asked for."""
    tally: Tally
    seconds: float
    strategy_tallies: Mapping[str, Tally]

    @property
    def fair_share(self) -> float:
        return 1 / self.trial.players

    @cached_property
    def findings(self) -> Findings:
        return self.trial.study.findings(self.trial.content, self.tally.observed, self.tally.games)

    @cached_property
    def median_turns(self) -> float:
        return statistics.median(self.tally.turns.elements())

    @property
    def bots(self) -> list[tuple[str, Rate]]:
        """Each entry of `--bots`, named with the number of seats that it fills."""
        *names, last = self.trial.bots
        filled = self.trial.players - len(names)
        names.append(f"{last} ×{filled}" if filled > 1 else last)
        wins, games = self.tally.wins_by_entry, self.tally.games
        return [(name, Rate(wins[entry], games)) for entry, name in enumerate(names)]

    @property
    def turn_order(self) -> list[Rate]:
        wins, games = self.tally.wins_by_turn_order, self.tally.games
        return [Rate(wins[place], games) for place in range(self.trial.players)]

    @property
    def leads(self) -> list[Rate]:
        """How a sole leader fared, after each stage but the last."""
        return [Rate(self.tally.led_and_won[at], self.tally.led[at]) for at in range(1, STAGES)]

    @property
    def half_time(self) -> Rate:
        return self.leads[HALF_TIME - 1]

    @cached_property
    def verdicts(self) -> list[Verdict]:
        verdicts = []
        for name, tally in self.strategy_tallies.items():
            rate = Rate(tally.wins_by_entry[0], tally.games)
            luck, habit = rate.luck(self.fair_share), self.trial.study.strategies[name].habit
            dominates = luck < FALSE_ALARMS / len(self.strategy_tallies)
            verdicts.append(Verdict(name, habit, rate, luck, dominates, tally.unfinished))
        return verdicts

    @property
    def warnings(self) -> list[str]:
        warnings = [
            f"{verdict.name} dominates: it wins {verdict.rate.share:.0%} of "
            f"{verdict.rate.games:,} games (likely {span(verdict.rate)}), "
            f"where a fair share is {self.fair_share:.0%}."
            for verdict in self.verdicts
            if verdict.dominates
        ]
        for name, tally in [("", self.tally), *self.strategy_tallies.items()]:
            if tally.unfinished:
                games = f"{tally.games:,} games{name and f' with {name}'}"
                warnings.append(
                    f"{tally.unfinished:,} of {games} had not ended after {MAX_TURNS:,} turns."
                )
        return warnings

    @property
    def reassurance(self) -> str | None:
        """What can be said if no strategy was shown to dominate, which is not that none does."""
        if not self.verdicts or any(verdict.dominates for verdict in self.verdicts):
            return None
        if open_cases := [v.name for v in self.verdicts if v.rate.interval[1] > self.fair_share]:
            return (
                "No one-track strategy was shown to dominate, but these games are too few to "
                f"clear {', '.join(open_cases)}. Raise --strategy-games."
            )
        return "Every one-track strategy wins less than its fair share."


def ranked(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def shown(value: float | None, unit: Unit) -> str:
    return "" if value is None else format(value, _FORMATS[unit])


def span(rate: Rate) -> str:
    low, high = rate.interval
    return f"{100 * low:.0f}-{high:.0%}"
