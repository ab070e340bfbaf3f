"""The city in the middle of the board: a lot for each property, built up by its owner."""

import math
from functools import lru_cache
from typing import NamedTuple

from engine.estates.state import State
from game.ui import Colour, Motion, Offstage, Rect, Ui, theme

MIN_LOTS_ACROSS = 3
MAX_LOT_WIDTH = 150
STREET = "#172436"
LIT = "#FFE9A0"

# Drawings are made for a lot that is a diamond of 100 by 50, centred on the origin.
HALF_WIDTH = 25
STOREY = 11
STOREYS = (1, 3, 4, 6, 8)
"""By level, below the top."""
TOWER_STOREYS = 10
HEADROOM = 1.45
"""The sky kept above the furthest lot, in lot widths."""

_GROW = Motion(0.4, enter=Offstage(scale=0.7, dy=14), exit=Offstage())


class Building(NamedTuple):
    place: int
    colour: Colour
    storeys: int
    dark: bool


def skyline(view: State, colours: list[int]) -> tuple[Building, ...]:
    """A building for each owned tile. The tallest stand furthest away, so that all are seen."""
    top = view.content.rules.max_houses_per_property
    buildings = (
        Building(
            place,
            theme.seat_style(colours[estate.owner]).colour,
            TOWER_STOREYS if estate.level == top else STOREYS[estate.level],
            estate.mortgaged,
        )
        for place, estate in view.estates.items()
    )
    return tuple(sorted(buildings, key=lambda building: -building.storeys))


def draw_city(ui: Ui, rect: Rect, lots: int, buildings: tuple[Building, ...]) -> None:
    across = max(MIN_LOTS_ACROSS, math.ceil(math.sqrt(lots)))
    width = min(MAX_LOT_WIDTH, rect.w / (across + 0.2), rect.h / (across / 2 + HEADROOM))
    unit = width / 100
    spare = rect.h - width * (across / 2 + HEADROOM)
    top = rect.bottom - spare / 2 - width * across / 2 - 22 * unit
    cells = _cells(across)
    plate = Rect(0, top - 5 * unit, (100 * across + 20) * unit, (50 * across + 22) * unit)
    ui.svg(_ground(across), plate.moved(dx=rect.cx - plate.w / 2))
    for index, (x, y) in enumerate(cells):
        if index < len(buildings):
            place, colour, storeys, dark = buildings[index]
            key = f"building:{place}"
            source, height = _building(colour, storeys, dark, place % 4)
        else:
            key, source, height = f"park:{index}", _trees(index % 3), 30
        corner = (rect.cx + (x - 26) * unit, top + (y - height) * unit)
        box = Rect(*corner, 52 * unit, (height + 14) * unit)
        with ui.group(key, box, _GROW, z=index / len(cells) / 4):
            ui.svg(source, box)


def _cells(across: int) -> list[tuple[int, int]]:
    """The centre of each lot below the furthest corner, from back to front."""
    grid = [(i, j) for i in range(across) for j in range(across)]
    grid.sort(key=lambda cell: (sum(cell), cell[0] if sum(cell) % 2 else cell[1]))
    return [((i - j) * 50, (i + j + 1) * 25) for i, j in grid]


def _document(x: float, y: float, w: float, h: float, body: str) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {w} {h}">{body}</svg>'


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


@lru_cache(maxsize=4)
def _ground(across: int) -> str:
    half, middle = 50 * across + 10, 25 * across
    body = _walls(middle + 12, half, 12, "#131E2E", "#0E1724") + _diamond(0, middle, half, STREET)
    for x, y in _cells(across):
        body += _diamond(x, y + 1.5, 41, "#22344B") + _diamond(x, y, 41, "#2F4967")
    return _document(-half, -5, 2 * half, 50 * across + 22, body)


@lru_cache(maxsize=3)
def _trees(kind: int) -> str:
    spots = (((-11, -1), (9, 4)), ((2, -3), (-9, 4), (13, 3)), ((0, 2),))[kind]
    body = "".join(
        f'<ellipse cx="{x}" cy="{y}" rx="6" ry="3" fill="#0F172255"/>'
        f'<path d="M{x} {y}v-6" stroke="#5B5048" stroke-width="2"/>'
        f'<path d="M{x} {y - 21}l-7 15l7 3z" fill="#3E7F72"/>'
        f'<path d="M{x} {y - 21}l7 15l-7 3z" fill="#2C6059"/>'
        for x, y in spots
    )
    return _document(-26, -30, 52, 44, body)


@lru_cache(maxsize=256)
def _building(colour: Colour, storeys: int, dark: bool, pattern: int) -> tuple[str, int]:
    """A drawing, and how far it rises above the middle of its lot. A mortgage puts lights out."""
    colour = theme.mix(colour, "#3A4658", 0.6) if dark else colour
    left, right = theme.mix(colour, "#101826", 0.2), theme.mix(colour, "#101826", 0.44)
    roof, height = theme.mix(colour, "#FFFFFF", 0.28), storeys * STOREY + 4
    body = _walls(0, HALF_WIDTH, height, left, right) + _diamond(0, -height, HALF_WIDTH, roof)
    for storey in range(storeys):
        for column, x in enumerate((-21, -13.5, -6.5, 2.5, 9.5, 17)):
            lit = not dark and (storey * 7 + column * 2 + pattern * 3 + storey * column) % 5 < 3
            fill = (LIT if x < 0 else LIT + "B0") if lit else "#10182638"
            y = (HALF_WIDTH - abs(x)) / 2 - storey * STOREY - 10
            body += f'<path d="M{x} {y}l4 {2 if x < 0 else -2}v6l-4 {-2 if x < 0 else 2}z" '
            body += f'fill="{fill}"/>'
    rise = height + 14
    if storeys == TOWER_STOREYS:
        body += _walls(-height, 14, 10, left, right) + _diamond(0, -height - 10, 14, roof)
        body += f'<path d="M0 {-height - 10}v-15" stroke="{theme.TEXT}" stroke-width="1.5"/>'
        body += f'<circle cy="{-height - 26}" r="2.5" fill="{theme.GOLD}"/>'
        rise += 16
    else:
        x = (-5, 4, 0, 6)[pattern]
        vent = _walls(-height, 7, 4, left, right) + _diamond(0, -height - 4, 7, colour)
        body += f'<g transform="translate({x})">{vent}</g>'
    return _document(-26, -rise, 52, rise + 14, body), rise
