"""What happens at the table. A few kinds of `Change` alter the state, and `Narration` says why."""

from collections.abc import Iterable
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from engine.cardtable.model.cards import Card, Deck
from engine.cardtable.model.pieces import (
    NO_PIECE,
    NOBODY,
    Audience,
    Mark,
    Note,
    Piece,
    PieceId,
    Zone,
)
from engine.cardtable.model.sparring import Sparring
from engine.cardtable.model.state import Attendance, Player, Prompt, Series, Table, Turn
from engine.rules import Seat
from engine.undo import Step, Undoable


class Event(Struct, frozen=True, array_like=True, gc=False):
    """Packed without field names, so a new field goes last and has a default."""


class Change(Event, frozen=True):
    """It has a row in `apply.py`, and no sentence in the log."""


Source: TypeAlias = Card | int | None
"""A piece's card: itself, the id of the piece that had it until now, or None if it is unknown."""


class Batch(Struct, frozen=True, array_like=True, gc=False):
    """Pieces that are alike but for their ids and cards, as those of a library are."""

    model: Piece
    ids: tuple[PieceId, ...]
    sources: tuple[Source, ...] = ()
    """One for each id, or none at all for whoever does not know these pieces."""


def batched(pieces: Iterable[Piece], sources: Iterable[Source]) -> tuple[Batch, ...]:
    runs: list[tuple[Piece, list[PieceId], list[Source]]] = []
    last = None
    for piece, source in zip(pieces, sources, strict=True):
        if (model := replace(piece, id=NO_PIECE, card=None)) != last:
            runs.append((last := model, [], []))
        runs[-1][1].append(piece.id)
        runs[-1][2].append(source)
    return tuple([Batch(model, tuple(ids), tuple(had)) for model, ids, had in runs])


class Placed(Change, tag="placed", frozen=True):
    """Pieces come, go and change, all at once, so no state between can give anything away."""

    batches: tuple[Batch, ...]
    """In the order of their ids."""
    gone: tuple[PieceId, ...]
    zones: tuple[tuple[Zone, tuple[PieceId, ...]], ...]
    next_id: int

    @property
    def ids(self) -> list[PieceId]:
        """The pieces that are new or changed."""
        return [key for batch in self.batches for key in batch.ids]


class MarksSet(Change, tag="marks_set", frozen=True):
    marks: tuple[Mark, ...]
    gone: tuple[int, ...]
    next_id: int


class NotesSet(Change, tag="notes_set", frozen=True):
    notes: tuple[Note, ...] = ()
    gone: tuple[int, ...] = ()


class PlayerSet(Change, tag="player_set", frozen=True):
    seat: Seat
    player: Player


class DeckSet(Change, tag="deck_set", frozen=True):
    seat: Seat
    deck: Deck | None


class AttendanceSet(Change, tag="attendance_set", frozen=True):
    seat: Seat
    attendance: Attendance


class TurnSet(Change, tag="turn_set", frozen=True):
    turn: Turn


class TableSet(Change, tag="table_set", frozen=True):
    table: Table


class SeriesSet(Change, tag="series_set", frozen=True):
    series: Series


class PromptsSet(Change, tag="prompts_set", frozen=True):
    prompts: tuple[Prompt, ...]


class SparringSet(Change, tag="sparring_set", frozen=True):
    sparring: Sparring


class UndoSet(Change, tag="undo_set", frozen=True):
    undo: Undoable


class Named(Struct, frozen=True, array_like=True, gc=False):
    """A card that is spoken of. Its name is blank for whoever could not see it before or after."""

    id: PieceId
    """The piece as it is now, or `NO_PIECE` if it is gone or lost in a library."""
    name: str = ""
    known: Audience = NOBODY


class Narration(Event, frozen=True):
    """What was meant, for the log, motion and sound. It changes nothing, and is public."""


def is_narration(event: Event) -> bool:
    return isinstance(event, Narration)


class AboutCards(Narration, frozen=True):
    """Narration that names cards. Only `cards` is redacted, so no other field may hint at them."""

    seat: Seat | None
    cards: tuple[Named, ...]


class UndoStepped(Narration, tag="undo_stepped", frozen=True):
    """With `undone`, a log leaves out every action from the entry `since` on."""

    seat: Seat
    step: Step
    since: int
