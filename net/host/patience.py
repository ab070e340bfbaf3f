"""A bot that attacks a person, say, gives them time to answer before it plays on."""

from collections.abc import Container
from typing import Any

from engine.rules import AnyRules, Reply, Seat
from net.limits import PAUSES_FOR_A_REPLY


class Patience:
    """It keeps nothing that matters: a new host asks again."""

    def __init__(self, rules: AnyRules, pace: float) -> None:
        self._rules, self._seconds = rules, pace * PAUSES_FOR_A_REPLY
        self._reply: Reply[Any] | None = None
        self._waiting: list[Seat] = []
        self._until: float | None = None
        """None once the reply has come, or its time has run out."""

    def follow(self, state: object, seat: Seat | None, command: object, now: float) -> None:
        """Take in an entry. Whoever is still at work on their reply has the whole time again."""
        rules, asked = self._rules, self._reply
        self._reply = rules.reply_due(state) if rules.reply_due else None
        if self._reply is None or self._reply == Reply(seat or 0, command):
            self._until = None
        elif self._reply != asked or self._until is not None:
            self._until, self._waiting = now + self._seconds, [*rules.waiting(state)]

    def until(self, bots: Container[Seat]) -> float | None:
        """The time before which the bots, which have these seats, do not play."""
        if self._reply is None or self._reply.seat in bots:
            return None
        return self._until if all(seat in bots for seat in self._waiting) else None

    def holds(self, bots: Container[Seat], now: float) -> bool:
        if self._until is not None and now >= self._until:
            self._until = None
        return self.until(bots) is not None
