"""The city's drawings, made for a lot that is a diamond of 100 by 50, centred on the origin."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from game.ui import Colour, Rect, theme

STREET = "#141F30"
LIT = "#FFE9A0"
SHADE = "#101826"
HALF_WIDTH = 26
STOREY = 11
PLINTH = 4
STYLES = 4


class Drawing(NamedTuple):
    """An SVG document, and the part of the plane that it covers."""

    source: str
    box: Rect


class Look(NamedTuple):
    """A mortgage makes a building `dark`: its colour dulls and its lights go out."""

    colour: Colour
    dark: bool
    style: int

    def shade(self, towards: Colour, share: float) -> Colour:
        colour = theme.mix(self.colour, "#3A4658", 0.6) if self.dark else self.colour
        return theme.mix(colour, towards, share)


def cells(across: int) -> list[tuple[int, int]]:
    """The centre of each lot below the furthest corner, winding from back to front."""
    grid = [(i, j) for i in range(across) for j in range(across)]
    grid.sort(key=lambda cell: (sum(cell), cell[0] if sum(cell) % 2 else cell[1]))
    return [((i - j) * 50, (i + j + 1) * 25) for i, j in grid]


@lru_cache(maxsize=4)
def ground(across: int) -> Drawing:
    half, middle = 50 * across + 10, 25 * across
    body = _walls(middle + 12, half, 12, "#1D2C42", "#111B2B") + _diamond(0, middle, half, STREET)
    for street in range(1, across):
        for way in (-1, 1):
            body += (
                f'<path d="M{way * 50 * street} {25 * street}l{-way * 50 * across} {middle}" '
                'stroke="#5C7090" stroke-width="0.8" stroke-dasharray="4 5"/>'
            )
    for x, y in cells(across):
        body += _diamond(x, y + 1.5, 41, "#22344B") + _diamond(x, y, 41, "#35506F")
    return _drawing(Rect(-half, -5, 2 * half, 50 * across + 22), body)


@lru_cache(maxsize=1)
def stars() -> Drawing:
    scatter = Random(7).uniform
    body = "".join(
        f'<circle cx="{scatter(2, 298):.0f}" cy="{scatter(2, 128):.0f}" r="{scatter(0.4, 0.9):.1f}"'
        f' fill="{theme.TEXT}" opacity="{scatter(0.15, 0.55):.2f}"/>'
        for _star in range(40)
    )
    return _drawing(Rect(0, 0, 300, 130), body)


@lru_cache(maxsize=STYLES)
def park(style: int) -> Drawing:
    """A lot that nobody owns."""
    spots = (((-12, -1), (9, 5)), ((3, -4), (-11, 3), (14, 3)), ((-15, 2),), ((-4, -3), (7, 6)))
    body = _diamond(0, 0, 34, "#2C5A56")
    if style == 2:
        body += '<ellipse cx="7" cy="1" rx="12" ry="6" fill="#4C86B0"/>'
    for x, y in spots[style]:
        body += f'<ellipse cx="{x + 2}" cy="{y}" rx="6" ry="3" fill="#0F172255"/>'
        body += f'<path d="M{x} {y}v-6" stroke="#6B5B4E" stroke-width="2"/>'
        if style == 3:
            body += f'<circle cx="{x}" cy="{y - 11}" r="7" fill="#3A8468"/>'
            body += f'<circle cx="{x - 1.5}" cy="{y - 12.5}" r="4.6" fill="#52A17D"/>'
        else:
            body += f'<path d="M{x} {y - 21}l-7 15l7 3z" fill="#4A9680"/>'
            body += f'<path d="M{x} {y - 21}l7 15l-7 3z" fill="#327063"/>'
    return _drawing(Rect(-36, -28, 72, 46), body)


@lru_cache(maxsize=32)
def forecourt(look: Look) -> Drawing:
    """The paving and the shadow at a building's foot."""
    body = _diamond(0, 0, 37, look.shade("#35506F", 0.68))
    body += f'<path d="M0 13l{HALF_WIDTH} -13l7 3.5l{-HALF_WIDTH} 13z" fill="#0F172266"/>'
    return _drawing(Rect(-38, -19, 76, 38), body)


