"""Flat dice for slow machines: plain sprites whose faces flicker, and then stop."""

import math
from collections.abc import Sequence

from game.stage.canvas import Canvas
from game.stage.colour import WHITE, Colour, mix
from game.stage.dice.kinds import MARKS, PIPS, Piece
from game.stage.dice.look import DARK_INK, DiceLook, laid_out, radius_for
from game.stage.geometry import Rect

SECONDS = 0.72
BEAT = 0.09

_KITE = "50,3 94,42 92,60 50,97 8,60 6,42"
_OUTLINES = {
    "d4": "50,4 97,82 3,82",
    "d8": "50,3 95,50 50,97 5,50",
    "d10": _KITE,
    "tens": _KITE,
    "units": _KITE,
    "d12": "50,4 95,37 78,90 22,90 5,37",
    "d20": "50,3 91,27 91,73 50,97 9,73 9,27",
}


def beats_left(seconds: float) -> int:
    return max(0, math.ceil(seconds / BEAT))


def impacts(pieces: Sequence[Piece], before: float, now: float) -> list[tuple[str, float]]:
    """A rattle that dies away, on every other change of face."""
    left = beats_left(SECONDS - now)
    struck = left != beats_left(SECONDS - before) and left % 2 == 0
    return [(pieces[0].cue, 0.3 + 0.08 * left)] if struck else []


def draw(pieces: Sequence[Piece], rect: Rect, look: DiceLook, canvas: Canvas, left: int) -> None:
    """Draw the pieces as they are `left` beats before they stop."""
    radius = radius_for(len(pieces), rect)
    for piece, (x, y) in zip(pieces, laid_out(len(pieces), rect, radius), strict=True):
        marks, (body, ink) = MARKS[piece.kind], look.colours(piece)
        mark = marks[(piece.face + 7 * left) % len(marks)]
        y -= radius * 0.03 * left * (left % 2)
        box = Rect.around(x, y, radius * 2.1)
        canvas.svg(_body(piece.kind, body), box)
        if piece.kind == "d6":
            for across, down in PIPS[mark]:
                step = radius * 0.44
                canvas.disc(x + across * step, y + down * step, radius * 0.16, ink)
        elif mark.isdigit():
            size = radius * (0.72 if len(mark) > 1 or piece.kind == "d4" else 0.85)
            canvas.text(mark, box, max(13, size), 800, ink, "centre")
        elif mark:
            canvas.icon(mark, x, y, radius * 1.1, ink)


def _body(kind: str, colour: Colour) -> str:
    if kind in _OUTLINES:
        shape = f'polygon points="{_OUTLINES[kind]}"'
    elif kind == "coin":
        shape = 'circle cx="50" cy="50" r="44"'
    else:
        shape = 'rect x="10" y="10" width="80" height="80" rx="15"'
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">'
        f'<linearGradient id="g" x2="0" y2="1"><stop stop-color="{mix(colour, WHITE, 0.16)}"/>'
        f'<stop offset="1" stop-color="{mix(colour, DARK_INK, 0.14)}"/></linearGradient>'
        f'<{shape} fill="url(#g)" stroke="{mix(colour, DARK_INK, 0.45)}" stroke-width="4"'
        ' stroke-linejoin="round"/></svg>'
    )
