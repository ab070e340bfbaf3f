"""Presses that follow closely on one total, gathered into one command and so one step to undo."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from game.screens.cardtable.actions.rows import Order

MERGE_SECONDS = 0.7


@dataclass
class _Draft:
    key: Hashable
    start: int
    value: int
    order: Callable[[int], Order]
    idle: float = 0.0


class Tally:
    def __init__(self, send: Callable[[Order], object]) -> None:
        self._send = send
        self._draft: _Draft | None = None
        self._sent: dict[Hashable, int] = {}
        """What is shown until the table has answered."""

    def shown(self, key: Hashable, actual: int) -> int:
        if self._draft and self._draft.key == key:
            return self._draft.value
        return self._sent.get(key, actual)

    def set(self, key: Hashable, actual: int, order: Callable[[int], Order], value: int) -> None:
        """`order` makes the command for a change of so much."""
        if self._draft is None or self._draft.key != key:
            self.flush()
            self._draft = _Draft(key, self.shown(key, actual), value, order)
        self._draft.value, self._draft.idle = value, 0.0

    def tick(self, dt: float) -> None:
        if self._draft:
            self._draft.idle += dt
            if self._draft.idle >= MERGE_SECONDS:
                self.flush()

    def flush(self) -> None:
        draft, self._draft = self._draft, None
        if draft and draft.value != draft.start:
            self._sent[draft.key] = draft.value
            self._send(draft.order(draft.value - draft.start))

    def settle(self) -> None:
        """The view has caught up."""
        self._sent.clear()
