"""Controls, and moving between them by where they are on the screen."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from game.stage.geometry import Rect
from game.ui.input.actions import DIRECTIONS, Action, Press

Handler = Callable[[], object]

SIDEWAYS_COST = 3.0
OUT_OF_LINE_COST = 120.0
CENTRE_COST = 0.05


class Edit(Enum):
    """The keys that only a line of text has a use for."""

    HOME = "home"
    END = "end"
    DELETE = "delete"


class Typing(NamedTuple):
    """Takes typed text. Unless it wants only digits, letter keys stop being actions."""

    insert: Callable[[str], object]
    erase: Handler
    digits_only: bool = False
    edit: Callable[[Edit], object] | None = None


@dataclass(frozen=True, slots=True)
class Control:
    key: str
    rect: Rect
    on_press: Handler | None = None
    hint: str | None = None
    disabled: str | None = None
    default: bool = False
    focusable: bool = True
    on_direction: Callable[[Press], bool] | None = None
    on_drag: Callable[[float, float], object] | None = None
    on_hold: Callable[[int], object] | None = None
    typing: Typing | None = None
    z: float = 0.0
    keeps: tuple[Action, ...] = ()


class Hint(NamedTuple):
    """What an action does now. Without a label it is not shown."""

    action: Action
    label: str | None
    handler: Handler | None
    disabled: str | None = None


class Scroller(NamedTuple):
    """A region that scrolls by rows. `by` says whether there was anywhere to go."""

    rect: Rect
    by: Callable[[int], bool]


def neighbour(origin: Control, action: Action, controls: Iterable[Control]) -> Control | None:
    """The control that a direction leads to: the nearest, with those in line preferred."""
    dx, dy = DIRECTIONS[action]
    best, lowest = None, math.inf
    for control in controls:
        if control.focusable and control.key != origin.key:
            cost = _cost(_facing_right(origin.rect, dx, dy), _facing_right(control.rect, dx, dy))
            if cost < lowest:
                best, lowest = control, cost
    return best


def _facing_right(rect: Rect, dx: int, dy: int) -> Rect:
    """Turn the plane, so that one rule serves all four directions."""
    x, y, w, h = rect if dx else (rect.y, rect.x, rect.h, rect.w)
    return Rect(x if dx + dy > 0 else -x - w, y, w, h)


def _cost(start: Rect, end: Rect) -> float:
    if end.cx <= start.cx + 1:
        return math.inf
    ahead = max(0.0, end.x - start.right)
    aside = max(end.y - start.bottom, start.y - end.bottom)
    drift = CENTRE_COST * (abs(end.cy - start.cy) + end.cx - start.cx)
    if aside < -1:
        return ahead + drift
    if end.x < start.right - 1:  # It is above or below, not beyond.
        return math.inf
    return OUT_OF_LINE_COST + ahead + SIDEWAYS_COST * max(0.0, aside) + drift


def first_choice(controls: Iterable[Control], near: Rect | None) -> Control | None:
    """Where focus goes when it has no place: the default, else the nearest, else the first."""
    able = [control for control in controls if control.focusable]
    preferred = next((control for control in able if control.default), None)
    if preferred is not None or not able:
        return preferred
    if near is not None:
        return min(able, key=lambda control: math.dist(control.rect.centre, near.centre))
    return next((control for control in able if not control.disabled), able[0])
