"""Whether a window that is left open for game upon game keeps growing."""

from tools.bench.figures import Figures, note
from tools.bench.window.asking import ask, scratch_home

GAMES = 8
ROUNDS = 3


def measure() -> Figures:
    note(f"Watching {GAMES} short games")
    with scratch_home() as home:
        return ask(home, "memory", GAMES, ROUNDS)
