"""Who in the queue plays whom."""

from collections.abc import Iterable
from dataclasses import dataclass

from net.server.ranked.messages import ANYONE_SECONDS, FEWEST, SEATS
from net.server.ranked.ratings import Player
from net.server.service import Client

FIRST_WINDOW = 100
WIDENING_PER_SECOND = 10


@dataclass(eq=False, slots=True)
class Waiter:
    client: Client
    player: Player
    rating: int
    since: float

    def waited(self, now: float) -> int:
        return int(now - self.since)

    def window(self, now: float) -> int | None:
        """How far a rival's rating may be. None is any distance."""
        waited = self.waited(now)
        return FIRST_WINDOW + WIDENING_PER_SECOND * waited if waited < ANYONE_SECONDS else None

    def distance(self, other: "Waiter") -> int:
        return abs(self.rating - other.rating)


def next_party(waiters: Iterable[Waiter], now: float) -> list[Waiter]:
    """Whoever has waited longest and can have a table, with the nearest in rating. Or nobody."""
    line = sorted(waiters, key=lambda waiter: waiter.since)
    for first in line:
        window = first.window(now)
        others = (each for each in line if each is not first)
        near = [each for each in others if window is None or first.distance(each) <= window]
        if 1 + len(near) >= (FEWEST if window is None else SEATS):
            return [first, *sorted(near, key=first.distance)[: SEATS - 1]]
    return []
