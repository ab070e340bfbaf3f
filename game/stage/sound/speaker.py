"""The thread that feeds the mixer's blocks to a device. No caller ever waits for it."""

import threading
import time
from collections import deque
from collections.abc import Mapping

from game.stage.sound.groups import MUSIC
from game.stage.sound.library import Library
from game.stage.sound.mixer import BLOCK, Mixer
from game.stage.sound.output import Outputs, SoundError, Write
from game.stage.sound.synth import RATE

LINGER_SECONDS = 3.0
"""After so much silence the device is closed, and the thread sleeps."""
RETRY_SECONDS = 5.0
"""A device that failed is tried again at the first cue after this."""
STALE_SECONDS = 0.3
"""A cue that could not start by then no longer belongs to its picture."""
LEAD_SECONDS = 0.5
CLOSE_SECONDS = 1.0
MOST_WAITING = 64


class Speaker:
    """Does nothing, and touches no device, until `start`."""

    def __init__(self, outputs: Outputs | None = None) -> None:
        self.library = Library()
        self.devices: tuple[str, ...] = ()
        self.problem: str | None = None
        """Why nothing can be heard, until something can."""
        self._outputs = outputs or Outputs()
        self._mixer = Mixer(self.library)
        self._device = ""
        self._cues: deque[tuple[str, float, float]] = deque(maxlen=MOST_WAITING)
        self._news = threading.Event()
        self._must_scan = True
        self._retry_at = 0.0
        self._is_closed = False
        self._thread = threading.Thread(target=self._run, name="sound", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def play(self, name: str, strength: float = 1.0) -> None:
        if any(self._mixer.gains.values()):
            self._cues.append((name, strength, time.monotonic()))
            self._news.set()

    def set_gains(self, gains: Mapping[str, float]) -> None:
        """The gain of each group. See `Mixer.gains`."""
        self._mixer.gains = gains
        self._news.set()

    def use(self, device: str) -> None:
        """Play on the device of this name, or with none on the system's default."""
        if device != self._device:
            self._device = device
            self.look_again()

    def look_again(self) -> None:
        """Bring `devices` up to date, and try at once a device that failed."""
        self._must_scan = True
        self._news.set()

    def close(self) -> None:
        self._is_closed = True
        self._news.set()
        if self._thread.is_alive():
            self._thread.join(CLOSE_SECONDS)

    def _run(self) -> None:
        while self._news.wait() and not self._is_closed:
            self._news.clear()
            if self._must_scan or time.monotonic() >= self._retry_at:
                try:
                    self._serve()
                except SoundError as error:
                    self.problem = str(error)
                    self._retry_at = time.monotonic() + RETRY_SECONDS
            if self._is_closed:
                return

    def _serve(self) -> None:
        if not any(self._mixer.gains.values()) and not self._must_scan:
            return
        if self._must_scan or self.problem:
            self._must_scan = False
            self.devices = self._outputs.scan()
        if self._cues or self._mixer.sounding or self.problem:
            with self._outputs.open(self._device) as write:
                self._feed(write)

    def _feed(self, write: Write) -> None:
        if self._mixer.gains.get(MUSIC):
            self.library.samples(MUSIC)
        began, played, quiet_since = time.monotonic(), 0.0, 0.0
        while not (self._is_closed or self._must_scan) and played - quiet_since < LINGER_SECONDS:
            while self._cues:
                name, strength, when = self._cues.popleft()
                if time.monotonic() - when < STALE_SECONDS:
                    self._mixer.play(name, strength, when)
            if self._mixer.sounding:
                quiet_since = played
            write(self._mixer.block())
            self.problem, self._retry_at = None, 0.0
            played += BLOCK / RATE
            # A null device takes all that it is given, which would keep a core busy.
            if played > 1.01 * (time.monotonic() - began) + LEAD_SECONDS:
                time.sleep(BLOCK / RATE)
