"""Where each tile lies, for any number of them: clockwise from Start at the bottom right."""

import math
from functools import lru_cache
from typing import NamedTuple

from game.ui import Point, Rect

GAP = 3.0
GAPS = ((11, GAP), (24, 2.0), (math.inf, 1.0))
"""Between the tiles of a side that has at most so many."""
SIDE_TILES = 9
"""The ring is as thick as the tiles of a board with this many to a side."""
LEAST_ROOMY = 66
LEAST_NAMED = 52
"""A narrower tile has no room for a name."""
PAWN_RADIUS = 16.0
LEAST_PAWN_RADIUS = 12.0
MARKER_RADIUS = 13.0

_INWARD = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Slot(NamedTuple):
    """A tile's rect, the direction from it to the middle of the board, and its marker's place."""

    rect: Rect
    inward: tuple[int, int]
    marker: Point

    @property
    def pawn_radius(self) -> float:
        """Small enough to keep clear of the tile's name."""
        return max(LEAST_PAWN_RADIUS, min(PAWN_RADIUS, self.rect.w // 4, self.rect.h // 5))

    def pawn(self, number: int = 0, crowd: int = 1) -> Point:
        """The place of one pawn among several, along the tile's top edge."""
        rect, radius = self.rect, self.pawn_radius
        if rect.h < 60 and rect.w > rect.h:
            # A low tile has no band to stand on, so its pawns wait beside it.
            dx = self.inward[0] or 1
            return rect.cx + dx * (rect.w / 2 + 6 + number * radius * 1.5), rect.cy
        if rect.w < 3 * radius:
            # On a thin tile, pawns in a row would seem to stand on its neighbours.
            step = min(1.5 * radius, (rect.h - 2 * radius) / max(1, crowd - 1))
            return rect.cx, rect.y + radius - 4 + number * step
        step = min(1.7 * radius, max(6.0, (rect.w - 2 * radius) / max(1, crowd - 1)))
        return rect.x + radius + number * step, rect.y + radius - 4


class Ring(NamedTuple):
    slots: tuple[Slot, ...]
    middle: Rect


@lru_cache(maxsize=4)
def lay_out(board: Rect, tiles: int) -> Ring:
    """Each side begins with a corner. Tiles left over from four equal sides go where most fit."""
    h = (board.h + GAP) / SIDE_TILES - GAP
    w = min((board.w + GAP) / SIDE_TILES - GAP, 1.45 * h)
    middle = board.inset(w + GAP, h + GAP)
    share, spare = divmod(max(tiles, 4), 4)
    slots: list[Slot] = []
    for side, turn in enumerate((0, 2, 1, 3)):
        count = share - 1 + (turn < spare)
        gap = next(gap for most, gap in GAPS if count <= most)
        if side % 2:
            column = Rect(board.x if side == 1 else board.right - w, middle.y, w, middle.h)
            cells = column.rows(count, gap)
        else:
            row = Rect(board.x, board.y if side else board.bottom - h, board.w, h)
            cells = _row(row, w, count, gap)
        for order, cell in enumerate(cells if side > 1 else reversed(cells)):
            is_corner = side % 2 == 0 and order in (0, count + 1)
            inward = _towards(cell, board) if is_corner else _INWARD[side]
            is_hemmed_in = is_corner and count > 0 and cells[1].w < LEAST_NAMED
            marker = cell.centre if is_hemmed_in else _marker(cell, inward, middle, order)
            slots.append(Slot(cell, inward, marker))
    return Ring(tuple(slots[:tiles]), middle)


def _row(row: Rect, corner: float, count: int, gap: float) -> list[Rect]:
    """A row with both its corners, which give up their width when that lets names fit."""
    between = row.inset(corner + GAP, 0).columns(count, gap)
    even = (row.w + gap) / (count + 2) - gap
    if between and between[0].w < LEAST_ROOMY and even >= LEAST_NAMED:
        corner = even
        between = row.inset(corner + gap, 0).columns(count, gap)
    return [row.cut_left(corner)[0], *between, row.cut_right(corner)[0]]


def _towards(corner: Rect, board: Rect) -> tuple[int, int]:
    return 1 if corner.cx < board.cx else -1, 1 if corner.cy < board.cy else -1


def _marker(rect: Rect, inward: tuple[int, int], middle: Rect, order: int) -> Point:
    """At the tile's inner edge, clear of its words and of the hand."""
    (dx, dy), across = inward, 2 * MARKER_RADIUS
    thickness, depth = (rect.w, rect.h) if dy else (rect.h, rect.w)
    reach = 0.0 if dy < 0 or (dx and dy) else MARKER_RADIUS - 2
    if thickness < across:
        # Neighbours would hide each other's markers, so they take turns along the tile.
        lanes = min(math.ceil(across / thickness), int((depth - MARKER_RADIUS) // across) + 1)
        reach -= order % lanes * across
    elif dy and rect.w < LEAST_ROOMY + GAP and not middle.x < rect.cx < middle.right:
        # Its inner edge lies against another tile, and not the middle.
        return rect.right - MARKER_RADIUS, rect.y + MARKER_RADIUS - 4
    return rect.cx + dx * (rect.w / 2 + reach), rect.cy + dy * (rect.h / 2 + reach)
