"""FLIP: a build lays everything out at rest, and groups travel there from where they are drawn."""

import math
from dataclasses import dataclass, field, replace
from itertools import count
from operator import attrgetter
from typing import NamedTuple

from game.stage.frame import Frame, Group, Piece
from game.stage.geometry import Point
from game.stage.motion import MotionProfile, Pose, Tween, ease_out

SAME_SHAPE = 0.05  # A group whose proportions change by more than this snaps to its new size.
_PLAIN = (1, 0, 1, 1)  # The scale, angle, alpha and squeeze that change nothing.


class Transform(NamedTuple):
    """Takes points laid out around `origin` to where their group is drawn."""

    origin: Point
    pose: Pose

    def apply(self, x: float, y: float) -> Point:
        pose = self.pose
        dx = (x - self.origin[0]) * pose.scale * pose.squeeze
        dy = (y - self.origin[1]) * pose.scale
        if pose.angle:
            sin, cos = math.sin(math.radians(pose.angle)), math.cos(math.radians(pose.angle))
            dx, dy = dx * cos - dy * sin, dx * sin + dy * cos
        return pose.x + dx, pose.y + dy

    def carry(self, inner: Pose) -> Pose:
        """A child's pose as seen from outside this group."""
        outer = self.pose
        return Pose(
            *self.apply(inner.x, inner.y),
            inner.scale * outer.scale,
            inner.angle + outer.angle,
            inner.alpha * outer.alpha,
            inner.squeeze * outer.squeeze,
        )


class Leaver(NamedTuple):
    """The owner of the pieces of a group that is leaving or turning over."""

    name: str


@dataclass(slots=True)
class _Actor:
    group: Group
    tween: Tween | None = None
    plain: bool = field(init=False)
    """Whether at rest the group is drawn just as it was laid out."""
    rest: Transform = field(init=False)

    def __post_init__(self) -> None:
        self.plain = self.group.pose == (*self.group.rect.centre, *_PLAIN)
        self.rest = Transform(self.group.rect.centre, self.group.pose)

    def pose(self, now: float) -> Pose:
        return self.tween.at(now) if self.tween else self.group.pose


@dataclass(slots=True)
class _Ghost:
    """The last look of a group that is leaving or turning over."""

    actors: dict[str, _Actor]
    pieces: list[Piece]
    ends: float


