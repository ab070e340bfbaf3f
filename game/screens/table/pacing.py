"""How fast an update is shown, so that it fits its time and a late screen catches up."""

from collections.abc import Iterable
from typing import NamedTuple

from game.ui import MotionProfile

MAX_UPDATE_SECONDS = 4.0
TAIL_SECONDS = 0.5
"""Kept free for the motion that the last event sets off."""
READING_SHARE = 0.7
"""The most of a crowded update that goes to what must be read."""
HURRY_BEHIND = 3
"""With this many updates waiting, holds are halved; with twice as many, dropped."""


class Beat(NamedTuple):
    """The time that an event deserves. Time to `read` is kept when motion is reduced."""

    seconds: float = 0.0
    read: bool = False


class Pacing:
    """Shares out one update's time, so that its last events are seen as well as its first."""

    def __init__(self, beats: Iterable[Beat] = ()) -> None:
        self._left = budget = MAX_UPDATE_SECONDS - TAIL_SECONDS
        reading = moving = 0.0
        for beat in beats:
            reading += beat.seconds * beat.read
            moving += beat.seconds * (not beat.read)
        to_read = min(reading, max(budget - moving, READING_SHARE * budget))
        self._reading = to_read / reading if reading else 1.0
        self._moving = min(1.0, (budget - to_read) / moving) if moving else 1.0

    def skip(self) -> None:
        self._reading = self._moving = 0.0

    def share(self, beat: Beat, behind: int) -> float:
        """How much of its time an event gets, from 0 to 1."""
        hurry = max(0.0, 1 - behind // HURRY_BEHIND / 2)
        return hurry * (self._reading if beat.read else self._moving)

    def spend(self, beat: Beat, behind: int, profile: MotionProfile) -> float:
        """The seconds to hold the table for an event."""
        is_read = beat.read and profile is MotionProfile.REDUCED
        wanted = beat.seconds if is_read else profile.seconds(beat.seconds)
        seconds = min(wanted * self.share(beat, behind), self._left)
        self._left -= seconds
        return seconds
