"""Adds sounds and music into blocks that never clip. It has no device, thread or clock."""

import random
from collections import deque
from collections.abc import Mapping

import numpy as np

from game.stage.sound.groups import MUSIC
from game.stage.sound.library import Library
from game.stage.sound.synth import RATE, Samples, at_speed, peak

BLOCK = 1024
MOST_STARTS, CROWD_SECONDS = 14, 0.1
CEILING = 0.95
RECOVERY_SECONDS = 0.4
MUSIC_FADE_SECONDS = 1.0
SOFT_HIT_SEMITONES = 2.0
"""The softest hit is this much lower than the hardest, which makes it duller too."""

_STEP = BLOCK / RATE
_RAMP = np.linspace(0, 1, BLOCK, endpoint=False, dtype=np.float32)[:, None]
_SILENCE = np.zeros((BLOCK, 2), np.float32)


class Mixer:
    """A sound is added to the time ahead as it starts, so a block costs the same for any number."""

    def __init__(self, library: Library) -> None:
        self.gains: Mapping[str, float] = {}
        """By group; one that is not listed is silent. Music plays whenever it has a gain."""
        self._library = library
        self._starts: deque[float] = deque(maxlen=MOST_STARTS)
        self._last_start: dict[str, float] = {}
        self._ahead = _SILENCE[:0]
        self._held, self._held_limit = _SILENCE, 1.0
        self._limit = 1.0
        self._music_at = 0
        self._music_gain = 0.0

    @property
    def sounding(self) -> bool:
        music = self._music_gain or self.gains.get(MUSIC)
        return bool(music or len(self._ahead) or self._held is not _SILENCE)

    def play(self, name: str, strength: float, now: float) -> bool:
        """Start a cue, unless it is unknown, silent or one too many. Says whether it started."""
        cue = self._library.cues.get(name)
        if not cue or cue.group == MUSIC or not strength > 0 or not self.gains.get(cue.group):
            return False
        crowded = len(self._starts) == MOST_STARTS and now - self._starts[0] < CROWD_SECONDS
        if crowded or now - self._last_start.get(name, -np.inf) < cue.recipe.gap:
            return False
        self._starts.append(now)
        self._last_start[name] = now
        strength = min(strength, 1.0)
        semitones = random.uniform(-1, 1) * cue.recipe.vary - (1 - strength) * SOFT_HIT_SEMITONES
        sound = at_speed(self._library.samples(name), 2 ** (semitones / 12))
        if (short := len(sound) - len(self._ahead)) > 0:
            blocks = -(-short // BLOCK)
            self._ahead = np.concatenate([self._ahead, np.tile(_SILENCE, (blocks, 1))])
        self._ahead[: len(sound)] += sound * (strength * self.gains[cue.group])
        return True

    def block(self) -> Samples:
        """The next `BLOCK` frames. One block is held back, to turn down before a loud moment."""
        if self._held is _SILENCE:
            self._hold_next()
            self._limit = self._held_limit
        held, held_limit = self._held, self._held_limit
        self._hold_next()
        room = min(held_limit, self._held_limit)
        before, self._limit = self._limit, min(room, self._limit + _STEP / RECOVERY_SECONDS)
        return held if before == self._limit == 1 else _faded(held, before, self._limit)

    def _hold_next(self) -> None:
        may_clip = len(self._ahead) > 0  # Music alone is too quiet to be worth measuring.
        self._held = self._mix()
        self._held_limit = CEILING / max(peak(self._held), CEILING) if may_clip else 1.0

    def _mix(self) -> Samples:
        block = _SILENCE
        if len(self._ahead):
            block, self._ahead = self._ahead[:BLOCK], self._ahead[BLOCK:]
        is_hushed = not any(self.gains.values())
        if is_hushed and len(self._ahead):
            block, self._ahead = _faded(block, 1, 0), _SILENCE[:0]
        before, wanted = self._music_gain, self.gains.get(MUSIC, 0.0)
        if not (before or wanted):
            return block
        most = 1.0 if is_hushed else _STEP / MUSIC_FADE_SECONDS
        self._music_gain = min(max(wanted, before - most), before + most)
        music = self._library.samples(MUSIC)
        part = music[self._music_at : self._music_at + BLOCK]
        if len(part) < BLOCK:
            part = music.take(range(self._music_at, self._music_at + BLOCK), 0, mode="wrap")
        self._music_at = (self._music_at + BLOCK) % len(music)
        part = _faded(part, before, self._music_gain)
        return part if block is _SILENCE else block + part


def _faded(block: Samples, start: float, end: float) -> Samples:
    return block * (start if start == end else start + (end - start) * _RAMP)
