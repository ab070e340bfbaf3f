"""A throw, worked out before it is shown.

Pymunk slides, spins and knocks the pieces about the table. Their tumbling is then unwound
backwards from the decided faces, so that no piece is ever nudged or relabelled.
"""

import math
import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pymunk
import pymunk.batch

from game.stage.dice.kinds import Piece
from game.stage.dice.shapes import SHAPES, Array

TICK = 1 / 60
TICKS = 84
SUBSTEPS = 2
SHARES = 8
BRAKE_TICK = 68  # From here the felt grips ever harder, so that every throw ends in time.
TUMBLE_TICKS = (40, 62)  # The earliest and the latest at which a piece falls onto its face.
RADIUS = 1.1
WALL = 20.0
GRAVITY = 75.0
BOUNCE = 0.58
SLOWEST_TUMBLE, FASTEST_TUMBLE = 7.0, 19.0  # Radians a second.
SOFTEST_KNOCK = 1.5

_FIELDS = pymunk.batch.BodyFields


class Impact(NamedTuple):
    tick: int
    cue: str
    strength: float


class Flight(NamedTuple):
    """For each tick and piece, a centre (y up the table, z above it) and a rotation matrix."""

    centres: Array
    turns: Array
    impacts: list[Impact]


def placed(pieces: Sequence[Piece], spots: Sequence[tuple[float, float]]) -> Flight:
    """Pieces that lie still and upright."""
    turns = np.array([[SHAPES[piece.kind].resting(piece.face) for piece in pieces]])
    return Flight(np.dstack([np.array([spots]), _clearance(pieces, turns)]), turns, [])


