"""The sound of each cue: from its recipe in `assets/sounds/GROUP.toml`, or from given samples."""

import tomllib
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from game.stage.sound import synth
from game.stage.sound.groups import GROUPS
from game.stage.sound.synth import Recipe, Samples, Timbre

FOLDER = Path(__file__).resolve().parents[3] / "assets" / "sounds"
EDGE_SECONDS = 0.002
"""Given samples fade in and out for this long, so that a careless cut does not click."""


class Cue(NamedTuple):
    group: str
    recipe: Recipe


class Library:
    """Reads and renders nothing until it is asked."""

    def __init__(self) -> None:
        self._rendered: dict[str, Samples] = {}
        self._given: dict[str, Samples] = {}

    @cached_property
    def cues(self) -> dict[str, Cue]:
        return {
            name: Cue(group, recipe)
            for group in GROUPS
            for name, recipe in msgspec.convert(_read(group), dict[str, Recipe]).items()
        }

    def samples(self, name: str) -> Samples:
        if (given := self._given.get(name)) is not None:
            return given
        if name not in self._rendered:
            self._rendered[name] = synth.render(self.cues[name].recipe, self._timbres)
        return self._rendered[name]

    def give(self, name: str, samples: ArrayLike, rate: int) -> None:
        """Have a cue play signed samples, mono or stereo, as loud as its recipe. A WAV's will do.

        Raises `ValueError` for an unknown cue, or samples that cannot be played.
        """
        if name not in self.cues:
            raise ValueError(f"no sound is called {name!r}; there are {', '.join(self.cues)}")
        wave = np.asarray(samples, np.float32)
        wave = wave[:, None] if wave.ndim == 1 else wave
        if wave.ndim != 2 or wave.shape[1] not in (1, 2) or not np.isfinite(wave).all():
            raise ValueError("a sound is one or two channels of finite samples")
        if rate <= 0 or len(wave) < max(2, 4 * EDGE_SECONDS * rate):
            raise ValueError(f"{len(wave)} samples at {rate} Hz are too short to play")
        wave = synth.at_speed(np.broadcast_to(wave, (len(wave), 2)), rate / synth.RATE)
        edge = np.linspace(0, 1, synth.frames(EDGE_SECONDS), dtype=np.float32)[:, None]
        wave[: len(edge)] *= edge
        wave[-len(edge) :] *= edge[::-1]
        self._given[name] = synth.at_level(wave, self.cues[name].recipe.level)

    def take_back(self) -> None:
        """Return every cue to its recipe."""
        self._given = {}

    @cached_property
    def _timbres(self) -> dict[str, Timbre]:
        return msgspec.convert(_read("timbres"), dict[str, Timbre])


def _read(name: str) -> object:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))
