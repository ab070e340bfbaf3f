"""How things move: what a screen asks for, and the tween that plays it."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from game.stage.geometry import Point

MAX_SECONDS = 4.0
REDUCED_SECONDS = 0.15


class MotionProfile(Enum):
    FULL = "full"
    REDUCED = "reduced"
    INSTANT = "instant"

    def seconds(self, wanted: float) -> float:
        """How long something that asks for `wanted` seconds may take."""
        limits = {"full": MAX_SECONDS, "reduced": REDUCED_SECONDS, "instant": 0.0}
        return min(wanted, limits[self.value])


def ease_out(t: float) -> float:
    return 1 - (1 - t) ** 3


def ease_in_out(t: float) -> float:
    return t * t * (3 - 2 * t)


def ease_back(t: float) -> float:
    """Overshoots by a tenth, and springs back."""
    return 1 + 2.7 * (t - 1) ** 3 + 1.7 * (t - 1) ** 2


class Pose(NamedTuple):
    """How a group is drawn: its centre, size, clockwise angle, opacity and width while turning."""

    x: float
    y: float
    scale: float = 1.0
    angle: float = 0.0
    alpha: float = 1.0
    squeeze: float = 1.0


class Offstage(NamedTuple):
    """Where a group comes from or leaves to: beside its own place, or at another centre."""

    alpha: float = 0.0
    scale: float = 1.0
    dx: float = 0.0
    dy: float = 0.0
    at: Point | None = None
    turn: float = 0.0

    def of(self, pose: Pose) -> Pose:
        x, y = self.at or (pose.x, pose.y)
        scale, alpha = pose.scale * self.scale, pose.alpha * self.alpha
        return Pose(x + self.dx, y + self.dy, scale, pose.angle + self.turn, alpha)


class Motion(NamedTuple):
    """How a group gets to a new place. `path` holds the centres to pass on the way."""

    seconds: float = 0.25
    delay: float = 0.0
    path: tuple[Point, ...] = ()
    hop: float = 0.0
    enter: Offstage | None = None
    exit: Offstage | None = None
    ease: Callable[[float], float] = ease_out


SLIDE = Motion()
STILL = Motion(0)
FADE = Motion(0.2, enter=Offstage(), exit=Offstage())
POP = Motion(0.2, enter=Offstage(scale=0.85), exit=Offstage(scale=0.85))
RISE = Motion(0.22, enter=Offstage(dy=20), exit=Offstage(dy=20))


@dataclass(frozen=True, slots=True)
class Tween:
    """A pose as a function of time, so that drawing between ticks needs no extra state."""

    start: Pose
    end: Pose
    begins: float
    ends: float
    path: tuple[Point, ...] = ()
    hop: float = 0.0
    ease: Callable[[float], float] = ease_out

    @classmethod
    def plan(
        cls, start: Pose, end: Pose, motion: Motion, now: float, profile: MotionProfile
    ) -> Tween | None:
        """The tween for a motion under a profile, or None when it takes no time."""
        wanted = motion.delay + motion.seconds
        allowed = profile.seconds(wanted)
        if allowed <= 0 or (start == end and not motion.path):
            return None
        begins = now + motion.delay * allowed / wanted
        if profile is not MotionProfile.FULL:
            return cls(start, end, begins, now + allowed)
        path = motion.path[:-1] if motion.path[-1:] == ((end.x, end.y),) else motion.path
        moves = (start.x, start.y) != (end.x, end.y)
        path, hop = (path, motion.hop) if moves else ((), 0.0)
        return cls(start, end, begins, now + allowed, path, hop, motion.ease)

    def at(self, now: float) -> Pose:
        if now >= self.ends:
            return self.end
        if now <= self.begins:
            return self.start
        t = (now - self.begins) / (self.ends - self.begins)
        eased = self.ease(t)
        pose = Pose(*(a + (b - a) * eased for a, b in zip(self.start, self.end, strict=True)))
        if not self.path and not self.hop:
            return pose
        stops = ((self.start.x, self.start.y), *self.path, (self.end.x, self.end.y))
        leg, along = divmod(t * (len(stops) - 1), 1)
        (x0, y0), (x1, y1) = stops[int(leg)], stops[int(leg) + 1]
        share = ease_in_out(along)
        lift = self.hop * math.sin(math.pi * along)
        return pose._replace(x=x0 + (x1 - x0) * share, y=y0 + (y1 - y0) * share - lift)
