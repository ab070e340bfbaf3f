"""Room in an atlas, handed out from shelves and taken back, so that it seldom needs repacking."""

from bisect import insort
from collections import deque

STEP = 8
"""Shelves come in heights that are multiples of this."""


class Shelves:
    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        self._top = 0
        self._gaps: dict[int, list[tuple[int, int, int]]] = {}
        """For each height of shelf, the y, x and width of its free stretches, in order."""
        self._returned: deque[tuple[int, int, int, int]] = deque()

    def take(self, w: int, h: int) -> tuple[int, int] | None:
        """The corner of a free rectangle, if there is one."""
        while self._returned:
            self._reclaim(*self._returned.popleft())
        gaps = self._gaps.setdefault(_shelf(h), [])
        for index, (y, x, room) in enumerate(gaps):
            if room >= w:
                gaps[index : index + 1] = [(y, x + w, room - w)] if room > w else []
                return x, y
        if w > self._width or self._top + _shelf(h) > self._height:
            return None
        y, self._top = self._top, self._top + _shelf(h)
        gaps.append((y, w, self._width - w))
        return 0, y

    def give_back(self, x: int, y: int, w: int, h: int) -> None:
        """Safe on any thread, as the collector may free a texture anywhere."""
        self._returned.append((x, y, w, h))

    def _reclaim(self, x: int, y: int, w: int, h: int) -> None:
        gaps = self._gaps[_shelf(h)]
        left, right = x, x + w
        for gap in [gap for gap in gaps if gap[0] == y and (gap[1] == x + w or sum(gap[1:]) == x)]:
            gaps.remove(gap)
            left, right = min(left, gap[1]), max(right, sum(gap[1:]))
        insort(gaps, (y, left, right - left))


def _shelf(h: int) -> int:
    return -(-h // STEP) * STEP
