"""Rectangles in logical units, with y down, and the mapping of a window onto them."""

from __future__ import annotations

from typing import NamedTuple

Point = tuple[float, float]

MIN_WIDTH = 1280
MIN_HEIGHT = 720
DESIGN_HEIGHT = 800


class Rect(NamedTuple):
    """A rectangle by its top left corner and size."""

    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, x: float, y: float, w: float, h: float | None = None) -> Rect:
        """The rectangle, or square, centred on a point."""
        h = w if h is None else h
        return cls(x - w / 2, y - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def cx(self) -> float:
        return self.x + self.w / 2

    @property
    def cy(self) -> float:
        return self.y + self.h / 2

    @property
    def centre(self) -> Point:
        return self.cx, self.cy

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def encloses(self, other: Rect) -> bool:
        across = self.x <= other.x and other.right <= self.right
        return across and self.y <= other.y and other.bottom <= self.bottom

    def overlaps(self, other: Rect) -> bool:
        across = self.x < other.right and other.x < self.right
        return across and self.y < other.bottom and other.y < self.bottom

    def inset(self, x: float, y: float | None = None) -> Rect:
        """Smaller by a margin on each side; a negative margin grows it."""
        y = x if y is None else y
        return Rect(self.x + x, self.y + y, self.w - 2 * x, self.h - 2 * y)

    def moved(self, dx: float = 0, dy: float = 0) -> Rect:
        return Rect(self.x + dx, self.y + dy, self.w, self.h)

    def centred(self, w: float, h: float) -> Rect:
        return Rect.around(self.cx, self.cy, w, h)

    def cut_top(self, h: float, gap: float = 0) -> tuple[Rect, Rect]:
        """The top strip, and the rest."""
        x, y, w, whole = self
        return Rect(x, y, w, h), Rect(x, y + h + gap, w, whole - h - gap)

    def cut_bottom(self, h: float, gap: float = 0) -> tuple[Rect, Rect]:
        """The bottom strip, and the rest."""
        x, y, w, whole = self
        return Rect(x, y + whole - h, w, h), Rect(x, y, w, whole - h - gap)

    def cut_left(self, w: float, gap: float = 0) -> tuple[Rect, Rect]:
        """The left strip, and the rest."""
        x, y, whole, h = self
        return Rect(x, y, w, h), Rect(x + w + gap, y, whole - w - gap, h)

    def cut_right(self, w: float, gap: float = 0) -> tuple[Rect, Rect]:
        """The right strip, and the rest."""
        x, y, whole, h = self
        return Rect(x + whole - w, y, w, h), Rect(x, y, whole - w - gap, h)

    def rows(self, count: int, gap: float = 0, height: float | None = None) -> list[Rect]:
        """Equal rows from the top, which share the height unless one is given."""
        if height is None:
            height = (self.h - gap * (count - 1)) / max(count, 1)
        return [Rect(self.x, self.y + i * (height + gap), self.w, height) for i in range(count)]

    def columns(self, count: int, gap: float = 0, width: float | None = None) -> list[Rect]:
        """Equal columns from the left, which share the width unless one is given."""
        if width is None:
            width = (self.w - gap * (count - 1)) / max(count, 1)
        return [Rect(self.x + i * (width + gap), self.y, width, self.h) for i in range(count)]

    def split_x(self, *weights: float, gap: float = 0) -> list[Rect]:
        """Columns as wide as their weights."""
        return [Rect(x, self.y, w, self.h) for x, w in _shares(self.x, self.w, weights, gap)]

    def split_y(self, *weights: float, gap: float = 0) -> list[Rect]:
        """Rows as tall as their weights."""
        return [Rect(self.x, y, self.w, h) for y, h in _shares(self.y, self.h, weights, gap)]


def _shares(start: float, length: float, weights: tuple[float, ...], gap: float) -> list[Point]:
    unit = (length - gap * (len(weights) - 1)) / sum(weights)
    spans = []
    for weight in weights:
        spans.append((start, weight * unit))
        start += weight * unit + gap
    return spans


class Viewport(NamedTuple):
    """A window's size in pixels, and how many of them make one logical unit."""

    width: int
    height: int
    scale: float

    @classmethod
    def fit(cls, width: int, height: int, interface_scale: float = 1.0) -> Viewport:
        """Scale to the design height, times the player's choice.

        The canvas is never less than 1280x720, nor a unit less than a pixel where that fits.
        """
        width, height = max(width, 1), max(height, 1)
        largest = min(width / MIN_WIDTH, height / MIN_HEIGHT)
        natural = max(1.0, min(width / MIN_WIDTH, height / DESIGN_HEIGHT))
        return cls(width, height, min(largest, max(1.0, natural * interface_scale)))

    @property
    def bounds(self) -> Rect:
        return Rect(0, 0, self.width / self.scale, self.height / self.scale)
