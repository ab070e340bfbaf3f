"""How the Card Table's changes are taken back. When they may be is `engine/history.py`'s affair."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from engine.cardtable.catalogue import HANDLERS
from engine.cardtable.contract.apply import PARTS, apply
from engine.cardtable.core.handlers import Command
from engine.cardtable.model import events as ev
from engine.cardtable.model.pieces import NO_PIECE, Note, Piece
from engine.cardtable.model.state import State, copy
from engine.rules import Seat
from engine.undo import Step, Undoable, Weight

T = TypeVar("T")
UNDONE_PARTS: dict[Any, str] = {
    kind: part for kind, part in PARTS.items() if kind is not ev.UndoSet
}


def _setting(kind: Callable[..., ev.Event], state: State, part: str) -> ev.Event:
    """The event that sets one part to what it is in this state."""
    return kind(getattr(state, part))


class _PiecesWere(ev.Event, frozen=True):
    pieces: tuple[Piece, ...]
    rest: ev.Placed


class _NotesWere(ev.Event, frozen=True):
    """What an action did to notes. Their authors may edit them meanwhile, and those edits stay."""

    removed: tuple[Note, ...]
    changed: tuple[Note, ...]


class CardUndoing:
    def weight(self, command: Command) -> Weight:
        return HANDLERS[type(command)].weight

    def status(self, state: State) -> Undoable:
        return state.undo

    def is_free(self, state: State) -> bool:
        return state.table.one_device

    def voters(self, state: State) -> Sequence[Seat]:
        return state.standing()

    def set_status(self, status: Undoable) -> ev.Event:
        return ev.UndoSet(status)

    def tell(self, seat: Seat, step: Step, since: int) -> ev.Event:
        return ev.UndoStepped(seat, step, since)

    def reveals(self, state: State, event: ev.Event) -> bool:
        if isinstance(event, ev.PlayerSet):
            return bool(state.players[event.seat].choice) and event.player.choice is None
        return isinstance(event, ev.Placed) and any(
            batch.model.known & ~state.pieces[source].known
            for batch in event.batches
            if batch.model.known
            for source in batch.sources
            if isinstance(source, int)
        )

    def inverse(self, state: State, event: ev.Event) -> ev.Event | None:
        if part := UNDONE_PARTS.get(type(event)):
            return _setting(type(event), state, part)
        match event:
            case ev.Placed():
                pieces, new = _before(state.pieces, event.ids, event.gone)
                zones = tuple([(zone, state.zones[zone.key]) for zone, _ in event.zones])
                return _PiecesWere(pieces, ev.Placed((), new, zones, state.next_id))
            case ev.PlayerSet(seat=seat):
                return ev.PlayerSet(seat, state.players[seat])
            case ev.DeckSet(seat=seat):
                return ev.DeckSet(seat, state.decks[seat])
            case ev.MarksSet():
                marks, new = _before(state.marks, [it.id for it in event.marks], event.gone)
                return ev.MarksSet(marks, new, state.next_id)
            case ev.NotesSet():
                removed, _ = _before(state.notes, (), event.gone)
                changed, _ = _before(state.notes, [it.id for it in event.notes], ())
                return _NotesWere(removed, changed)
        return None

    def rewind(self, state: State, inverses: Iterable[ev.Event]) -> Sequence[ev.Event]:
        earlier = copy(state)
        for inverse in inverses:
            if isinstance(inverse, _PiecesWere):
                apply(earlier, inverse.rest)
                earlier.pieces.update({piece.id: piece for piece in inverse.pieces})
            elif isinstance(inverse, _NotesWere):
                _restore_notes(earlier.notes, inverse)
            else:
                apply(earlier, inverse)
        for note in list(earlier.notes.values()):
            piece = earlier.pieces.get(note.pinned)
            if note.pinned and not (piece and piece.zone.kind == "battlefield"):
                earlier.notes[note.id] = replace(note, pinned=NO_PIECE)
        return list(_difference(state, earlier))


def _before(
    held: Mapping[int, T], put: Sequence[int], gone: Sequence[int]
) -> tuple[tuple[T, ...], tuple[int, ...]]:
    """The things that a change replaces or removes, and the ids that it adds."""
    things = [held[key] for key in (*gone, *put) if key in held]
    return tuple(things), tuple([key for key in put if key not in held])


def _restore_notes(notes: dict[int, Note], were: _NotesWere) -> None:
    for note in were.removed:
        notes.setdefault(note.id, note)
    for note in were.changed:
        if (now := notes.get(note.id)) and now.author == note.author and not now.pinned:
            notes[note.id] = replace(now, pinned=note.pinned)


def _difference(now: State, then: State) -> Iterator[ev.Event]:
    for seat, player in enumerate(then.players):
        # Sent even if it is equal, since silence would tell that a secret choice was the same.
        if player is not now.players[seat]:
            yield ev.PlayerSet(seat, player)
    for seat, deck in enumerate(then.decks):
        if deck is not now.decks[seat] and deck != now.decks[seat]:
            yield ev.DeckSet(seat, deck)
    pieces, gone = _changes(now.pieces, then.pieces)
    zones = tuple([(it, ids) for it, ids in then.by_zone().items() if ids != now.zones[it.key]])
    if pieces or zones or then.next_id != now.next_id:
        yield ev.Placed(ev.batched(pieces, _sources(now, pieces, gone)), gone, zones, then.next_id)
    if any(marks := _changes(now.marks, then.marks)):
        yield ev.MarksSet(*marks, then.next_id)
    if any(notes := _changes(now.notes, then.notes)):
        yield ev.NotesSet(*notes)
    for kind, part in UNDONE_PARTS.items():
        if getattr(then, part) != getattr(now, part):
            yield _setting(kind, then, part)


def _changes(now: Mapping[int, T], then: Mapping[int, T]) -> tuple[tuple[T, ...], tuple[int, ...]]:
    changed = [key for key, it in then.items() if (held := now.get(key)) is not it and held != it]
    return tuple([then[key] for key in sorted(changed)]), tuple(sorted(now.keys() - then.keys()))


def _sources(now: State, pieces: Sequence[Piece], gone: Sequence[int]) -> tuple[ev.Source, ...]:
    """Spare sending a card again if a piece that is going has it.

    That piece must be known to the same people, or the choice of it could tell them something.
    """
    going: dict[tuple[str, int], list[Piece]] = defaultdict(list)
    for piece in map(now.pieces.__getitem__, gone):
        if piece.card:
            going[piece.card.name, piece.known].append(piece)

    def source(piece: Piece) -> ev.Source:
        if piece.id in now.pieces:
            return piece.id
        alike = going[piece.card.name, piece.known] if piece.card else []
        found = next((index for index, it in enumerate(alike) if it.card == piece.card), None)
        return piece.card if found is None else alike.pop(found).id

    return tuple(map(source, pieces))
