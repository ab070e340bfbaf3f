"""What every rule works with while one command is carried out."""

from collections.abc import Callable
from typing import Any, Generic, TypeAlias, TypeVar

from msgspec import Struct

from engine.chance import Chance
from engine.estates.events import Emit
from engine.estates.state import State
from engine.rules import Seat

C = TypeVar("C")


class Play(Struct, frozen=True, gc=False):
    state: State
    chance: Chance
    emit: Emit


class Handler(Struct, Generic[C], frozen=True):
    """A command's two halves: `check` gives a refusal code or None, and needs only a view."""

    check: Callable[[State, Seat, C], str | None]
    carry_out: Callable[[Play, Seat, C], None]


Handlers: TypeAlias = dict[type, Handler[Any]]


def check_turn(state: State, seat: Seat, *phases: str) -> str | None:
    """Refuse all but the player on turn, in one of these phases."""
    if state.phase not in phases:
        return "wrong_phase"
    return None if seat == state.current else "not_your_turn"


def check_cash(state: State, seat: Seat, cost: int) -> str | None:
    return None if state.players[seat].cash >= cost else "insufficient_funds"
