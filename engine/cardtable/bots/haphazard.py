"""A bot that plays any plain command, for testing."""

from random import Random
from typing import Any

from engine.cardtable.bots import practice
from engine.cardtable.contract.legal import legal
from engine.cardtable.model.state import State
from engine.rules import Seat

WHIMS = 0.6
"""The share of its commands that are random. The rest are the practice bot's, so games end."""
SPOILERS = frozenset(
    {"concede", "end_game", "end_match", "eliminate", "restart", "pause", "undo", "redo"}
)
"""What would end, stop or unwind a game that others are playing."""


def choose(view: State, seat: Seat, random: Random) -> Any:
    sensible = practice.choose(view, seat, random)
    if sensible is None or random.random() >= WHIMS:
        return sensible
    kinds: dict[str, list[Any]] = {}
    for option in legal(view, seat):
        tag = option.command.__struct_config__.tag
        if option.refusal is None and tag not in SPOILERS:
            kinds.setdefault(tag, []).append(option.command)
    return random.choice(random.choice([*kinds.values(), [sensible]]))
