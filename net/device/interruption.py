"""Telling the player why play has stopped, and when it goes on."""

from collections.abc import Callable

from net.succession.memory import Memory
from net.table.news import News, Paused, Reconnecting, Resumed


class Interruption:
    def __init__(self, memory: Memory, tell: Callable[[News], None]) -> None:
        self._memory, self._tell = memory, tell
        self._told: Reconnecting | Paused | None = None

    @property
    def can_go_alone(self) -> bool:
        return isinstance(self._told, Paused) and self._told.can_go_alone

    def follow(self, waiting_for: tuple[str, ...], *, is_silent: bool, is_in: bool) -> None:
        """One that has begun lasts until a host has let this device in again."""
        memory, last = self._memory, self._told
        state: Reconnecting | Paused | None = None
        if waiting_for:
            is_host = memory.whereabouts is not None and memory.whereabouts.host == memory.me
            state = Paused(waiting_for, is_host and memory.key is not None)
        elif is_silent or (last and not is_in):
            state = last or Reconnecting()
        if state != last:
            self._told = state
            self._tell(state or Resumed())
