"""The only code that changes a state or a view."""

from collections.abc import Callable, Iterable
from itertools import zip_longest
from typing import Any, TypeVar

from msgspec.structs import replace

from engine.cardtable.model import events as ev
from engine.cardtable.model.pieces import Arrow, Marker, Note, Piece
from engine.cardtable.model.state import State

Thing = TypeVar("Thing", bound=Piece | Arrow | Marker | Note)


def apply(state: State, event: ev.Event) -> None:
    if change := CHANGES.get(type(event)):
        change(state, event)


def _place(state: State, event: ev.Placed) -> None:
    held = state.pieces
    pieces = [
        replace(batch.model, id=key, card=held[source].card if isinstance(source, int) else source)
        for batch in event.batches
        for key, source in zip_longest(batch.ids, batch.sources)
    ]
    state.pieces = updated(held, pieces, event.gone)
    for zone, ids in event.zones:
        state.zones[zone.key] = ids
    state.next_id = event.next_id


def _set_marks(state: State, event: ev.MarksSet) -> None:
    state.marks = updated(state.marks, event.marks, event.gone)
    state.next_id = event.next_id


def _set_notes(state: State, event: ev.NotesSet) -> None:
    state.notes = updated(state.notes, event.notes, event.gone)


def updated(
    held: dict[int, Thing], things: Iterable[Thing], gone: Iterable[int]
) -> dict[int, Thing]:
    """The dictionary with these changes, still in the order of its ids."""
    for key in gone:
        held.pop(key, None)
    last, in_order = next(reversed(held), 0), True
    for thing in things:
        key = thing.id
        if key > last:
            last = key
        elif key not in held:
            in_order = False
        held[key] = thing
    return held if in_order else {key: held[key] for key in sorted(held)}


def _set_player(state: State, event: ev.PlayerSet) -> None:
    state.players[event.seat] = event.player


def _set_deck(state: State, event: ev.DeckSet) -> None:
    state.decks[event.seat] = event.deck


def _set_attendance(state: State, event: ev.AttendanceSet) -> None:
    state.attendance[event.seat] = event.attendance


def _set_part(state: State, event: ev.Change) -> None:
    part = PARTS[type(event)]
    setattr(state, part, getattr(event, part))


PARTS: dict[type[ev.Change], str] = {
    ev.TurnSet: "turn",
    ev.TableSet: "table",
    ev.SeriesSet: "series",
    ev.PromptsSet: "prompts",
    ev.SparringSet: "sparring",
    ev.UndoSet: "undo",
}
"""The events that replace one public field of the state, which has the name of their own."""

CHANGES: dict[type[ev.Event], Callable[[State, Any], None]] = {
    ev.Placed: _place,
    ev.MarksSet: _set_marks,
    ev.NotesSet: _set_notes,
    ev.PlayerSet: _set_player,
    ev.DeckSet: _set_deck,
    ev.AttendanceSet: _set_attendance,
    **dict.fromkeys(PARTS, _set_part),
}
