"""One throw of solid dice: worked out during a short shake, then played back."""

import math
from collections.abc import Iterator, Sequence
from typing import cast

import arcade
import numpy as np

from game.stage.colour import WHITE
from game.stage.dice import marks
from game.stage.dice.flight import SHARES, TICK, TICKS, Flight, Toss, placed
from game.stage.dice.kinds import Piece
from game.stage.dice.look import DiceLook, laid_out, radius_for
from game.stage.dice.painter import TILT, painter, traits
from game.stage.geometry import Rect
from game.stage.window import StageWindow

SHAKE_TICKS = SHARES + 1  # The physics is spread over these, so that no one frame pays for it.
FADE_TICKS = 5
SETTLE_TICKS = 18
LONGEST, DEEPEST = 24, 14  # In radii: a large rect is used only about its middle.
IMPACTS_A_TICK = 2


def prepare() -> None:
    """Do what the first throw would, short of OpenGL. Any thread may call it."""
    marks.sheet()


def warm_up() -> None:
    """Draw a die out of sight, which has the graphics driver compile the shader."""
    rect = Rect(-100, -100, 50, 50)
    SolidThrow([Piece("d6", 0, WHITE)], rect, 0, thrown=False).draw(0, rect, DiceLook(), 1)


class SolidThrow:
    def __init__(self, pieces: Sequence[Piece], rect: Rect, seed: int, thrown: bool) -> None:
        self._pieces, self._rect, self._radius = pieces, rect, radius_for(len(pieces), rect)
        self._look: DiceLook | None = None
        self._traits = np.empty(0)
        self._heard = -1
        self.seconds = (SHAKE_TICKS + TICKS) * TICK if thrown else 0.0
        self.width = min(LONGEST, rect.w / self._radius)
        self.depth = min(DEEPEST, rect.h / self._radius)
        self._course: Iterator[Flight | None] | Flight
        if thrown:
            self._course = Toss(pieces, self.width, self.depth, seed).work()
        else:
            spots = laid_out(len(pieces), Rect.around(0, 0, self.width, self.depth), 1)
            self._course = placed(pieces, [(x, -y) for x, y in spots])

    @property
    def flight(self) -> Flight:
        while not isinstance(self._course, Flight):
            self._course = next(self._course) or self._course
        return self._course

    def advance(self, age: float) -> list[tuple[str, float]]:
        """Go on to an age in seconds, and return the cue and strength of the hardest impacts."""
        tick = round(age / TICK) - SHAKE_TICKS
        if tick < 0:
            if not isinstance(self._course, Flight):
                self._course = next(self._course) or self._course
            return []
        heard, self._heard = self._heard, tick
        due = [(hit.cue, hit.strength) for hit in self.flight.impacts if heard < hit.tick <= tick]
        return sorted(due, key=lambda hit: -hit[1])[:IMPACTS_A_TICK]

    def draw(self, age: float, rect: Rect, look: DiceLook, scale: float) -> None:
        """Draw the pieces as they are between the tick of this age and the next."""
        window = cast(StageWindow, arcade.get_window())
        tick = (age + window.since_tick) / TICK - SHAKE_TICKS if self.seconds else TICKS
        if tick <= 0:
            return
        if look != self._look:
            self._look, self._traits = look, traits(self._pieces, look)
        centres, turns, _impacts = self.flight
        last = len(centres) - 1
        before, after, share = min(int(tick), last), min(int(tick) + 1, last), tick % 1
        centre = centres[before] + (centres[after] - centres[before]) * share
        turn = turns[before] + (turns[after] - turns[before]) * share
        unit = self._radius * min(rect.w / self._rect.w, rect.h / self._rect.h) * scale
        y = window.ctx.screen.viewport[3] - rect.cy * scale - unit * 0.7 * math.sin(TILT)
        painter(window.ctx).draw(
            np.hstack([centre, turn.reshape(-1, 9), self._traits]),
            look,
            (rect.cx * scale, y, unit),
            opacity=min(1, tick / FADE_TICKS),
            settled=min(1, max(0, 1 - (TICKS - tick) / SETTLE_TICKS)),
        )
