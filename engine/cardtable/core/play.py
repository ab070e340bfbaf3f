"""What a handler works with: the state, chance, and the few ways in which a game can change."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from engine.cardtable.core import zones
from engine.cardtable.core.draft import Draft
from engine.cardtable.core.placement import Slots, row_for
from engine.cardtable.core.zones import Destination, Moved, Point
from engine.cardtable.model import events as ev
from engine.cardtable.model.cards import Card
from engine.cardtable.model.pieces import (
    HIDDEN,
    NO_PIECE,
    Arrow,
    Audience,
    Mark,
    Piece,
    PieceId,
    Zone,
    ZoneKind,
)
from engine.cardtable.model.state import Prompt, State
from engine.chance import Chance
from engine.rules import Seat


class Play:
    """One command being carried out. Each method changes `state` before it returns.

    Moving, shuffling and arranging may give pieces new ids, so read ids from the state afresh.
    """

    def __init__(
        self, state: State, seat: Seat | None, chance: Chance, emit: Callable[[ev.Event], None]
    ) -> None:
        self.state = state
        self.by = seat
        """Who sent the command: None for the table."""
        self.chance = chance
        self.emit = emit
        self.moves: list[Moved] = []
        """Every move so far."""
        self.turn_before = state.turn
        self.players_before = tuple(state.players)

    @property
    def seat(self) -> Seat:
        """Who sent a command that only a player can send."""
        assert self.by is not None
        return self.by

    def whom(self, place: Seat | None) -> Seat:
        """The player that a command names, or else its sender."""
        return self.seat if place is None else place

    def commit(self, draft: Draft) -> None:
        if event := draft.event():
            self.emit(event)

    def move(self, keys: Sequence[PieceId], to: Destination) -> list[Moved]:
        """Every zone change, change of control and move within a zone."""
        draft = Draft(self.state)
        moves = zones.move(draft, keys, to, self.chance)
        self._untie(zones.departed(draft, [moved.before for moved in moves]))
        self.commit(draft)
        self.moves += moves
        return moves

    def take_top(self, seat: Seat, count: int, to: Destination) -> list[Moved]:
        """Move the top of a library, or as much as there is."""
        return self.move(self.state.ids("library", seat)[:count], replace(to, openly=True))

    def draw(self, seat: Seat, count: int = 1) -> list[Moved]:
        return self.take_top(seat, count, Destination("hand", seat))

    def shuffle(self, kind: ZoneKind, seat: Seat | None = None, part: slice = slice(None)) -> None:
        """Nobody knows the shuffled cards any longer, and none keeps its id."""
        draft = Draft(self.state)
        zones.shuffle(draft, self.state.zone(kind, seat), self.chance, part)
        self.commit(draft)

    def arrange(self, zone: Zone, order: Sequence[PieceId]) -> None:
        """Put a zone's pieces in another order. In a hidden zone, others cannot see how."""
        draft = Draft(self.state)
        draft.order(zone)[:] = order
        if zone.kind in HIDDEN:
            draft.renumber(zone, order)
        self.commit(draft)

    def create(
        self,
        cards: Iterable[Card | None],
        owner: Seat,
        where: ZoneKind,
        point: Point | None = None,
        **fields: Any,
    ) -> list[Piece]:
        """New pieces, at the end of a zone. Ids rise in this order, so shuffle a new deck after."""
        state, zone = self.state, self.state.zone(where, owner)
        arrived = 0 if where in HIDDEN else state.turn.round
        model = replace(Piece(NO_PIECE, owner, zone, owner, arrived=arrived), **fields)
        slots = Slots(state.at(where, owner)) if where == "battlefield" else None
        draft, made = Draft(state), []
        for card in cards:
            if slots:
                x, y = point or slots.take(row_for(None if model.face_down else card, model.face))
                model = replace(model, x=x, y=y)
            made.append(draft.add(model, card))
        self.commit(draft)
        return made

    def remove(self, keys: Sequence[PieceId]) -> None:
        """Take pieces off the table: tokens that merge, or everything before a fresh deal."""
        draft = Draft(self.state)
        zones.remove(draft, keys)
        self._untie(set(keys))
        self.commit(draft)

    def put(self, pieces: Iterable[Piece]) -> None:
        """Change any fields of pieces but their ids, zones and cards."""
        draft = Draft(self.state)
        for piece in pieces:
            draft.put(piece)
        self.commit(draft)

    def set_status(self, keys: Iterable[PieceId], **fields: Any) -> None:
        pieces = (self.state.pieces[key] for key in keys)
        self.put(replace(piece, status=replace(piece.status, **fields)) for piece in pieces)

    def show(self, keys: Iterable[PieceId], to: Audience) -> None:
        """Grant knowledge, until a zone change, a shuffle or `hide`."""
        pieces = (self.state.pieces[key] for key in keys)
        self.put(replace(piece, shown=piece.shown | to) for piece in pieces)

    def hide(self, keys: Iterable[PieceId], from_whom: Audience) -> None:
        pieces = (self.state.pieces[key] for key in keys)
        self.put(replace(piece, shown=piece.shown & ~from_whom) for piece in pieces)

    def set_marks(self, marks: Sequence[Mark] = (), gone: Sequence[int] = ()) -> None:
        """Add, change and remove arrows and markers. New ids count up from `state.next_id`."""
        if marks or gone:
            next_id = max([self.state.next_id, *(mark.id + 1 for mark in marks)])
            self.emit(ev.MarksSet(tuple(marks), tuple(gone), next_id))

    def set_player(self, seat: Seat, /, **fields: Any) -> None:
        if (player := replace(self.state.players[seat], **fields)) != self.state.players[seat]:
            self.emit(ev.PlayerSet(seat, player))

    def set_attendance(self, seat: Seat, /, **fields: Any) -> None:
        if (now := replace(self.state.attendance[seat], **fields)) != self.state.attendance[seat]:
            self.emit(ev.AttendanceSet(seat, now))

    def set_turn(self, **fields: Any) -> None:
        if (turn := replace(self.state.turn, **fields)) != self.state.turn:
            self.emit(ev.TurnSet(turn))

    def set_table(self, **fields: Any) -> None:
        if (table := replace(self.state.table, **fields)) != self.state.table:
            self.emit(ev.TableSet(table))

    def set_series(self, **fields: Any) -> None:
        if (series := replace(self.state.series, **fields)) != self.state.series:
            self.emit(ev.SeriesSet(series))

    def set_sparring(self, **fields: Any) -> None:
        if (sparring := replace(self.state.sparring, **fields)) != self.state.sparring:
            self.emit(ev.SparringSet(sparring))

    def set_prompts(self, prompts: Iterable[Prompt]) -> None:
        if (now := tuple(prompts)) != self.state.prompts:
            self.emit(ev.PromptsSet(now))

    def named(self, keys: Iterable[PieceId]) -> tuple[ev.Named, ...]:
        """These pieces for narration, named to whoever knows them now."""
        pieces = (self.state.pieces[key] for key in keys)
        return tuple([ev.Named(piece.id, _name(piece), piece.known) for piece in pieces])

    def _untie(self, left: set[PieceId]) -> None:
        """Remove the arrows, and unpin the notes, of pieces that are leaving."""
        if not left:
            return
        arrows = (mark for mark in self.state.marks.values() if isinstance(mark, Arrow))
        self.set_marks(gone=[it.id for it in arrows if it.source in left or it.piece in left])
        if notes := [note for note in self.state.notes.values() if note.pinned in left]:
            self.emit(ev.NotesSet(tuple([replace(note, pinned=NO_PIECE) for note in notes])))


def named_moves(moves: Sequence[Moved]) -> tuple[ev.Named, ...]:
    """Moved cards for narration, named to whoever could see them before or after."""
    if any(moved.lost for moved in moves):
        moves = sorted(moves, key=lambda moved: moved.before.id)
    return tuple(
        [
            ev.Named(
                moved.after.id if moved.after and not moved.lost else NO_PIECE,
                _name(moved.before),
                moved.before.known | (moved.after.known if moved.after else 0),
            )
            for moved in moves
        ]
    )


def _name(piece: Piece) -> str:
    return piece.card.name if piece.card else ""
