"""A steady clock that can be held, so that a pause costs nobody any time."""

import time


class Stopwatch:
    """Reads the same as `time.monotonic()` until it is first held. It belongs to one thread."""

    def __init__(self) -> None:
        self._held_at: float | None = None
        self._lost = 0.0

    @property
    def is_held(self) -> bool:
        return self._held_at is not None

    def now(self) -> float:
        return (time.monotonic() if self._held_at is None else self._held_at) - self._lost

    def hold(self, held: bool) -> None:
        if held and self._held_at is None:
            self._held_at = time.monotonic()
        elif not held and self._held_at is not None:
            self._lost += time.monotonic() - self._held_at
            self._held_at = None

    def when(self, reading: float | None) -> float | None:
        """The `time.monotonic()` at which it will read this; None while it is held."""
        return None if reading is None or self.is_held else reading + self._lost
