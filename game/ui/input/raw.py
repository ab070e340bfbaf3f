"""Input as it came, for a screen that needs more than named actions: a table of cards, say."""

import math
from typing import Literal, NamedTuple, TypeAlias

from game.stage.geometry import Point
from game.ui.input.actions import MOUSE, Device

DOUBLE_CLICK_SECONDS = 0.4
HOLD_SECONDS = 0.5
SLOP = 5.0
"""How far a pointer may wander and still have stayed where it was."""

TouchKind: TypeAlias = Literal["move", "down", "hold", "up", "cancel", "menu", "pull"]


class Modifiers(NamedTuple):
    """Cmd counts as Ctrl."""

    ctrl: bool = False
    shift: bool = False
    alt: bool = False


PLAIN = Modifiers()


class Stroke(NamedTuple):
    """A key by pyglet's name ("T", "ENTER", "7"), or a sign as it was typed ("?", "+")."""

    name: str
    modifiers: Modifiers = PLAIN

    @property
    def chord(self) -> str:
        """As a shortcut is written: "Ctrl+Shift+Z"."""
        held = zip(("Ctrl", "Shift", "Alt"), self.modifiers, strict=True)
        return "+".join([*(name for name, is_down in held if is_down), self.name])


class Touch(NamedTuple):
    """What a pointer did.

    `hold` is a press that stayed still, `menu` a right click, and `pull` the start of a drag with
    the right button.
    """

    kind: TouchKind
    x: float
    y: float
    device: Device = MOUSE
    modifiers: Modifiers = PLAIN
    double: bool = False

    @property
    def point(self) -> Point:
        return self.x, self.y


class Clicks:
    """Tells a double click from two clicks, and a hold from a drag."""

    def __init__(self) -> None:
        self._last: tuple[Point, float] | None = None
        self._still_since: tuple[Point, float] | None = None

    def down(self, point: Point, now: float) -> bool:
        """Whether this press is the second of a double click. A third starts again."""
        last = self._last
        double = bool(
            last and now - last[1] <= DOUBLE_CLICK_SECONDS and math.dist(point, last[0]) <= SLOP
        )
        self._still_since = point, now
        self._last = None if double else self._still_since
        return double

    def moved(self, point: Point) -> None:
        if self._still_since and math.dist(point, self._still_since[0]) > SLOP:
            self._last = self._still_since = None

    def up(self) -> None:
        self._still_since = None

    def take_hold(self, now: float) -> bool:
        """True once, when a press has stayed still for long enough."""
        if self._still_since is None or now - self._still_since[1] < HOLD_SECONDS:
            return False
        self._last = self._still_since = None
        return True
