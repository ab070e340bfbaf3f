"""What one build of a screen leaves behind: a flat description of everything on it."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from game.stage.art import Art
from game.stage.colour import Rgba
from game.stage.geometry import Rect
from game.stage.motion import Motion, Pose

Key = tuple[Hashable, Hashable]
"""A piece's owner (a group, a section, a live part or the screen), and its number there."""


class Piece(NamedTuple):
    """One sprite at rest, by its centre and size in real pixels."""

    key: Key
    art: Art
    x: float
    y: float
    w: float
    h: float
    tint: Rgba
    group: str | None
    z: float
    angle: float = 0.0


class Group(NamedTuple):
    """Pieces that move as one."""

    key: str
    parent: str | None
    rect: Rect
    pose: Pose
    motion: Motion
    face: object


class Label(NamedTuple):
    """A line of text as it was asked for and as it is shown, for tests and for reading aloud."""

    text: str
    shown: str
    rect: Rect
    size: float
    group: str | None
    z: float


@dataclass(slots=True)
class Live:
    """A part that redraws itself between builds. `refresh` says whether it changed."""

    refresh: Callable[[], bool]
    frame: Frame


@dataclass(slots=True)
class Frame:
    pieces: list[Piece | Live] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    lives: list[Live] = field(default_factory=list)
    customs: list[Callable[[float], None]] = field(default_factory=list)
    stills: list[Callable[[float], None]] = field(default_factory=list)

    def extend(self, other: Frame) -> None:
        self.pieces += other.pieces
        self.groups += other.groups
        self.labels += other.labels
        self.lives += other.lives
        self.customs += other.customs
        self.stills += other.stills

    def all_pieces(self) -> list[Piece]:
        found: list[Piece] = []
        for piece in self.pieces:
            if type(piece) is Piece:
                found.append(piece)
            elif isinstance(piece, Live):
                found += piece.frame.all_pieces()
        return found

    def all_labels(self) -> list[Label]:
        return self.labels + [label for live in self.lives for label in live.frame.labels]
