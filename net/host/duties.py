"""The engine has no clock, so the table waits on its behalf and then plays from no seat."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.rules import Duty, Presence
from net.table.lobby import Lobby
from net.timing import earliest


def presence(lobby: Lobby) -> list[Presence]:
    """A seat that a bot looks after is not missed."""
    return [
        "expelled" if who.expelled else "away" if who.away and not who.stand_in else "here"
        for who in lobby.players
    ]


@dataclass(slots=True)
class _Wait:
    command: object
    until: float | None
    """None once it has been tried, so a duty that changes nothing is not tried for ever."""


class Duties:
    """It keeps nothing that matters: a new host finds the same duties, and times them afresh."""

    def __init__(self) -> None:
        self._waits: list[_Wait] = []

    def follow(self, duties: Iterable[Duty[object]], now: float) -> None:
        """Take in all that is due now. What is no longer among them is forgotten."""
        self._waits = [
            next((wait for wait in self._waits if wait.command == duty.command), None)
            or _Wait(duty.command, now + duty.seconds)
            for duty in duties
        ]

    def take_due(self, now: float) -> object | None:
        for wait in self._waits:
            if wait.until is not None and now >= wait.until:
                wait.until = None
                return wait.command
        return None

    def next_timer(self) -> float | None:
        return earliest(wait.until for wait in self._waits)
