"""Measuring, shortening, wrapping and baking text. Sizes here are in real pixels."""

import math
import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct
from PIL import Image, ImageDraw, features

from game.stage.colour import WHITE, Colour
from game.stage.fonts import Face, can_draw, face, font_for, inter_advance

ELLIPSIS = "…"
MAX_LINE_CHARACTERS = 600
CAP_HEIGHT = 0.727  # Inter's, as a share of the size
ASCENT = 1.1
DESCENT = 0.4
SIDE_BEARING = 0.15

_JOINERS = "\u200c\u200d\ufe0e\ufe0f"
_SHAPED = features.check("raqm")  # Without it Pillow spaces letters in a way of its own.
_TABULAR = ["tnum"] if _SHAPED else None


class _Run(NamedTuple):
    text: str
    path: str | None
    features: list[str] | None


def clean(text: str) -> str:
    """One line: control characters become spaces, and marks that reorder text are dropped."""
    text = text[:MAX_LINE_CHARACTERS]
    if not text.isascii():
        text = "".join(map(_drawable, text))[:MAX_LINE_CHARACTERS]
    if text.isprintable():
        return text
    kept = (c for c in text if c in _JOINERS or unicodedata.category(c) not in ("Cf", "Cs"))
    return "".join(" " if unicodedata.category(c) in ("Cc", "Zl", "Zp") else c for c in kept)


def _drawable(character: str) -> str:
    """An emoji or symbol that no font has is named, like `:game_die:`. Its skin tone is dropped."""
    category = unicodedata.category(character)
    if category not in ("So", "Sk", "Cn") or can_draw(character):
        return character
    name = unicodedata.name(character, "?").lower().replace(" ", "_")
    return "" if category == "Sk" else f":{name}:"


@lru_cache(maxsize=4096)
def _runs(text: str) -> tuple[_Run, ...]:
    """Stretches of one font. Digits stand apart: `tnum` would also widen hyphens and colons."""
    if text.isascii():
        parts = ((digits, "".join(run)) for digits, run in groupby(text, str.isdigit))
        return tuple(_Run(part, None, _TABULAR if digits else None) for digits, part in parts)
    paths: list[str | None] = []
    for character in text:
        attaches = character in _JOINERS or unicodedata.combining(character)
        paths.append(paths[-1] if attaches and paths else font_for(character))
    for index in range(1, len(text) - 1):
        # Words of one script stay one run, which right-to-left writing needs.
        if text[index] == " " and paths[index - 1] == paths[index + 1]:
            paths[index] = paths[index - 1]
    stretches = groupby(zip(text, paths, strict=True), lambda each: (each[1], each[0].isdigit()))
    return tuple(
        _Run("".join(character for character, _path in run), path, _TABULAR if digits else None)
        for (path, digits), run in stretches
    )


def _advance(run: _Run, size: float, weight: int) -> float:
    if run.path is None and _SHAPED:
        return inter_advance(run.text, weight, bool(run.features)) * size
    typeface = face(run.path, size, weight)
    return typeface.font.getlength(run.text, features=run.features) * typeface.zoom


@lru_cache(maxsize=4096)
def width(text: str, size: float, weight: int) -> float:
    return sum(_advance(run, size, weight) for run in _runs(text))


def is_plain(text: str) -> bool:
    """Whether the text is all Inter, and so can be baked white and tinted."""
    return text.isascii() or all(run.path is None for run in _runs(text))


def _longest_start(text: str, suffix: str, room: float, size: float, weight: int) -> int:
    low, high = 0, len(text)
    while low < high:
        middle = (low + high + 1) // 2
        if width(text[:middle] + suffix, size, weight) <= room:
            low = middle
        else:
            high = middle - 1
    return low


@lru_cache(maxsize=4096)
def shorten(text: str, room: float, size: float, weight: int) -> str:
    """The text, or as much of it as fits before an ellipsis."""
    if not text or width(text, size, weight) <= room:
        return text
    return text[: _longest_start(text, ELLIPSIS, room, size, weight)].rstrip() + ELLIPSIS


@lru_cache(maxsize=1024)
def wrap(text: str, room: float, size: float, weight: int) -> tuple[str, ...]:
    """Lines broken at spaces, or inside a word that is wider than the room."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        line = ""
        for word in map(clean, paragraph.split(" ")):
            if line and width(f"{line} {word}", size, weight) <= room:
                line = f"{line} {word}"
                continue
            if line:
                lines.append(line)
            line = word
            while len(line) > 1 and width(line, size, weight) > room:
                cut = max(1, _longest_start(line, "", room, size, weight))
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line)
    return tuple(lines)


class Box(NamedTuple):
    """The size of a baked line, and where in it the pen starts."""

    w: int
    h: int
    left: int
    baseline: int


def box(text: str, size: float, weight: int) -> Box:
    left, baseline = math.ceil(size * SIDE_BEARING) + 1, math.ceil(size * ASCENT)
    w = math.ceil(width(text, size, weight)) + 2 * left
    return Box(w, baseline + math.ceil(size * DESCENT), left, baseline)


class TextArt(Struct, frozen=True):
    """One baked line."""

    text: str
    size: float
    weight: int
    colour: Colour = WHITE

    def render(self) -> Image.Image:
        w, h, left, baseline = box(self.text, self.size, self.weight)
        image = Image.new("RGBA", (w, h), self.colour[:7] + "00")
        pen = float(left)
        for run in _runs(self.text):
            typeface = face(run.path, self.size, self.weight)
            if typeface.zoom == 1:
                self._draw(image, run, typeface, pen, baseline)
            else:
                large = Image.new("RGBA", (round(w / typeface.zoom), round(h / typeface.zoom)))
                self._draw(large, run, typeface, pen / typeface.zoom, baseline / typeface.zoom)
                image.alpha_composite(large.resize((w, h), Image.Resampling.LANCZOS))
            pen += _advance(run, self.size, self.weight)
        return image

    def _draw(self, image: Image.Image, run: _Run, typeface: Face, x: float, y: float) -> None:
        ImageDraw.Draw(image).text(
            (x, y),
            run.text,
            fill=self.colour,
            font=typeface.font,
            anchor="ls",
            features=run.features,
            embedded_color=run.path is not None,
        )
