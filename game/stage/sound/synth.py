"""A recipe, and the samples that it makes: struck tones and bursts of noise, dying away."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, partial

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

RATE = 48_000
DECAYS_HEARD = 7
"""A strike is cut after this many times its decay, when it is 60 dB down."""
ECHOES = ((0.043, 0.061, 1.0), (0.127, 0.101, 0.7), (0.211, 0.257, 0.45), (0.397, 0.349, 0.25))
"""The room: seconds to the left ear, seconds to the right, and gain."""

Samples = NDArray[np.float32]
"""From -1 to 1, at `RATE`. A finished sound has two columns, left and right."""
Timbre = tuple[tuple[float, float, float], ...]

_NOTE = re.compile(r"([A-G])([#b]?)(\d)")


class Layer(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A row of strikes. docs/screens.md says what each key means."""

    timbre: str = "pure"
    hz: tuple[float, ...] = ()
    notes: str = ""
    noise: tuple[float, float] | None = None
    at: float = 0.0
    every: float = 0.0
    repeat: int = 1
    scatter: float = 0.0
    attack: float = 0.0005
    decay: float
    gain: float = 1.0


class Recipe(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    layers: tuple[Layer, ...]
    level: float
    vary: float = 1.0
    gap: float = 0.0
    room: float = 0.0
    loop: float = 0.0


def render(recipe: Recipe, timbres: Mapping[str, Timbre]) -> Samples:
    """The same samples every time."""
    chance = np.random.default_rng(0)
    strikes = [
        strike
        for layer in recipe.layers
        for strike in _strikes(layer, timbres[layer.timbre], chance)
    ]
    dry = np.zeros(max(start + len(wave) for start, _, wave in strikes), np.float32)
    for start, gain, wave in strikes:
        dry[start : start + len(wave)] += gain * wave
    sound = _in_room(dry, recipe.room)
    if length := frames(recipe.loop):
        sound, tail = sound[:length], sound[length:]
        sound[: len(tail)] += tail
    return at_level(sound, recipe.level)


def frames(seconds: float) -> int:
    return round(seconds * RATE)


def peak(samples: Samples) -> float:
    return float(max(samples.max(), -samples.min()))


def at_level(samples: Samples, decibels: float) -> Samples:
    """The samples with their peak at a level, where 0 dB is the most that a device takes."""
    return samples * np.float32(10 ** (decibels / 20) / (peak(samples) or 1))


def at_speed(samples: Samples, speed: float) -> Samples:
    """Faster is higher and shorter, as with a tape."""
    places = np.arange(0, len(samples) - 1, speed)
    before = np.minimum(places.astype(np.intp), len(samples) - 2)
    part = (places - before).astype(np.float32)[:, None]
    blend: Samples = samples.take(before, 0) * (1 - part) + samples.take(before + 1, 0) * part
    return blend


def pitch(note: str) -> float:
    """The frequency of a note such as `A4`, `C#5` or `Bb2`."""
    if not (found := _NOTE.fullmatch(note)):
        raise ValueError(f"{note!r} is not a note such as A4, C#5 or Bb2")
    letter, sign, octave = found.groups()
    semitone = "C D EF G A B".index(letter) + {"#": 1, "b": -1, "": 0}[sign] + 12 * int(octave)
    return 440 * 2 ** ((semitone - 57) / 12)


def _strikes(
    layer: Layer, timbre: Timbre, chance: np.random.Generator
) -> list[tuple[int, float, Samples]]:
    """The first frame, the gain and the wave of each."""
    length = frames(layer.attack + DECAYS_HEARD * layer.decay)
    time = (np.arange(length) / RATE).astype(np.float32)
    rise = np.sin(np.minimum(time / layer.attack, 1) * (np.pi / 2)) ** 2
    shape = rise * np.minimum((time[-1] - time) / layer.decay, 1)
    fall = (-np.maximum(time - layer.attack, 0) / layer.decay).astype(np.float32)
    tone = cache(partial(_tone, timbre, time, fall))
    strikes = []
    for number, chord in enumerate(_chords(layer) * layer.repeat):
        start = layer.at + layer.every * (number + layer.scatter * chance.random())
        gain = layer.gain * (1 - layer.scatter * chance.random()) / max(len(chord), 1) ** 0.75
        for hz in chord:
            wave = _noise(layer.noise, length, chance) * np.exp(fall) if layer.noise else tone(hz)
            strikes.append((frames(start), gain, wave * shape))
    return strikes


def _chords(layer: Layer) -> list[Sequence[float]]:
    if layer.notes:
        words = layer.notes.split()
        return [[] if word == "-" else [pitch(note) for note in word.split("+")] for word in words]
    return [[hz] for hz in layer.hz or (0.0,)]


def _tone(timbre: Timbre, time: Samples, fall: Samples, hz: float) -> Samples:
    wave = np.zeros_like(time)
    for ratio, gain, lasts in timbre:
        wave += gain * np.sin(2 * np.pi * hz * ratio * time) * np.exp(fall / lasts)
    return wave / np.float32(peak(wave))


def _noise(band: tuple[float, float], length: int, chance: np.random.Generator) -> Samples:
    hz = np.fft.rfftfreq(length, 1 / RATE) + 1
    slopes = np.sqrt((1 + (band[0] / hz) ** 4) * (1 + (hz / band[1]) ** 6))
    wave = np.fft.irfft(np.fft.rfft(chance.standard_normal(length)) / slopes, length)
    return np.asarray(wave / (2.5 * wave.std()), np.float32)


def _in_room(dry: Samples, room: float) -> Samples:
    echoes = ECHOES if room else ()
    tail = max((frames(max(left, right)) for left, right, _ in echoes), default=0)
    ears = np.zeros((2, len(dry) + tail), np.float32)
    ears[:, : len(dry)] = dry
    for *delays, gain in echoes:
        echo = dry * (room * gain)
        for ear, delay in zip(ears, map(frames, delays), strict=True):
            ear[delay : delay + len(dry)] += echo
    return np.ascontiguousarray(ears.T)
