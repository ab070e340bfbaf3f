"""How much of one frame may go on rendering and uploading new art."""

from collections.abc import Callable
from time import perf_counter

FRAME_SECONDS = 0.0035
"""Art is begun until the frame, with its tick and build, has taken this long."""
HURRIED_SECONDS = 0.012
PATIENCE_FRAMES = 12


class Budget:
    """Time since the frame began. Art that is already late always gets a turn, and in time more."""

    def __init__(self, clock: Callable[[], float] = perf_counter) -> None:
        self._clock = clock
        self._ticked = self._ends = 0.0
        self._late_frames = 0
        self._owed = False

    def charge(self, work: Callable[[], object]) -> None:
        """Do work that leaves the coming frame less time."""
        began = self._clock()
        work()
        self._ticked += self._clock() - began

    def open(self, late: bool) -> None:
        """Begin a frame. `late` says whether the last one left art waiting."""
        self._late_frames = self._late_frames + 1 if late else 0
        seconds = HURRIED_SECONDS if self._late_frames > PATIENCE_FRAMES else FRAME_SECONDS
        self._ends, self._ticked, self._owed = self._clock() + seconds - self._ticked, 0.0, late

    def allows(self) -> bool:
        """Whether to render one more image."""
        owed, self._owed = self._owed, False
        return owed or self.has_time

    @property
    def has_time(self) -> bool:
        return self._clock() < self._ends
