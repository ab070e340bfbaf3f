"""Fit the weights with which the `hard` bot reads a position: `python -m tools.odds`.

It plays games of `base`, notes everyone's standing every few turns, and finds the weights that
best foretell the winners (a conditional logit). Paste them into `engine/estates/bots/odds.py`.
"""

import argparse
from collections.abc import Iterator
from random import Random

import numpy as np

from engine.chance import seed_from_number
from engine.estates.bots import odds
from engine.estates.content import Content
from engine.estates.game import ESTATES
from engine.match import Match
from game.store.mods.library import load_content

PLAYERS = 4
EVERY_TURNS = 3
NEWTON_STEPS = 12
RIDGE = 5.0
"""Keeps terms that move together from taking large and opposite weights."""


def positions(content: Content, number: int) -> Iterator[list[odds.Standing]]:
    """The standings through one game of `normal` bots, the winner's first."""
    match, rng = Match(ESTATES, content, PLAYERS, seed_from_number(number)), Random(number)
    match.start()
    state, seen = match.state, {}
    while state.outcome is None:
        if state.turn % EVERY_TURNS == 0 and state.turn not in seen:
            seen[state.turn] = odds.standings(state)
        seat = state.offers[0].to if state.offers else ESTATES.waiting(state)[0]
        command = ESTATES.bots["normal"](match.view(frozenset({seat})), seat, rng)
        match.play(seat, command or ESTATES.fallback(state, seat))
    for standings in seen.values():
        if len(standings) == PLAYERS:
            yield [standings.pop(state.outcome.winner), *standings.values()]


def fit(samples: list[list[odds.Standing]]) -> odds.Standing:
    terms = np.array(samples, dtype=float)
    weights = np.zeros(terms.shape[2])
    for _ in range(NEWTON_STEPS):
        chances = np.exp(terms @ weights)
        chances /= chances.sum(axis=1, keepdims=True)
        apart = terms - np.einsum("gs,gst->gt", chances, terms)[:, None]
        curve = np.einsum("gs,gst,gsu->tu", chances, apart, apart) + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curve, apart[:, 0].sum(axis=0) - RIDGE * weights)
    return odds.Standing(*weights.round(3).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=800)
    content = load_content("estates", ["base"])
    assert isinstance(content, Content)
    games = range(parser.parse_args().games)
    print("WEIGHTS =", fit([sample for number in games for sample in positions(content, number)]))


if __name__ == "__main__":
    main()
