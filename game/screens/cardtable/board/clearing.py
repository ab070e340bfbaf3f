"""Where something can float over a board, and cover least."""

from functools import lru_cache

from game.stage.geometry import Point, Rect

ACROSS, DOWN = 8, 6
"""How many places are tried each way, beside the one that is asked for."""
DISTANCE_COST = 4
"""In square units of covered area, for each unit that it strays."""


@lru_cache(maxsize=8)
def clearest(
    room: Rect, size: tuple[float, float], near: Point, obstacles: tuple[Rect, ...]
) -> Rect:
    w, h = min(size[0], room.w), min(size[1], room.h)
    wish = Rect.around(*near, w, h)

    def starts(low: float, slack: float, count: int, wished: float) -> list[float]:
        even = (low + slack * step / (count - 1) for step in range(count))
        return [min(max(wished, low), low + slack), *even]

    costs = []
    for y in starts(room.y, room.h - h, DOWN, wish.y):
        depths = ((it, min(it.bottom, y + h) - max(it.y, y)) for it in obstacles)
        level = [(it.x, it.right, depth) for it, depth in depths if depth > 0]
        for x in starts(room.x, room.w - w, ACROSS, wish.x):
            covered = sum(
                (min(right, x + w) - max(left, x)) * depth
                for left, right, depth in level
                if left < x + w and x < right
            )
            costs.append((covered + DISTANCE_COST * (abs(x - wish.x) + abs(y - wish.y)), x, y))
    _cost, x, y = min(costs)
    return Rect(round(x), round(y), w, h)