class Toss:
    """The physics of a throw on a table centred on the origin, run a few ticks at a time."""

    def __init__(self, pieces: Sequence[Piece], width: float, height: float, seed: int) -> None:
        self._pieces, self._random = pieces, random.Random(seed)
        self._space, self._buffer = pymunk.Space(), pymunk.batch.Buffer()
        self._space.collision_slop, self._space.collision_bias = 0.01, 0.5**60
        self._fence(width / 2, height / 2)
        self._ids = [body.id for body in self._release(width, height)]

    def work(self) -> Iterator[Flight | None]:
        """Yields None after each share of the work, `SHARES` times at most, and then the flight."""
        rows = []
        for tick in range(TICKS + 1):
            self._space.damping = 0.75 if tick < BRAKE_TICK else 0.1 ** (3 * (tick - BRAKE_TICK))
            for _step in range(SUBSTEPS):
                self._space.step(TICK / SUBSTEPS)
            rows.append(self._read())
            if len(rows) % math.ceil((TICKS + 1) / (SHARES - 3)) == 0:
                yield None
        track = np.array(rows)
        lifts, impacts = self._bounces()
        yield None
        impacts += self._knocks(track[..., :2])
        yield None
        turns, landings = self._tumbles(np.diff(track, axis=0))
        yield None
        centres = np.dstack([track[..., :2], lifts + _clearance(self._pieces, turns)])
        yield Flight(centres, turns, sorted(impacts + landings))

    def _fence(self, x: float, y: float) -> None:
        x, y = x + WALL, y + WALL
        corners = [(-x, -y), (x, -y), (x, y), (-x, y)]
        for side in range(4):
            wall = pymunk.Segment(self._space.static_body, corners[side - 1], corners[side], WALL)
            wall.elasticity, wall.friction = 0.9, 0.3
            self._space.add(wall)

    def _release(self, width: float, height: float) -> list[pymunk.Body]:
        """Let a handful go from one side, hard enough to reach the other and come back a little."""
        count, uniform, pitch = len(self._pieces), self._random.uniform, 2.1 * RADIUS
        rows = max(1, min(int(height / pitch), math.ceil(math.sqrt(count * 2))))
        side, aim, bodies = self._random.choice((-1, 1)), uniform(-0.4, 0.4), []
        for index in range(count):
            column, row = divmod(index, rows)
            body = pymunk.Body(1, 0.6)
            body.position = (
                side * (RADIUS + column * pitch - width / 2),
                (row - (min(rows, count) - 1) / 2) * pitch,
            )
            seconds = uniform(1.0, 1.2)
            # In a big handful those in front fly farthest, so that it spreads over the table.
            far = width * (1.8 if count <= 4 else 0.25 + index / count) * uniform(0.85, 1.15)
            speed = 2.4 * min(far, 30) / seconds
            body.velocity = pymunk.Vec2d(side * speed, 0).rotated(aim + uniform(-0.25, 0.25))
            body.angular_velocity = uniform(-9, 9)
            shape = pymunk.Circle(body, RADIUS)
            shape.elasticity, shape.friction = 0.8, 0.3
            # The felt: joints that only resist, with a bounded force, are dry friction.
            slide = pymunk.PivotJoint(self._space.static_body, body, (0, 0), (0, 0))
            spin = pymunk.GearJoint(self._space.static_body, body, 0, 1)
            slide.max_bias = spin.max_bias = 0
            slide.max_force, spin.max_force = 0.7 * speed / seconds, 6
            self._space.add(body, shape, slide, spin)
            bodies.append(body)
        return bodies

    def _read(self) -> Array:
        """Each piece's x, y and angle, in one call."""
        self._buffer.clear()
        fields = _FIELDS.BODY_ID | _FIELDS.POSITION | _FIELDS.ANGLE
        pymunk.batch.get_space_bodies(self._space, fields, self._buffer)
        ids = np.frombuffer(self._buffer.int_buf(), np.uintp).tolist()
        rows = np.frombuffer(self._buffer.float_buf()).reshape(-1, 3)
        return rows[[ids.index(each) for each in self._ids]]

    def _hit(self, index: int, tick: int, strength: float, cue: str = "die_hit") -> Impact:
        coin = self._pieces[index].kind == "coin"
        return Impact(tick, "coin_hit" if coin else cue, min(1.0, strength))

    def _bounces(self) -> tuple[Array, list[Impact]]:
        """Each piece's height over the table: a fall, and ever lower hops."""
        times = np.arange(TICKS + 1) * TICK
        lifts, impacts = np.zeros((TICKS + 1, len(self._pieces))), []
        for index in range(len(self._pieces)):
            speed = self._random.uniform(14, 19)
            leaves = -speed / GRAVITY
            while speed > 2:
                aloft = times - leaves
                lifts[:, index] += np.maximum(0, aloft * (speed - GRAVITY * aloft / 2))
                leaves += 2 * speed / GRAVITY
                impacts.append(self._hit(index, math.ceil(leaves / TICK), speed / 19))
                speed *= BOUNCE
        return lifts, impacts

    def _knocks(self, spots: Array) -> list[Impact]:
        """Sudden changes of velocity: against a neighbour if one is near, or else a wall."""
        jolts = np.linalg.norm(np.diff(spots, 2, axis=0), axis=2) / TICK
        struck = jolts > SOFTEST_KNOCK
        struck[1:] &= jolts[1:] > jolts[:-1]
        ticks, indices = np.nonzero(struck)
        gaps = np.linalg.norm(spots[ticks + 1] - spots[ticks + 1, indices, None], axis=2)
        crowded = (gaps < 2.4 * RADIUS).sum(axis=1) > 1
        found = zip(ticks.tolist(), indices.tolist(), crowded, jolts[struck].tolist(), strict=True)
        return [
            self._hit(index, tick + 1, jolt / 30, "die_clack" if near else "die_hit")
            for tick, index, near, jolt in found
        ]

    def _tumbles(self, steps: Array) -> tuple[Array, list[Impact]]:
        """Pieces roll the way that they travel, fall onto a face, rock, and slide to a stop."""
        count, ticks = len(self._pieces), np.arange(TICKS)[:, None]
        speeds = np.linalg.norm(steps[..., :2], axis=2) / TICK
        slow = ((speeds < 2.5) & (ticks >= TUMBLE_TICKS[0])) | (ticks >= TUMBLE_TICKS[1])
        lands = slow.argmax(axis=0)
        headings = np.arctan2(steps[..., 1], steps[..., 0])
        axes = np.dstack([-np.sin(headings), np.cos(headings), np.zeros_like(headings)])
        rates = np.clip(speeds, SLOWEST_TUMBLE, FASTEST_TUMBLE) * (ticks < lands)
        spins = axes * (rates * TICK)[..., None]
        spins[..., 2] = steps[..., 2]
        undo = _rotations(-spins)
        turns = np.empty((TICKS + 1, count, 3, 3))
        askew = np.array([(0, 0, self._random.uniform(-0.4, 0.4)) for _piece in self._pieces])
        turns[-1] = _rotations(askew) @ [SHAPES[p.kind].resting(p.face) for p in self._pieces]
        for tick in reversed(range(TICKS)):
            turns[tick] = undo[tick] @ turns[tick + 1]
        since = np.clip((ticks - lands) / (TICKS - TUMBLE_TICKS[1] - 2), 0, 1)
        rocking = 0.24 * np.sin(since * 2.5 * math.tau) * (1 - since) ** 2
        last_axes = axes[lands - 1, np.arange(count)]
        turns[:-1] = _rotations(last_axes * rocking[..., None]) @ turns[:-1]
        return turns, [self._hit(index, int(tick), 0.25) for index, tick in enumerate(lands)]


def _rotations(vectors: Array) -> Array:
    """The matrices that turn about each vector by its length (Rodrigues' formula)."""
    angles = np.linalg.norm(vectors, axis=-1)[..., None, None]
    skew = np.zeros((*vectors.shape, 3))
    skew[..., (2, 0, 1), (1, 2, 0)], skew[..., (1, 2, 0), (2, 0, 1)] = vectors, -vectors
    first, second = np.sinc(angles / math.pi), np.sinc(angles / math.tau) ** 2 / 2
    return np.asarray(np.eye(3) + first * skew + second * (skew @ skew))


def _clearance(pieces: Sequence[Piece], turns: Array) -> Array:
    """The height of each centre at which the lowest corner just touches the table."""
    lowest = [(turns[:, i, 2] @ SHAPES[p.kind].corners.T).min(axis=1) for i, p in enumerate(pieces)]
    return -np.stack(lowest, axis=1)
