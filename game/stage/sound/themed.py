"""The sounds of a theme, decoded off the main thread and given to their cues."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from engine.mods.art import open_sound
from engine.mods.theme import Sound
from engine.mods.theming import CUES
from game.stage.sound.library import Library
from game.store.mods.cache import file_cache

log = logging.getLogger(__name__)


def decode(data: bytes) -> tuple[NDArray[np.int16], int]:
    """A WAV's samples, a row for each frame, and its rate. Only the top 16 bits are kept."""
    with open_sound(data) as sound:
        width, channels = sound.getsampwidth(), sound.getnchannels()
        raw = sound.readframes(min(sound.getnframes(), len(data) // (width * channels)))
        rate = sound.getframerate()
    whole = len(raw) - len(raw) % (width * channels)
    parts = np.frombuffer(raw[:whole], np.uint8).reshape(-1, width)
    if width == 1:
        return (parts.astype(np.int16) - 128).reshape(-1, channels), rate
    return parts[:, -2:].copy().view("<i2").reshape(-1, channels), rate


class ThemedSounds:
    """A cue whose file is faulty, or has not come, keeps its usual sound."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._worker = ThreadPoolExecutor(1, "themed-sounds")
        self._wanted: tuple[Sound, ...] = ()
        self._arrivals = 0
        self._lacking: tuple[Sound, ...] = ()

    def follow(self, sounds: tuple[Sound, ...]) -> Future[None] | None:
        """Call it on every tick. It gives the work that it began, if any."""
        changed = sounds != self._wanted
        if not changed and not (sounds and self._arrivals != file_cache().arrivals):
            return None
        self._wanted, self._arrivals = sounds, file_cache().arrivals
        return self._worker.submit(self._give, sounds if changed else None)

    def _give(self, anew: tuple[Sound, ...] | None) -> None:
        if anew is not None:
            self._library.take_back()
            self._lacking = tuple(sound for sound in anew if sound.cue in CUES)
        self._lacking = tuple(sound for sound in self._lacking if not self._has_come(sound))

    def _has_come(self, sound: Sound) -> bool:
        if (data := file_cache().read(sound.file.sha256)) is None:
            return False
        try:
            self._library.give(sound.cue, *decode(data))
        except ValueError as error:
            log.warning("The sound %r cannot be played: %s", sound.file.name, error)
        return True