class Scene:
    """The pieces of one screen, and the motion of its groups."""

    def __init__(self) -> None:
        self.frame = Frame()
        self.changed = True
        self._actors: dict[str, _Actor] = {}
        self._lively: dict[str, _Actor] = {}
        """The actors that may not be drawn as they were laid out. A crowd has few."""
        self._ghosts: list[_Ghost] = []
        self._ghost_numbers = count()
        self._pieces: list[Piece] | None = None
        self._moves_until: float | None = None

    @property
    def moving(self) -> bool:
        return self._moves_until is not None

    def show(self, frame: Frame, now: float, profile: MotionProfile) -> None:
        """Take a new layout, and set off whatever has a new place in it."""
        actors: dict[str, _Actor] = {}
        for group in frame.groups:
            if (key := group.key) in actors:
                raise ValueError(f"two groups have the key {key!r}")
            kept = self._actors.get(key)
            is_same = kept is not None and kept.group is group
            actors[key] = kept if kept and is_same else self._follow(group, actors, now, profile)
        for key, actor in self._actors.items():
            group = actor.group
            if key not in actors and group.motion.exit and group.parent in (None, *actors):
                start = self.drawn(key, now)
                leave = group.motion._replace(delay=0, path=(), hop=0, ease=ease_out)
                tween = Tween.plan(start, group.motion.exit.of(start), leave, now, profile)
                self._haunt(key, tween, staying=actors)
        self.frame, self._actors, self._pieces, self.changed = frame, actors, None, True
        lively = self._lively = {
            key: it for key, it in actors.items() if it.tween or it.group.parent or not it.plain
        }
        ends = [actor.tween.ends for actor in lively.values() if actor.tween]
        self._moves_until = max(ends + [ghost.ends for ghost in self._ghosts], default=None)

    def advance(self, now: float) -> None:
        """Bring live parts up to date and retire finished motion."""
        if any([live.refresh() for live in self.frame.lives]):  # noqa: C419 - each must refresh
            self._pieces, self.changed = None, True
        if self._moves_until is None:
            return
        self.changed = True
        if now >= self._moves_until:
            self.skip()
            return
        for actor in self._lively.values():
            if actor.tween and actor.tween.ends <= now:
                actor.tween = None
        if any(ghost.ends <= now for ghost in self._ghosts):
            self._ghosts = [ghost for ghost in self._ghosts if ghost.ends > now]
            self._pieces = None

    def slide(self, key: str, x: float, y: float) -> None:
        """Put a group's centre elsewhere with no build. The next build finds it there."""
        if (actor := self._actors.get(key)) is None:
            return
        group, tween = actor.group, actor.tween
        dx, dy = x - group.pose.x, y - group.pose.y
        if tween:
            tween = replace(
                tween, start=_shifted(tween.start, dx, dy), end=_shifted(tween.end, dx, dy)
            )
        self._actors[key] = actor = _Actor(group._replace(pose=_shifted(group.pose, dx, dy)), tween)
        if key in self._lively:
            self._lively[key] = actor
        else:
            self._lively = {key: actor, **self._lively}  # A parent comes before its children.
        self.changed = True

    def skip(self) -> None:
        """Put everything where it is going."""
        if self._moves_until is not None:
            for actor in self._actors.values():
                actor.tween = None
            self._ghosts, self._pieces, self._moves_until, self.changed = [], None, None, True

    def drawn(self, key: str, now: float) -> Pose:
        """Where a group is on the screen at this moment."""
        actor = self._actors[key]
        pose, parent = actor.pose(now), actor.group.parent
        if parent is None:
            return pose
        return Transform(self._actors[parent].group.rect.centre, self.drawn(parent, now)).carry(
            pose
        )

    def pieces(self) -> list[Piece]:
        """Everything to draw, from back to front."""
        if self._pieces is None:
            self._pieces = self.frame.all_pieces()
            self._pieces += (piece for ghost in self._ghosts for piece in ghost.pieces)
            self._pieces.sort(key=attrgetter("z"))
        return self._pieces

    def transforms(self, now: float) -> dict[str | None, Transform]:
        """The transform of each group that is not drawn just as it was laid out."""
        found: dict[str | None, Transform] = {}
        for actors in (self._lively, *(ghost.actors for ghost in self._ghosts)):
            for key, actor in actors.items():
                outer = found.get(actor.group.parent)
                if not actor.tween and not outer:
                    if not actor.plain:
                        found[key] = actor.rest
                    continue
                pose, origin = actor.pose(now), actor.group.rect.centre
                if outer:
                    pose = outer.carry(pose)
                if pose != (*origin, *_PLAIN):
                    found[key] = Transform(origin, pose)
        return found

    def _follow(
        self, group: Group, placed: dict[str, _Actor], now: float, profile: MotionProfile
    ) -> _Actor:
        before, motion = self._actors.get(group.key), group.motion
        if before is None:
            start = motion.enter.of(group.pose) if motion.enter else None
            return _Actor(group, start and Tween.plan(start, group.pose, motion, now, profile))
        old = before.group
        if old.face != group.face and profile is MotionProfile.FULL:
            return self._turn_over(group, now)
        if (old.rect, old.pose, old.parent) == (group.rect, group.pose, group.parent):
            return _Actor(group, before.tween)
        if group.parent is not None and group.parent == old.parent:
            # A child rides with its parent, so only its change of place inside the parent counts.
            was, parent = self._actors[group.parent].group.rect, placed[group.parent].group.rect
            start = _shifted(before.pose(now), parent.cx - was.cx, parent.cy - was.cy)
        else:
            start = self.drawn(group.key, now)
        if min(*old.rect[2:], *group.rect[2:]) > 0:
            across, down = old.rect.w / group.rect.w, old.rect.h / group.rect.h
            if abs(across / down - 1) < SAME_SHAPE:
                start = start._replace(scale=start.scale * across)
        return _Actor(group, Tween.plan(start, group.pose, motion, now, profile))

    def _turn_over(self, group: Group, now: float) -> _Actor:
        """The old face narrows to nothing, then the new one widens."""
        whole = MotionProfile.FULL.seconds(group.motion.delay + group.motion.seconds)
        half = min(group.motion.seconds, whole) / 2
        middle, start = now + whole - half, self.drawn(group.key, now)
        self._haunt(group.key, Tween(start, start._replace(squeeze=0), middle - half, middle), {})
        return _Actor(group, Tween(group.pose._replace(squeeze=0), group.pose, middle, now + whole))

    def _haunt(self, root: str, tween: Tween | None, staying: dict[str, _Actor]) -> None:
        if tween is None:
            return
        prefix = f"ghost {next(self._ghost_numbers)} of "
        actors = {prefix + root: _Actor(self._actors[root].group._replace(parent=None), tween)}
        for key, actor in self._actors.items():
            parent = actor.group.parent
            if parent is not None and prefix + parent in actors and key not in staying:
                actors[prefix + key] = replace(
                    actor, group=actor.group._replace(parent=prefix + parent)
                )
        leaving: dict[str | None, str] = {key.removeprefix(prefix): key for key in actors}
        pieces = [
            piece._replace(key=(Leaver(prefix), piece.key), group=leaving[piece.group])
            for piece in self.pieces()
            if piece.group in leaving
        ]
        self._ghosts.append(_Ghost(actors, pieces, tween.ends))


def _shifted(pose: Pose, dx: float, dy: float) -> Pose:
    return pose._replace(x=pose.x + dx, y=pose.y + dy)
