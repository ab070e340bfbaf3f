"""One grey image that holds the mark of every face, each in a square cell."""

import math
from functools import cache
from itertools import accumulate

import numpy as np
from PIL import Image, ImageDraw

from game.stage.art import IconArt, rasterise
from game.stage.dice.kinds import MARKS, PIPS
from game.stage.dice.shapes import SHAPES
from game.stage.fonts import face

CELL = 192
COLUMNS = 10
FIRST_CELL = dict(zip(MARKS, accumulate(map(len, MARKS.values()), initial=0), strict=False))

_WEIGHT = 760
_SIZES = {"d8": 0.7, "d10": 0.68, "units": 0.68, "tens": 0.52, "d12": 0.7, "d20": 0.68}
_TWO_DIGITS = 0.84
_EMBLEMS = {
    "crown": '<path d="M31 59 26 38 40 48 50 31 60 48 74 38 69 59ZM31 63H69V69H31Z"/>'
    '<circle cx="26" cy="36" r="3.4"/><circle cx="50" cy="28" r="3.8"/>'
    '<circle cx="74" cy="36" r="3.4"/>',
    "cross": "".join(
        f'<path d="M47 50Q47 35 38 24Q50 20 62 24Q53 35 53 50Z" transform="rotate({turn} 50 50)"/>'
        for turn in (0, 90, 180, 270)
    ),
}
_RIM = (
    '<g fill="none" stroke="white"><circle cx="50" cy="50" r="47" stroke-width="6"/>'
    '<circle cx="50" cy="50" r="38.2" stroke-width="2.6" stroke-dasharray="0 6"'
    ' stroke-linecap="round"/></g>'
)


@cache
def sheet() -> Image.Image:
    image = Image.new("L", (CELL * COLUMNS, CELL * COLUMNS))
    for kind, marks in MARKS.items():
        for index, mark in enumerate(marks):
            row, column = divmod(FIRST_CELL[kind] + index, COLUMNS)
            if mark:
                cell = _cell(kind, index, mark)
                margin = (CELL - cell.width) // 2
                image.paste(cell, (column * CELL + margin, row * CELL + margin))
    return image


def _cell(kind: str, index: int, mark: str) -> Image.Image:
    if kind == "d4":
        return _corner_numerals(index)
    if kind == "d6":
        radius = 15 if mark == "1" else 9.2
        pips = (
            f'<circle cx="{50 + 24 * x}" cy="{50 + 24 * y}" r="{radius}"/>' for x, y in PIPS[mark]
        )
        return _drawing("".join(pips))
    if kind == "coin":
        return _drawing(_RIM + _EMBLEMS[mark])
    if kind == "planar":
        return IconArt(mark, round(CELL * 0.66), 2.3).render().getchannel("A")
    size = _SIZES[kind] * (_TWO_DIGITS if len(mark) > 1 and kind != "tens" else 1)
    middle = 0.56 if SHAPES[kind] is SHAPES["d10"] else 0.5  # A kite is widest low down.
    return _numeral(mark, size, middle, underline=mark in ("6", "9"))


def _drawing(shapes: str) -> Image.Image:
    source = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{shapes}</svg>'
    return rasterise(source, CELL, CELL).getchannel("A")


def _numeral(text: str, size: float, middle: float, underline: bool = False) -> Image.Image:
    cell = Image.new("L", (CELL, CELL))
    pen, em = ImageDraw.Draw(cell), round(CELL * size)
    x, baseline = CELL / 2, CELL * middle + em * (0.31 if underline else 0.364)
    pen.text((x, baseline), text, 255, face(None, em, _WEIGHT).font, anchor="ms")
    if underline:
        pen.rectangle((x - em * 0.2, baseline + em * 0.07, x + em * 0.2, baseline + em * 0.14), 255)
    return cell


def _corner_numerals(index: int) -> Image.Image:
    """A d4 is read at its tip: each corner bears the number of the face opposite it."""
    shape, cell = SHAPES["d4"], Image.new("L", (CELL, CELL))
    up = shape.ups[index]
    right = np.cross(up, shape.normals[index])
    for other, mark in enumerate(MARKS["d4"]):
        if other != index:
            corner = -shape.normals[other]
            angle = math.degrees(math.atan2(-corner @ right, corner @ up))
            numeral = _numeral(mark, 0.34, 0.275).rotate(angle, Image.Resampling.BICUBIC)
            cell.paste(255, mask=numeral)
    return cell
