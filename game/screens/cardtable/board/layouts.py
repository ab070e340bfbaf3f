"""The five layouts: a cell for each player, and which of them is the large one."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias, get_args

from engine.rules import Seat
from game.stage.geometry import Rect

LayoutName: TypeAlias = Literal["single", "split", "focus", "grid", "teams"]
Side: TypeAlias = Literal["top", "right", "bottom"]
LAYOUTS: tuple[LayoutName, ...] = get_args(LayoutName)
SIDES: tuple[Side, ...] = get_args(Side)
SHARES = range(20, 81)
"""The part of a split that the viewed board takes, in percent."""

GAP = 8
CHIP_WIDTH, CHIP_HEIGHT = 232, 36
THUMBNAIL_SHARE = 0.225
COLUMN_SHARE = 0.22
MOST_IN_COLUMN = 5
GRID_SHAPE = 1.6
RAIL_WIDTH = 112


class Layout(NamedTuple):
    name: LayoutName
    side: Side = "top"
    """Where the thumbnails are, or the other half of a split."""
    share: int = 70

    @property
    def stored(self) -> str:
        return f"{self.name} {self.side} {self.share}"


class Cells(NamedTuple):
    cells: dict[Seat, Rect]
    rail: Rect | None = None
    """Room for the stack, where no board is large enough to hold it."""
    divider: Rect | None = None
    room: Rect | None = None
    """What the divider shares out."""


def offered(players: int, *, has_teams: bool) -> tuple[LayoutName, ...]:
    if players == 1:
        return ("single",)
    return LAYOUTS if has_teams and players > 2 else LAYOUTS[:-1]


def usual(players: int, *, watching: bool) -> Layout:
    if players == 1:
        return Layout("single")
    return Layout("grid" if watching else "split" if players == 2 else "focus")


def read(stored: str) -> Layout | None:
    """The layout that `Layout.stored` wrote, or None for any other words."""
    match stored.split():
        case [name, side, share] if share in map(str, SHARES):
            known = (Layout(it, at, int(share)) for it in LAYOUTS for at in SIDES)
            return next((it for it in known if it[:2] == (name, side)), None)
    return None


def arrange(
    area: Rect,
    layout: Layout,
    sides: Sequence[Sequence[Seat]],
    order: Sequence[Seat],
    viewed: Seat,
    beside: Seat,
) -> Cells:
    """`sides` groups the players by team, and `beside` is the other half of a split."""
    others = [seat for seat in order if seat != viewed]
    if layout.name in ("grid", "teams"):
        rail, rest = area.cut_left(RAIL_WIDTH, GAP)
        return Cells(_teams(rest, sides) if layout.name == "teams" else _grid(rest, order), rail)
    if layout.name == "focus" and others:
        return Cells(_focus(area, layout.side, viewed, others))
    if layout.name == "split" and others:
        chips, room = _chips(area, [seat for seat in others if seat != beside])
        main, divider, other = _split(room, layout)
        return Cells({viewed: main, beside: other, **chips}, divider=divider, room=room)
    chips, room = _chips(area, others)
    return Cells({viewed: room, **chips})


def share_at(room: Rect, side: Side, x: float, y: float) -> int:
    """The share that puts the divider under a point."""
    down = (y - room.y) / room.h
    part = {"top": 1 - down, "bottom": down, "right": (x - room.x) / room.w}[side]
    return min(max(round(100 * part), SHARES[0]), SHARES[-1])


def _chips(area: Rect, seats: Sequence[Seat]) -> tuple[dict[Seat, Rect], Rect]:
    if not seats:
        return {}, area
    row, rest = area.cut_top(CHIP_HEIGHT, GAP)
    row = row.cut_right(min(row.w, len(seats) * (CHIP_WIDTH + GAP) - GAP))[0]
    return dict(zip(seats, row.columns(len(seats), GAP), strict=True)), rest


def _split(room: Rect, layout: Layout) -> tuple[Rect, Rect, Rect]:
    share = layout.share / 100
    if layout.side == "right":
        main, rest = room.cut_left(round((room.w - GAP) * share))
        return main, *rest.cut_left(GAP)
    cut = Rect.cut_bottom if layout.side == "top" else Rect.cut_top
    main, rest = cut(room, round((room.h - GAP) * share))
    return main, *cut(rest, GAP)


def _focus(area: Rect, side: Side, viewed: Seat, others: Sequence[Seat]) -> dict[Seat, Rect]:
    if side == "right":
        across = math.ceil(len(others) / MOST_IN_COLUMN)
        strip, main = area.cut_right(round(area.w * COLUMN_SHARE * across**0.4), GAP)
        return {viewed: main, **_tiled(strip, others, across)}
    cut = area.cut_top if side == "top" else area.cut_bottom
    strip, main = cut(round(area.h * THUMBNAIL_SHARE), GAP)
    return {viewed: main, **_tiled(strip, others, len(others))}


def _grid(area: Rect, seats: Sequence[Seat]) -> dict[Seat, Rect]:
    def board_height(across: int) -> float:
        return min(area.w / across / GRID_SHAPE, area.h / math.ceil(len(seats) / across))

    return _tiled(area, seats, max(range(1, len(seats) + 1), key=board_height))


def _teams(area: Rect, sides: Sequence[Sequence[Seat]]) -> dict[Seat, Rect]:
    """A row for each team, or a column if there are more teams than players in the largest."""
    most = max(map(len, sides))
    if len(sides) > most:
        lines = [line.rows(most, GAP) for line in area.columns(len(sides), 2 * GAP)]
    else:
        lines = [line.columns(most, GAP) for line in area.rows(len(sides), 2 * GAP)]
    return {
        seat: cell
        for side, line in zip(sides, lines, strict=True)
        for seat, cell in zip(side, line, strict=False)
    }


def _tiled(area: Rect, seats: Sequence[Seat], across: int) -> dict[Seat, Rect]:
    rows = area.rows(math.ceil(len(seats) / across), GAP)
    return dict(
        zip(seats, (cell for row in rows for cell in row.columns(across, GAP)), strict=False)
    )
