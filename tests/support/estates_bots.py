"""Games of Estates between bots, on the shipped boards."""

from functools import cache
from random import Random

from engine.estates.bots import BOTS
from engine.estates.game import ESTATES
from engine.match import Match
from game.store.mods.library import load_content

MAX_TURNS = 2_000


@cache
def content(name="base"):
    return load_content("estates", [name])


def choice(state, seat=0, seed=0, *, level="normal"):
    return BOTS[level](ESTATES.view(state, frozenset({seat})), seat, Random(seed))


def moves(match, bots, rng):
    """Each seat, view and command once it is played. A refusal raises, and offers come first."""
    while (state := match.state).outcome is None:
        assert match.seq < 100 * (state.turn + 10), "a turn never ends"
        for seat in [*(offer.to for offer in state.offers), *ESTATES.waiting(state)]:
            if command := bots[seat](view := match.view(frozenset({seat})), seat, rng):
                break
        match.play(seat, command)
        yield seat, view, command


def play(board, levels, seed, turns=MAX_TURNS):
    """A match that is over, or has reached a turn."""
    match = Match(ESTATES, board, len(levels), bytes([seed]))
    match.start()
    for _move in moves(match, [BOTS[level] for level in levels], Random(seed)):
        if match.state.turn >= turns:
            break
    return match
