"""Keeping up with a list of which the server says only that it has changed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from game.online.connection import Refusal
from game.screens.online.slice import Slice
from net.server.messages import Call, Push

REFRESH_SECONDS = 0.5
"""A list is asked for at most this often, however busy the server is."""

A = TypeVar("A")


@dataclass
class Subscription(Generic[A]):
    owner: Slice
    call: Call[A]
    change: type[Push]
    then: Callable[[A], object]
    refused: Callable[[Refusal], object] = lambda _refusal: None
    is_stale: bool = False
    _ask_at: float = 0.0

    def hear(self, push: Push) -> None:
        self.is_stale |= isinstance(push, self.change)

    def tick(self) -> None:
        """It asks only while its tab is on show."""
        now = self.owner.shell.now
        if self.owner.is_shown and self.is_stale and now >= self._ask_at:
            self.is_stale, self._ask_at = False, now + REFRESH_SECONDS
            self.owner.ask(self.call, self.then, self._on_refusal)

    def _on_refusal(self, refusal: Refusal) -> None:
        if refusal.is_passing:
            self.is_stale = True
        elif refusal.code != "not_connected":
            self.refused(refusal)
