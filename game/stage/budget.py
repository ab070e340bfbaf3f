"""How much of one frame may go on rendering and uploading new art."""

from collections.abc import Callable
from time import perf_counter

FRAME_SECONDS = 0.0035
"""Art is begun if it should be done before the frame, with its tick and build, is this old."""
LATE_SECONDS = 0.0045
"""The same, once art has waited for a few frames. A new prompt's art is done at this pace."""
LATE_FRAMES = 3
HURRIED_SECONDS = 0.012
"""What a long queue, such as a table's pictures, gets after the tick."""
PATIENCE_FRAMES = 24
SLOW_FRAME_SECONDS = 0.1
"""Two of these in a row mean a slow machine. One is a hitch, which hurrying would repeat."""
SLOW_SECONDS = 0.06
"""What art gets on such a machine, where a frame is long whatever is drawn."""
BUSY_SECONDS = 0.002
"""After a tick this long, which has usually built, late art is not owed a turn."""
USUAL_IMAGE_SECONDS = 0.001


class Budget:
    """Time since the frame began. Late art gets a turn at least every other frame, then more."""

    def __init__(self, clock: Callable[[], float] = perf_counter) -> None:
        self._clock = clock
        self._ticked = self._ends = 0.0
        self._opened = clock()
        self._late_frames = self._slow_frames = 0
        self._owed = self._passed_over = False
        self._image_began: float | None = None
        self._image_seconds = USUAL_IMAGE_SECONDS
        """The slowest image of this frame. Those that come together are often alike."""

    def charge(self, work: Callable[[], object]) -> None:
        """Do work that leaves the coming frame less time."""
        began = self._clock()
        work()
        self._ticked += self._clock() - began

    def open(self, late: bool) -> None:
        """Begin a frame. `late` says whether the last one left art waiting."""
        now = self._clock()
        self._late_frames = self._late_frames + 1 if late else 0
        seconds = LATE_SECONDS if self._late_frames > LATE_FRAMES else FRAME_SECONDS
        is_slow = late and now - self._opened > SLOW_FRAME_SECONDS
        self._slow_frames = self._slow_frames + 1 if is_slow else 0
        if self._slow_frames > 1:
            seconds = self._ticked + SLOW_SECONDS
        elif self._late_frames > PATIENCE_FRAMES:
            seconds = self._ticked + HURRIED_SECONDS
        self._passed_over = late and self._ticked > BUSY_SECONDS and not self._passed_over
        self._owed = late and not self._passed_over
        self._opened, self._ends, self._ticked = now, now + seconds - self._ticked, 0.0
        self._image_began, self._image_seconds = None, USUAL_IMAGE_SECONDS

    def allows(self) -> bool:
        """Whether to render one more image."""
        now, owed, self._owed = self._clock(), self._owed, False
        if self._image_began is not None:
            self._image_seconds = max(self._image_seconds, now - self._image_began)
        allowed = owed or now + self._image_seconds < self._ends
        self._image_began = now if allowed else None
        return allowed

    @property
    def has_time(self) -> bool:
        return self._clock() < self._ends
