"""A curved arrow: solid for an attack, dashed for a target."""

import math
from itertools import pairwise

from game.ui import Colour, Point, Rect, Ui, theme

WIDTH = 5.0
HEAD = 22.0
BOW = 0.14
"""How far the curve strays from the straight line, as a share of its length."""
DASH = 11.0
SEGMENT = 28.0
MAX_SEGMENTS = 48
HEAD_ANGLES = 72
"""The head is a picture, so it comes in this many turns."""
EDGE = theme.BACKGROUND


def edge_point(rect: Rect, towards: Point) -> Point:
    """Where the way from a rect's centre to a point leaves the rect."""
    dx, dy = towards[0] - rect.cx, towards[1] - rect.cy
    share = min(1.0, rect.w / 2 / max(abs(dx), 1e-6), rect.h / 2 / max(abs(dy), 1e-6))
    return rect.cx + dx * share, rect.cy + dy * share


def ends_between(source: Rect, target: Rect) -> tuple[Point, Point]:
    """From just inside one rect to just inside another, so that both stay readable."""
    start = edge_point(source.inset(source.w * 0.1, source.h * 0.1), target.centre)
    end = edge_point(target.inset(target.w * 0.2, target.h * 0.2), source.centre)
    return (source.centre, target.centre) if math.dist(start, end) < 2 * HEAD else (start, end)


def draw_arrow(ui: Ui, start: Point, end: Point, colour: Colour, *, dashed: bool) -> None:
    length = math.dist(start, end)
    if length < HEAD:
        return
    dx, dy = end[0] - start[0], end[1] - start[1]
    side = BOW if dx >= 0 else -BOW
    bend = (start[0] + end[0]) / 2 + dy * side, (start[1] + end[1]) / 2 - dx * side

    def along(t: float) -> Point:
        a, b, c = (1 - t) ** 2, 2 * t * (1 - t), t * t
        return a * start[0] + b * bend[0] + c * end[0], a * start[1] + b * bend[1] + c * end[1]

    shaft = 1 - 0.7 * HEAD / length
    count = min(MAX_SEGMENTS, math.ceil(length / (DASH if dashed else SEGMENT))) | 1
    points = [along(shaft * step / count) for step in range(count + 1)]
    strokes = list(pairwise(points))[:: 2 if dashed else 1]
    neck = points[-1]
    for ink, more in ((EDGE, 3), (colour, 0)):
        for a, b in strokes:
            ui.line(*_lengthened(a, b, 0.5 + more / 2 * dashed), ink, WIDTH + more)
        ui.disc(*start, WIDTH + more / 2, ink)
    turn = round(math.atan2(end[1] - neck[1], end[0] - neck[0]) / math.tau * HEAD_ANGLES)
    ui.svg(_head(turn % HEAD_ANGLES * 360 // HEAD_ANGLES), Rect.around(*neck, 2 * HEAD), colour)


def _lengthened(a: Point, b: Point, by: float) -> tuple[Point, Point]:
    """Strokes overlap a little, or the curve would show its joints."""
    share = by / max(math.dist(a, b), 1e-6)
    dx, dy = (b[0] - a[0]) * share, (b[1] - a[1]) * share
    return (a[0] - dx, a[1] - dy), (b[0] + dx, b[1] + dy)


def _head(degrees: int) -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-22 -22 44 44">'
        f'<path d="M17 0 L-7 12 L-3 0 L-7 -12 Z" transform="rotate({degrees})" fill="#FFFFFF" '
        f'stroke="{EDGE}" stroke-width="1.5" stroke-linejoin="round"/></svg>'
    )
