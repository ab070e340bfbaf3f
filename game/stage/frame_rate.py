"""How fast the window draws. Time in which nothing needed drawing does not count."""

SAMPLE_SECONDS = 1.0
SLOW_RATE = 30
STALL_SECONDS = 0.9  # A frame this long is a sleeping computer or a hidden window.


class FrameRate:
    def __init__(self) -> None:
        self.per_second: int | None = None
        """The rate over the last second of drawing."""
        self.slow_seconds = 0.0
        """How long the rate has stayed below `SLOW_RATE`."""
        self._frames, self._seconds = 0, 0.0

    def count(self, seconds: float) -> None:
        """Record a frame that took this long."""
        if seconds > STALL_SECONDS:
            return
        self._frames += 1
        self._seconds += seconds
        if self._seconds >= SAMPLE_SECONDS:
            self.per_second = round(self._frames / self._seconds)
            slow = self.per_second < SLOW_RATE
            self.slow_seconds = self.slow_seconds + self._seconds if slow else 0.0
            self._frames, self._seconds = 0, 0.0
