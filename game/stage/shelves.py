"""Room in an atlas, handed out from shelves and taken back, so that it seldom needs repacking."""

from bisect import insort
from collections import deque
from dataclasses import dataclass

STEP = 8
"""Shelves come in heights that are multiples of this."""
SNUG = 2
"""While there is room for a new shelf, nothing goes on one this many times as tall as it needs."""


@dataclass(slots=True)
class _Shelf:
    y: int
    height: int
    gaps: list[tuple[int, int]]
    """The left and right ends of each free stretch, in order."""

    def take(self, w: int) -> tuple[int, int] | None:
        for index, (left, right) in enumerate(self.gaps):
            if right - left >= w:
                self.gaps[index : index + 1] = [(left + w, right)] if right - left > w else []
                return left, self.y
        return None

    def free(self, left: int, right: int) -> None:
        for gap in [gap for gap in self.gaps if gap[0] == right or gap[1] == left]:
            self.gaps.remove(gap)
            left, right = min(left, gap[0]), max(right, gap[1])
        insort(self.gaps, (left, right))


class Shelves:
    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        self._top = 0
        self._shelves: list[_Shelf] = []
        """The lowest first."""
        self._returned: deque[tuple[int, int, int]] = deque()

    def take(self, w: int, h: int) -> tuple[int, int] | None:
        """The corner of a free rectangle, if there is one."""
        while self._returned:
            x, y, width = self._returned.popleft()
            next(shelf for shelf in self._shelves if shelf.y == y).free(x, x + width)
        h = -(-h // STEP) * STEP
        can_add = w <= self._width and self._top + h <= self._height
        for shelf in self._shelves:
            if can_add and shelf.height >= SNUG * h:
                break
            if shelf.height >= h and (corner := shelf.take(w)):
                return corner
        if not can_add:
            return None
        shelf = _Shelf(self._top, h, [(0, self._width)])
        insort(self._shelves, shelf, key=lambda each: each.height)
        self._top += h
        return shelf.take(w)

    def give_back(self, x: int, y: int, w: int) -> None:
        """Safe on any thread, as the collector may free a texture anywhere."""
        self._returned.append((x, y, w))
