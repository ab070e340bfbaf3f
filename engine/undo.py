"""Undo and redo, for any game that wants them: the commands, and what a view says of them."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, Protocol, TypeAlias, TypeVar

from msgspec import Meta, Struct

State_contra = TypeVar("State_contra", contravariant=True)
Command_contra = TypeVar("Command_contra", contravariant=True)
Event = TypeVar("Event")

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


class Undoable(Struct, frozen=True, array_like=True, gc=False):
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


UNDO_COMMANDS = (Undo, Redo, AnswerUndo)
Step: TypeAlias = Literal["undone", "redone", "asked", "agreed", "refused", "withdrawn"]
REFUSALS = {
    "nothing_to_undo": "There is nothing to undo.",
    "nothing_to_redo": "There is nothing to redo.",
    "not_your_action": "Only your own latest action can be undone, before anyone else acts.",
    "no_redo_online": "Nothing can be redone at an online table.",
    "undo_asked": "The others are already being asked.",
    "no_undo_asked": "Nobody is waiting for your answer.",
}


class Undoing(Protocol[State_contra, Command_contra, Event]):
    """What a game supplies so that `History` can take its actions back."""

    def weight(self, command: Command_contra) -> Weight: ...

    def status(self, state: State_contra) -> Undoable: ...

    def is_free(self, state: State_contra) -> bool:
        """Whether everyone shares one device, where undo has no limits."""

    def voters(self, state: State_contra) -> Sequence[int]:
        """The seats that must agree to an undo that is sensitive."""

    def reveals(self, state: State_contra, event: Event) -> bool:
        """Whether an event that is about to apply will tell anyone a secret."""

    def inverse(self, state: State_contra, event: Event) -> Event | None:
        """What would take back an event that is about to apply. Only `rewind` ever sees it."""

    def rewind(self, state: State_contra, inverses: Iterable[Event]) -> Sequence[Event]:
        """Events that make the net change of these inverses, to be redacted like any others."""

    def set_status(self, status: Undoable) -> Event: ...

    def tell(self, seat: int, step: Step, since: int) -> Event:
        """Narration. `since` is the earliest entry concerned."""


def check(
    status: Undoable, is_free: bool, voters: Sequence[int], seat: int, command: UndoCommand
) -> str | None:
    """The refusal that the command would meet, from nothing but what a view holds."""
    match command:
        case Redo():
            if not is_free:
                return "no_redo_online"
            return None if status.redoable else "nothing_to_redo"
        case AnswerUndo(agree=agree):
            withdraws = seat == status.seat and not agree
            asked = seat in voters and seat not in status.agreed
            return None if status.agreed and (withdraws or asked) else "no_undo_asked"
        case Undo(to=to):
            if not status.entry or (to or 0) > status.entry:
                return "nothing_to_undo"
            if not is_free and (seat != status.seat or to not in (None, status.entry)):
                return "not_your_action"
            return "undo_asked" if status.agreed else None
