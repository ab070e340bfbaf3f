"""How a player likes their dice, and how many of them share a table."""

import colorsys
import math
from functools import lru_cache
from typing import NamedTuple

from game.stage.colour import WHITE, Colour, contrast, rgba
from game.stage.dice.kinds import Piece
from game.stage.geometry import Point, Rect

FINISHES = ("plain", "pearl", "marble", "glitter", "translucent")
METALS = {"gold": "#F0BE4A", "silver": "#D2D9E2", "copper": "#DD8654"}
DARK_INK = "#161B24"
LEAST_CONTRAST = 1.9
LARGEST_RADIUS = 46
SPACING = 2.7  # Between the centres of pieces that are laid out, in radii.


class DiceLook(NamedTuple):
    solid: bool = True
    body: Colour | None = None
    """None gives each player's dice their own colour."""
    ink: Colour = WHITE
    finish: str = "plain"
    picture: str = ""
    """The name of a pattern, or the path of an image."""
    metal: str = "gold"

    def colours(self, piece: Piece) -> tuple[Colour, Colour]:
        """A piece's body and its marks, which turn dark or light where they could not be read."""
        if piece.kind == "coin":
            return METALS[self.metal], DARK_INK
        body = self.body or _deepened(piece.colour)
        if contrast(body, self.ink) >= LEAST_CONTRAST:
            return body, self.ink
        return body, max((WHITE, DARK_INK), key=lambda ink: contrast(body, ink))


@lru_cache(maxsize=64)
def _deepened(colour: Colour) -> Colour:
    """Seat colours are pale, to stand out on dark panels. Resin of the same hue is richer."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in rgba(colour)[:3]))
    if 0.12 < hue < 0.18:  # A darker yellow is olive, so it becomes amber.
        hue = 0.125
    deep = colorsys.hsv_to_rgb(hue, min(saturation * 1.4, 0.92), value * 0.88)
    return "#" + bytes(round(part * 255) for part in deep).hex().upper()


def radius_for(count: int, rect: Rect) -> float:
    """The size at which this many pieces have room to roll."""
    return min(LARGEST_RADIUS, min(rect.w, rect.h) / 4.5, math.sqrt(rect.w * rect.h / count / 14))


def laid_out(count: int, rect: Rect, radius: float) -> list[Point]:
    """Centres in tidy rows about the middle, for pieces that are shown and not thrown."""
    step = radius * SPACING
    rows = math.ceil(count / max(1, int(rect.w // step)))
    across = math.ceil(count / rows)
    centres = []
    for row in range(rows):
        here = min(across, count - row * across)
        y = rect.cy + (row - (rows - 1) / 2) * step
        centres += [(rect.cx + (column - (here - 1) / 2) * step, y) for column in range(here)]
    return centres
