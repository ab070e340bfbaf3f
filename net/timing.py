"""Small sums on the `now` that a node is given."""

from collections.abc import Iterable
from typing import NamedTuple

from net.limits import SCREEN_WAIT_SECONDS


def earliest(times: Iterable[float | None]) -> float | None:
    return min((time for time in times if time is not None), default=None)


class ScreenWait(NamedTuple):
    """A wait for every player's screen to show an entry, which one slow screen cannot prolong."""

    seq: int
    since: float

    @property
    def limit(self) -> float:
        return self.since + SCREEN_WAIT_SECONDS

    def is_over(self, shown: int, now: float) -> bool:
        return shown >= self.seq or now >= self.limit


class Allowance:
    """So many things a second, with a burst: a token bucket kept as one moment in time."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._interval = 1 / per_second
        self._slack = (burst - 1) * self._interval
        self._full_at = float("-inf")

    @property
    def next_at(self) -> float:
        return self._full_at - self._slack

    def take(self, now: float, cost: int = 1) -> bool:
        if now < self.next_at:
            return False
        self._full_at = max(self._full_at, now) + cost * self._interval
        return True
