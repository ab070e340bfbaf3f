"""Presses that follow closely on one total, gathered into one command and so one step to undo."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import NamedTuple

MERGE_SECONDS = 0.7
REPLY_SECONDS = 3.0


class Total(NamedTuple):
    key: Hashable
    read: Callable[[], int]
    """What the view says now."""
    send: Callable[[int], object]
    """Plays a change of so much."""


@dataclass
class _Sum:
    total: Total
    change: int = 0
    age: float = 0.0


class Tally:
    def __init__(self) -> None:
        self._open: _Sum | None = None
        self._sent: dict[Hashable, tuple[int, _Sum]] = {}
        """With what the total was. It is shown until the view has it, so nothing jumps back."""

    def pending(self, key: Hashable) -> int:
        """The change that the view does not have yet."""
        change = self._open.change if self._open and self._open.total.key == key else 0
        was, sent = self._sent.get(key, (0, None))
        return change + (sent.change if sent and sent.total.read() == was else 0)

    def shown(self, total: Total) -> int:
        return total.read() + self.pending(total.key)

    def add(self, total: Total, change: int) -> None:
        if self._open is None or self._open.total.key != total.key:
            self.flush()
            self._open = _Sum(total)
        self._open.change += change
        self._open.age = 0.0

    def set(self, total: Total, value: int) -> None:
        self.add(total, value - self.shown(total))

    def tick(self, dt: float) -> bool:
        """Whether a change has gone unanswered, and is no longer shown."""
        if self._open:
            self._open.age += dt
            if self._open.age >= MERGE_SECONDS:
                self.flush()
        has_lapsed = False
        for key, (was, sent) in list(self._sent.items()):
            sent.age += dt
            has_lapsed |= sent.age >= REPLY_SECONDS
            if sent.age >= REPLY_SECONDS or sent.total.read() != was:
                del self._sent[key]
        return has_lapsed

    def flush(self) -> None:
        due, self._open = self._open, None
        if due and due.change:
            total = due.total
            self._sent[total.key] = total.read(), _Sum(total, self.pending(total.key) + due.change)
            total.send(due.change)

    def forget(self) -> None:
        """What was sent has been refused."""
        self._sent.clear()
