"""The `random` bot: any legal command but resigning."""

from random import Random

from engine.estates import commands as cmd
from engine.estates.legal import legal
from engine.estates.state import State
from engine.rules import Seat


def choose(view: State, seat: Seat, rng: Random) -> cmd.Command | None:
    allowed = [
        option.command
        for option in legal(view, seat)
        if option.refusal is None and not isinstance(option.command, cmd.Resign)
    ]
    return rng.choice(allowed) if allowed else None
