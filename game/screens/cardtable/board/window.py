"""The part of a battlefield that a board shows.

A small board shows only the width that is in use. A low one may also fold: the middle row moves to
the end of another, so that two rows of larger cards take the place of three.
"""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.cardtable.core.placement import ROW_HEIGHT, SLOT_WIDTH
from engine.cardtable.model.pieces import FIELD, Piece
from game.screens.cardtable.faces import NAMED_WIDTH, RATIO
from game.stage.geometry import Point, Rect

ROW = 2 * ROW_HEIGHT
TOP, MIDDLE, BOTTOM = range(3)
CARD_TO_SLOT, TIGHTEST = 1.16, 1.38
"""A card's height over its slot's width, at which a tapped one clears an upright neighbour, and at
which two upright ones clear each other."""
LEAST_SPAN, SPAN_STEP = 5_700, 1_800
"""A span grows in steps, as each new size of card is rendered afresh."""
ROW_GAP = 2
READABLE_HEIGHT = 96


class Fold(NamedTuple):
    row: int
    """The row that the middle one follows."""
    at: int
    """The x at which it begins."""


class Window(NamedTuple):
    span: int = FIELD
    fold: Fold | None = None

    def shares(self, x: float, y: float) -> Point:
        """Battlefield coordinates as shares of the width and the height."""
        if self.fold is None:
            return min(x / self.span, 1), y / FIELD
        row = _row(y)
        within = min(y / ROW - row, 0.99)
        if row == MIDDLE and x + self.fold.at > self.span:
            return min(x / self.span, 1), 0.5  # No card is there, so a cursor need not leap.
        if row == MIDDLE:
            row, x = self.fold.row, x + self.fold.at
        return min(x / self.span, 1), ((row == BOTTOM) + within) / 2

    def coordinates(self, across: float, down: float) -> tuple[int, int]:
        x, down = self.span * min(max(across, 0), 1), min(max(down, 0), 1)
        y = FIELD * down
        if self.fold:
            row, within = (TOP, 2 * down) if down < 0.5 else (BOTTOM, 2 * down - 1)
            if row == self.fold.row and x > self.fold.at:
                row, x = MIDDLE, x - self.fold.at
            y = (row + within) * ROW
        return round(min(x, FIELD)), round(y)


WHOLE = Window()


def closest(
    field: Rect, pieces: Iterable[Piece], tallest: float, *, may_fold: bool
) -> tuple[Window, float]:
    """The window in which cards are largest with no row on another, and their height in it."""
    widths = [0, 0, 0]
    for piece in pieces:
        row = _row(piece.y)
        widths[row] = max(widths[row], piece.x + SLOT_WIDTH // 2)

    def windows() -> Iterator[tuple[Window, float]]:
        span, height = _fit(field, min(max(widths), FIELD), min(field.h * ROW / FIELD, tallest))
        yield Window(span), height
        middle, half = widths[MIDDLE], min(field.h / 2, tallest)
        for row, other in ((TOP, BOTTOM), (BOTTOM, TOP)) if may_fold else ():
            span, height = _fit(field, max(widths[row] + middle, widths[other]), half)
            yield Window(span, Fold(row, span - middle)), height

    return max(windows(), key=lambda it: it[1])


def tallest_in(field: Rect, span: int = FIELD) -> float:
    """The card that suits a slot. It is a tighter fit if that makes its name easier to read."""
    slot = field.w * SLOT_WIDTH / span
    tight = min(slot * TIGHTEST, READABLE_HEIGHT)
    return max(slot * CARD_TO_SLOT, tight if tight * RATIO >= NAMED_WIDTH else 0)


def _row(y: float) -> int:
    return min(int(y // ROW), BOTTOM)


def _fit(field: Rect, needed: int, row_height: float) -> tuple[int, float]:
    """The span for a width that is in use, and the height of a card in it."""
    tallest = max(row_height - ROW_GAP, 1)
    span = LEAST_SPAN + SPAN_STEP * max(0, math.ceil((needed - LEAST_SPAN) / SPAN_STEP))
    span = max(span, round(field.w * SLOT_WIDTH * CARD_TO_SLOT / tallest))
    span = min(span, FIELD) if needed <= FIELD else span
    return span, math.floor(min(tallest_in(field, span), tallest) + 0.1)
