"""The city in the middle of the board: a lot for each property, built up by its owner."""

import math
from functools import partial
from typing import NamedTuple

from engine.estates.state import State
from game.screens.estates import city_art as art
from game.stage.motion import ease_back
from game.ui import Motion, Offstage, Point, Rect, Ui, theme

MIN_LOTS_ACROSS = 3
MAX_LOT_WIDTH = 150
STOREYS = (1, 2, 4, 6, 8)
"""By level, below the top."""
TOWER_STOREYS = 10
CROWN_STOREYS = 2
HEADROOM = 1.45
"""The sky kept above the furthest lot, in lot widths."""

_GROW = Motion(0.45, enter=Offstage(scale=0.2), exit=Offstage(scale=0.3), ease=ease_back)
_RISE = Motion(0.5)


class Building(NamedTuple):
    look: art.Look
    storeys: int


class _Lot(NamedTuple):
    number: int
    building: Building | None
    at: Point
    unit: float
    z: float


def skyline(view: State, colours: list[int]) -> tuple[Building | None, ...]:
    """What stands on each lot. The cheapest are built up first, so their lots are at the back."""
    top = view.content.rules.max_houses_per_property

    def building(place: int) -> Building | None:
        if (estate := view.estates.get(place)) is None:
            return None
        colour = theme.seat_style(colours[estate.owner]).colour
        storeys = TOWER_STOREYS if estate.level == top else STOREYS[estate.level]
        return Building(art.Look(colour, estate.mortgaged, place % art.STYLES), storeys)

    return tuple(map(building, sorted(view.content.properties)))


def draw_city(ui: Ui, rect: Rect, lots: tuple[Building | None, ...], starry: bool) -> None:
    across = max(MIN_LOTS_ACROSS, math.ceil(math.sqrt(len(lots))))
    width = min(MAX_LOT_WIDTH, rect.w / (across + 0.2), rect.h / (across / 2 + HEADROOM))
    unit = width / 100
    spare = rect.h - width * (across / 2 + HEADROOM)
    top = rect.bottom - spare / 2 - width * across / 2 - 22 * unit
    if starry and top > rect.y + 100:
        ui.svg(art.stars().source, Rect(rect.x, rect.y + 100, rect.w, rect.w * 13 / 30))
    _place(ui, art.ground(across), (rect.cx, top), unit)
    cells = art.cells(across)
    for index, (x, y) in enumerate(cells):
        at, z = (rect.cx + x * unit, top + y * unit), (index + 1) / len(cells) / 4
        building = lots[index] if index < len(lots) else None
        lot = _Lot(index, building, at, unit, z)
        ui.section(f"lot:{index}", lot, partial(_draw_lot, lot=lot))


def _draw_lot(ui: Ui, lot: _Lot) -> None:
    number, building, at, unit, z = lot
    key = f"lot:{number}:{building.look.colour if building else 'park'}"
    with ui.group(key, Rect.around(*at, 100 * unit), _GROW, z=z):
        if building:
            _draw_building(ui, key, building, at, unit)
        else:
            _place(ui, art.park(number * 7 // 3 % art.STYLES), at, unit)


def _draw_building(ui: Ui, key: str, building: Building, at: Point, unit: float) -> None:
    """The crown is drawn behind the walls below it, so that new storeys slide up out of them."""
    look, storeys = building
    crowning = min(CROWN_STOREYS, storeys // 2)
    roof = "pitched" if storeys == 1 else "spire" if storeys == TOWER_STOREYS else "flat"
    foot = (at[0], at[1] - ((storeys - crowning) * art.STOREY + art.PLINTH) * unit)
    eaves = Rect.around(foot[0], foot[1] - crowning * art.STOREY * unit, 2)
    _place(ui, art.forecourt(look), at, unit)
    with ui.group(f"{key}:crown", eaves, _RISE):
        _place(ui, art.crown(look, crowning, roof), foot, unit)
    _place(ui, art.storeys(look, storeys - crowning), at, unit)


def _place(ui: Ui, drawing: art.Drawing, origin: Point, unit: float) -> None:
    x, y, w, h = (side * unit for side in drawing.box)
    ui.svg(drawing.source, Rect(origin[0] + x, origin[1] + y, w, h))
