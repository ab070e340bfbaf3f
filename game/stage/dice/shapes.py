"""The solids, each as the planes of its faces. A piece is about one unit in radius."""

import math
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

GOLDEN = (1 + math.sqrt(5)) / 2
COIN_HALF_THICKNESS = 0.1


class Shape(NamedTuple):
    """Face `i` bears mark `i`, and lies opposite the face that is as far from the other end."""

    normals: Array
    depths: Array
    ups: Array
    """The direction in which each face's mark stands upright."""
    corners: Array
    bevel: float
    reach: float
    """Half the side of the square in which a face's mark is drawn."""

    def resting(self, face: int) -> Array:
        """The rotation that leaves a face upright on top; or for a d4, the corner opposite it."""
        top = -self.normals[face] if len(self.normals) == 4 else self.normals[face]
        return np.array([np.cross(self.ups[face], top), self.ups[face], top])


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def _paired(half: list[tuple[float, float, float]]) -> Array:
    """These normals and their opposites, with high and low faces mixed around the die."""
    normals = _unit(np.array(half, float))
    normals[1::2] *= -1
    return np.concatenate([normals, -normals[::-1]])


def _cycled(long: float, short: float) -> list[tuple[float, float, float]]:
    return [each for s in (short, -short) for each in ((0, s, long), (s, long, 0), (long, 0, s))]


def _around(count: int, height: float) -> list[tuple[float, float, float]]:
    turns = (math.tau * step / count for step in range(count))
    return [(math.cos(turn), math.sin(turn), height) for turn in turns]


def _corners(normals: Array, depths: Array) -> Array:
    """Where three planes meet, inside all the others."""
    triples = np.array(list(combinations(range(len(normals)), 3)))
    triples = triples[np.abs(np.linalg.det(normals[triples])) > 1e-6]
    points = np.linalg.solve(normals[triples], depths[triples][..., None])[..., 0]
    inside = (points @ normals.T <= depths + 1e-6).all(axis=1)
    return np.asarray(np.unique(points[inside].round(7) + 0.0, axis=0))


def _polyhedron(normals: Array, depth: float, bevel: float, reach: float) -> Shape:
    """Marks point at their face's farthest corner."""
    depths = np.full(len(normals), depth)
    corners, ups = _corners(normals, depths), []
    for normal in normals:
        spokes = corners[np.abs(corners @ normal - depth) < 1e-5] - normal * depth
        ups.append(spokes[np.linalg.norm(spokes, axis=1).argmax()])
    return Shape(normals, depths, _unit(np.array(ups)), corners, bevel, reach)


def _cube() -> Shape:
    cube = _polyhedron(_paired([(1, 0, 0), (0, 1, 0), (0, 0, 1)]), 0.7, 0.17, 0.7)
    return cube._replace(ups=np.roll(np.abs(cube.normals), 1, axis=1))


def _coin() -> Shape:
    """Two faces in an eight-sided box, from which the shader turns a disc."""
    normals = np.array([(0, 0, 1), (0, 0, -1), *_around(8, 0)])
    depths = np.array([COIN_HALF_THICKNESS] * 2 + [1.0] * 8)
    rim = np.array(_around(10, COIN_HALF_THICKNESS))
    return Shape(normals, depths, np.tile([0.0, 1, 0], (10, 1)), np.vstack([rim, -rim]), 0.04, 1)


_DIAGONALS: list[tuple[float, float, float]] = [(x, y, 1) for x, y in product((1, -1), repeat=2)]
_TETRAHEDRON = _unit(np.array([(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)], float))
_TEN = _polyhedron(_paired(_around(5, 0.82)), 0.72, 0.05, 0.56)
_CUBE = _cube()

SHAPES = {
    "d4": _polyhedron(_TETRAHEDRON, 0.46, 0.07, 1.1),
    "d6": _CUBE,
    "d8": _polyhedron(_paired(_DIAGONALS), 0.69, 0.06, 0.56),
    "d10": _TEN,
    "tens": _TEN,
    "units": _TEN,
    "d12": _polyhedron(_paired(_cycled(GOLDEN, 1)), 0.86, 0.05, 0.58),
    "d20": _polyhedron(_paired(_DIAGONALS + _cycled(GOLDEN, 1 / GOLDEN)), 0.92, 0.03, 0.45),
    "planar": _CUBE,
    "coin": _coin(),
}
