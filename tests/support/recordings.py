"""Recordings of bots' games."""

from functools import cache
from random import Random

from engine.chance import seed_from_number
from engine.games import GAMES
from engine.match import Match
from engine.recording import Player, Recording, Step
from tests.support.table import content

PLAYERS = (Player("Zoë", 0), Player("Søren", 1), Player("Ada", 2, "normal"))


@cache
def recorded(entries=70):
    """A game that the clock ends after so many entries, and its recording."""
    rules, rng = GAMES["estates"], Random(1)
    match = Match(rules, content(), len(PLAYERS), seed_from_number(1))
    match.start()
    while match.seq < entries - 1:
        seat = rules.waiting(match.state)[0]
        match.play(seat, rules.bots["normal"](match.view(frozenset({seat})), seat, rng))
    match.play(None, rules.time_up)
    steps = (Step(e.seq, e.seq * 1000, tuple(e.events), e.seat, e.command) for e in match.entries)
    return match, Recording(
        id="00ff-1",
        game="estates",
        players=PLAYERS,
        started=1_800_000_000,
        steps=tuple(steps),
        content=match.content,
        title="Café night",
        mods=("base",),
        seats=(0,),
        seed=match.seed,
        result=rules.result(match.state),
    )