@lru_cache(maxsize=256)
def storeys(look: Look, count: int) -> Drawing:
    """Walls with no roof, from the ground up."""
    height = count * STOREY + PLINTH
    return _drawing(Rect(-27, -height - 1, 54, height + 15), _facade(look, count, PLINTH))


@lru_cache(maxsize=256)
def crown(look: Look, count: int, roof: str) -> Drawing:
    """The top storeys under a `pitched`, `flat` or `spire` roof. The origin is at their foot."""
    height, half = count * STOREY, HALF_WIDTH
    left, right, top = look.shade(SHADE, 0.18), look.shade(SHADE, 0.44), look.shade("#FFFFFF", 0.3)
    # The walls reach a little lower, so that no seam shows.
    body = _walls(1, half, 2, left, right) + _facade(look, count, 0)
    body += _diamond(0, -height, half, top)
    if roof == "pitched":
        peak = -height - 15
        for x, fill in ((-half, top), (half, look.shade(SHADE, 0.05))):
            body += f'<path d="M{x} {-height}L0 {half / 2 - height}V{peak}z" fill="{fill}"/>'
    elif roof == "spire":
        body += _walls(-height, 16, 9, left, right) + _diamond(0, -height - 9, 16, theme.GOLD)
        body += _walls(-height - 9, 7, 7, left, right) + _diamond(0, -height - 16, 7, top)
        body += f'<path d="M0 {-height - 16}v-12" stroke="{theme.TEXT}" stroke-width="1.5"/>'
        body += f'<circle cy="{-height - 29}" r="2.5" fill="{theme.GOLD}"/>'
    else:
        body += _diamond(0, -height, half - 5, look.shade("#FFFFFF", 0.08))
        vent = _walls(-height, 7, 5, left, right) + _diamond(0, -height - 5, 7, top)
        body += f'<g transform="translate({(-5, 4, 0, 6)[look.style]})">{vent}</g>'
    return _drawing(Rect(-27, -height - 33, 54, height + 48), body)


def _facade(look: Look, count: int, plinth: int) -> str:
    height = count * STOREY + plinth
    body = _walls(0, HALF_WIDTH, height, look.shade(SHADE, 0.18), look.shade(SHADE, 0.44))
    columns, width = ((-22, -12, 4, 14), 8) if look.style % 2 else ((-22, -15, -8, 4, 11, 18), 4)
    for storey in range(count):
        for column, x in enumerate(columns):
            lit = not look.dark and (storey * 7 + column * (2 + storey) + look.style * 3) % 5 < 3
            fill = (LIT if x < 0 else LIT + "B0") if lit else "#10182648"
            y = (HALF_WIDTH - abs(x)) / 2 - storey * STOREY - plinth - 8
            slope = width / 2 if x < 0 else -width / 2
            body += f'<path d="M{x} {y}l{width} {slope}v6l{-width} {-slope}z" fill="{fill}"/>'
    return body


def _drawing(box: Rect, body: str) -> Drawing:
    view = " ".join(map(str, box))
    return Drawing(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}">{body}</svg>', box)


def _diamond(x: float, y: float, half: float, fill: Colour) -> str:
    rise = half / 2
    outline = f"M{x} {y - rise}l{half} {rise}l{-half} {rise}l{-half} {-rise}z"
    return f'<path d="{outline}" fill="{fill}"/>'


def _walls(y: float, half: float, height: float, left: Colour, right: Colour) -> str:
    """The two walls that stand on a diamond centred at (0, y)."""
    return "".join(
        f'<path d="M{x} {y}L0 {y + half / 2}v{-height}L{x} {y - height}z" fill="{fill}"/>'
        for x, fill in ((-half, left), (half, right))
    )
