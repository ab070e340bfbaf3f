"""Where each tile lies, for any number of them: clockwise from Start at the bottom right."""

from functools import lru_cache
from typing import NamedTuple

from game.ui import Point, Rect

GAP = 3.0
SIDE_TILES = 9
"""The ring is as thick as the tiles of a board with this many to a side."""
PAWN_RADIUS = 16.0
LEAST_PAWN_RADIUS = 12.0
MARKER_RADIUS = 13.0

_INWARD = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Slot(NamedTuple):
    """A tile's rect, and the direction from it to the middle of the board."""

    rect: Rect
    inward: tuple[int, int]

    @property
    def marker(self) -> Point:
        """The place of a marker: at the tile's inner edge, clear of its words and of the hand."""
        (dx, dy), rect = self.inward, self.rect
        reach = 0 if dy < 0 or (dx and dy) else MARKER_RADIUS - 2
        return rect.cx + dx * (rect.w / 2 + reach), rect.cy + dy * (rect.h / 2 + reach)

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
    right, bottom = board.right - w, board.bottom - h
    corners = ((right, bottom), (board.x, bottom), (board.x, board.y), (right, board.y))
    share, spare = divmod(max(tiles, 4), 4)
    slots: list[Slot] = []
    for side, ((x, y), turn) in enumerate(zip(corners, (0, 2, 1, 3), strict=True)):
        inward, before = _INWARD[side], _INWARD[side - 1]
        slots.append(Slot(Rect(x, y, w, h), (inward[0] + before[0], inward[1] + before[1])))
        count = share - 1 + (turn < spare)
        gap = GAP if count < 24 else 1.0
        if side % 2:
            cells = Rect(x, middle.y, w, middle.h).rows(count, gap)
        else:
            cells = Rect(middle.x, y, middle.w, h).columns(count, gap)
        slots += (Slot(cell, inward) for cell in (cells if side > 1 else reversed(cells)))
    return Ring(tuple(slots[:tiles]), middle)
