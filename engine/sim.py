"""Games between bots, and what many of them add up to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from engine.chance import seed_from_number
from engine.match import Match
from engine.rules import AnyRules, Bot, Refusal, Seat
from engine.study import AnyStudy, Counts

MAX_TURNS = 2_000
MAX_COMMANDS = 200_000
"""Ends a game in which bots go round in circles within one turn."""
STAGES = 10
"""The lead is noted after each tenth of a game's turns."""
HALF_TIME = STAGES // 2


@dataclass
class Tally:
    """Totals that can be added, so that games may be played in any order and in any process."""

    games: int = 0
    unfinished: int = 0
    stalls: int = 0
    """How often no bot would act, so that the table had to play for one."""
    commands: Counter[str] = field(default_factory=Counter)
    events: Counter[str] = field(default_factory=Counter)
    games_with: Counter[str] = field(default_factory=Counter)
    """For each type of command, the games in which it was played at all."""
    refusals: Counter[str] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    turns: Counter[int] = field(default_factory=Counter)
    wins_by_entry: Counter[int] = field(default_factory=Counter)
    wins_by_turn_order: Counter[int] = field(default_factory=Counter)
    led: Counter[int] = field(default_factory=Counter)
    """For each stage, the finished games in which one seat alone had the best score."""
    led_and_won: Counter[int] = field(default_factory=Counter)
    half_time_favourite_won: int = 0
    """The games won by the half-time leader, with ties for the lead broken."""
    observed: Counts = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        for name, value in vars(other).items():
            setattr(self, name, getattr(self, name) + value)


@dataclass(frozen=True)
class Trial:
    """What to play. The last of `bots` fills the seats that the others leave."""

    rules: AnyRules
    study: AnyStudy
    content: object
    players: int
    bots: Sequence[str]
    seed: int

    def play(self, numbers: Iterable[int]) -> Tally:
        """Play the games with these numbers. Each depends only on its number and the seed."""
        tally = Tally()
        for number in numbers:
            self._play_one(number, tally)
        return tally

    def entries(self, number: int) -> list[int]:
        """Which entry of `bots` each seat has. They move on by one seat every game."""
        last = len(self.bots) - 1
        return [min((seat - number) % self.players, last) for seat in range(self.players)]

    def _bot(self, name: str) -> Bot[Any, Any]:
        study = self.study
        return self.rules.bots.get(name) or study.stand_ins.get(name) or study.strategies[name].bot

    def _play_one(self, number: int, tally: Tally) -> None:
        rules, entries = self.rules, self.entries(number)
        seed = seed_from_number(self.seed * 2**64 + number)
        random = Random(seed)
        first = random.randrange(self.players)
        match = Match(rules, self.content, self.players, seed)
        match.start(first, self.study.lineup(self.content, self.players, random))
        _play_out(match, [self._bot(self.bots[entry]) for entry in entries], random, tally)

        commands = _by_tag(entry.command for entry in match.entries[1:])
        events = [event for entry in match.entries for event in entry.events]
        tally.games += 1
        tally.commands += commands
        tally.games_with.update(commands.keys())
        tally.events.update(_by_tag(events))
        tally.observed.update(self.study.observe(events))
        tally.turns[rules.turn(match.state)] += 1
        if (result := rules.result(match.state)) is None:
            tally.unfinished += 1
            return
        tally.endings[result.by] += 1
        tally.wins_by_entry.update(entries[seat] for seat in result.winners)
        tally.wins_by_turn_order.update((seat - first) % self.players for seat in result.winners)
        self._follow_lead(match, result.winners, tally)

    def _follow_lead(
        self, match: Match[Any, Any, Any, Any], winners: Sequence[Seat], tally: Tally
    ) -> None:
        """Go through a finished game again: only now is it known when half-time was."""
        rules, entries = self.rules, iter(match.entries)
        state, turns = rules.blank(self.content, self.players), rules.turn(match.state)
        for stage in range(1, STAGES):
            while rules.turn(state) < turns * stage // STAGES:
                for event in next(entries).events:
                    rules.apply(state, event)
            standings = self.study.standings(state)
            leader = max(standings, key=lambda seat: tuple(standings[seat]))
            if [own[0] for own in standings.values()].count(standings[leader][0]) == 1:
                tally.led[stage] += 1
                tally.led_and_won[stage] += leader in winners
            if stage == HALF_TIME:
                tally.half_time_favourite_won += leader in winners


def _play_out(
    match: Match[Any, Any, Any, Any], bots: Sequence[Bot[Any, Any]], random: Random, tally: Tally
) -> None:
    rules, state = match.rules, match.state
    viewers = [frozenset({seat}) for seat in range(match.players)]
    interrupted = False

    def first_choice(seats: Iterable[Seat]) -> tuple[Seat, object] | None:
        for seat in seats:
            command = bots[seat](rules.view(state, viewers[seat]), seat, random)
            if command is not None:
                return seat, command
        return None

    for _ in range(MAX_COMMANDS):
        waiting = rules.waiting(state)
        if not waiting and (move := rules.host_move(state)) is not None:
            match.play(None, move)
            continue
        if not waiting or rules.turn(state) >= MAX_TURNS:
            return
        # A view is dear, so the other seats are asked only after something like an offer, which
        # may have given them something to answer, or when those that must act will not.
        others = [seat for seat in range(match.players) if seat not in waiting]
        choice = first_choice([*others, *waiting] if interrupted else [*waiting, *others])
        try:
            if choice is not None:
                match.play(*choice)
                interrupted = not rules.answers_decision(choice[1])
                continue
            tally.stalls += 1
        except Refusal as refusal:
            tally.refusals[refusal.code] += 1
        match.play(waiting[0], rules.fallback(state, waiting[0]))


def _by_tag(values: Iterable[Any]) -> Counter[str]:
    kinds: Counter[Any] = Counter(map(type, values))
    return Counter({kind.__struct_config__.tag: count for kind, count in kinds.items()})
