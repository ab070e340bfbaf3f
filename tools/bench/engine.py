"""The speed of the rules: random games of Estates, in turns with catanatron's, and then cards."""

import random
import time
from collections.abc import Callable
from importlib.util import find_spec

from engine.chance import seed_from_number
from engine.estates.allowed import allowed
from engine.estates.content import Content
from engine.estates.game import ESTATES
from engine.match import Match
from engine.sim import MAX_TURNS
from game.store.mods.library import load_mods
from tools.bench import cards
from tools.bench.figures import Figures, note, percentile

PLAYERS = 4
ROUNDS = 40
ROUND_SECONDS = 0.1
"""Short turns, so that other work on the machine slows both engines alike."""


def measure() -> Figures:
    content = load_mods(ESTATES.id, ["base"]).content
    compare = find_spec("catanatron") is not None
    if not compare:
        note("catanatron is not installed, so nothing is compared: pip install -e '.[bench]'")
    ours, theirs = [], []
    for number in range(ROUNDS):
        ours.append(_rate(lambda seed: play_estates(content, seed), number))
        if compare:
            theirs.append(_rate(play_catanatron, number))
    estates = percentile(ours, 50)
    catanatron = percentile(theirs, 50) if compare else None
    return {
        "estates_per_s": round(estates),
        "catanatron_per_s": catanatron and round(catanatron),
        "estates_to_catanatron": catanatron and round(estates / catanatron, 2),
        **cards.measure(),
    }


def _rate(play: Callable[[int], int], number: int) -> float:
    """Actions for each second of processor time, over whole games with their setting up."""
    seeds, actions, began = random.Random(number), 0, time.process_time()
    while (spent := time.process_time() - began) < ROUND_SECONDS:
        actions += play(seeds.randrange(1, 2**32))
    return actions / spent


def play_estates(content: Content, seed: int) -> int:
    """Play one game and count its commands. Each is listed, checked again and journalled."""
    choose = random.Random(seed).choice
    match = Match(ESTATES, content, PLAYERS, seed_from_number(seed))
    match.start()
    state = match.state
    while (waiting := ESTATES.waiting(state)) and state.turn < MAX_TURNS:
        commands = allowed(state, waiting[0])
        commands.pop()  # Resigning, which comes last, would end a game in a few moves.
        match.play(waiting[0], choose(commands))
    return match.seq - 1


def play_catanatron(seed: int) -> int:
    from catanatron import Color, Game, RandomPlayer

    game = Game([RandomPlayer(color) for color in Color], seed=seed)
    game.play()
    return len(game.state.actions)
