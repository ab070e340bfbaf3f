"""Undo and redo, for any game that wants them: the commands, and what a view says of them."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

Weight: TypeAlias = Literal["action", "aside", "barrier"]
"""An action can be undone. An aside cannot, and blocks nothing. A barrier clears the history."""


class Undo(Struct, tag="undo", frozen=True):
    to: Annotated[int, Meta(ge=0, le=2**53)] | None = None
    """On one device, the earliest entry to take back. Without it, only the latest action goes."""


class Redo(Struct, tag="redo", frozen=True):
    pass


class AnswerUndo(Struct, tag="answer_undo", frozen=True):
    """A player agrees to an undo or refuses it. Whoever asked may withdraw it by refusing."""

    agree: bool = True


UndoCommand: TypeAlias = Undo | Redo | AnswerUndo


class Undoable(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """What can be undone now. It is public, and the same size however long the game."""

    entry: int = 0
    """The latest action that can be taken back, or 0."""
    seat: int | None = None
    """Who took it."""
    sensitive: bool = False
    """Whether it used chance or revealed something."""
    redoable: bool = False
    agreed: tuple[int, ...] = ()
    """While others are being asked: who has asked, and then all who agree."""
