"""The `random` bot: any legal command but resigning."""

from random import Random

from engine.estates import commands as cmd
from engine.estates.allowed import allowed
from engine.estates.state import State
from engine.rules import Seat


def choose(view: State, seat: Seat, rng: Random) -> cmd.Command | None:
    commands = [command for command in allowed(view, seat) if not isinstance(command, cmd.Resign)]
    return rng.choice(commands) if commands else None
