"""Cursors, drags and pings. They are datagrams: relayed at once, never stored, and free to lose."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from engine.rules import Seat
from net.limits import GESTURES_OVERTAKEN, GESTURES_PER_SECOND, MAX_THINGS_IN_GESTURE
from net.table.lobby import SeatNumber

GestureKind: TypeAlias = Literal["cursor", "drag", "ping"]
_Number: TypeAlias = Annotated[int, Meta(ge=-(2**31), lt=2**31)]


class Gesture(Struct, frozen=True, array_like=True):
    """Where a seat is pointing: a request from its device, and news to every other.

    Only the game's screens know what `area`, `x`, `y` and `things` mean. Everyone at the table is
    sent them, so they must name nothing that is hidden.
    """

    seat: SeatNumber
    kind: GestureKind
    area: _Number = 0
    x: _Number = 0
    y: _Number = 0
    things: Annotated[tuple[_Number, ...], Meta(max_length=MAX_THINGS_IN_GESTURE)] = ()
    """What is being dragged. A drag of nothing is a drop."""


class Gestures:
    """One device's end. Of each seat and kind only the latest counts, going out or coming in."""

    def __init__(self) -> None:
        self._unsent: dict[tuple[Seat, GestureKind], Gesture] = {}
        self._heard: dict[tuple[Seat, GestureKind], int] = {}
        self._sent = 0
        self._next_at = 0.0

    def add(self, gesture: Gesture) -> None:
        self._unsent[gesture.seat, gesture.kind] = gesture

    def take_due(self, now: float) -> tuple[int, Gesture] | None:
        """The next to send, with its number."""
        if not self._unsent or now < self._next_at:
            return None
        self._sent, self._next_at = self._sent + 1, now + 1 / GESTURES_PER_SECOND
        return self._sent, self._unsent.pop(next(iter(self._unsent)))

    def next_timer(self) -> float | None:
        return self._next_at if self._unsent else None

    def is_fresh(self, number: int, gesture: Gesture) -> bool:
        """False for one that was doubled or overtaken. A far lower number is a new process's."""
        last = self._heard.get((gesture.seat, gesture.kind), 0)
        if 0 <= last - number < GESTURES_OVERTAKEN:
            return False
        self._heard[gesture.seat, gesture.kind] = number
        return True
