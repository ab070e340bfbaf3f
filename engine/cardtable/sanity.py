"""Checks on a view that another device sent, so that nothing drawn from it can fail."""

from collections.abc import Iterator

from engine.cardtable.draft import knowers
from engine.cardtable.pieces import (
    FIELD,
    MAX_PLAYERS,
    PALETTE,
    ZONE_KINDS,
    Arrow,
    Marker,
    Piece,
    zone_of,
)
from engine.cardtable.state import State
from engine.rules import ContentError, Seat


def check_view(view: State) -> None:
    if broken := next((part for part, holds in _soundness(view) if not holds), None):
        raise ContentError(f"impossible view: {broken}")


def _soundness(view: State) -> Iterator[tuple[str, bool]]:
    """Each check may rely on those before it."""
    places, pieces = range(len(view.players)), view.pieces
    yield "players", 1 <= view.seats == len(view.attendance) <= len(places) <= MAX_PLAYERS
    yield "phantoms", all(view.players[it].phantom == (it >= view.seats) for it in places)
    yield "seats", all(seat is None or seat in places for seat in _seats(view))
    yield "zones", view.zones.keys() == {zone_of(k, it) for it in places for k in ZONE_KINDS}
    listed = [(key, zone) for zone, keys in view.zones.items() for key in keys]
    where = {key: piece.zone for key, piece in pieces.items()}
    yield "pieces", len(listed) == len(where) and dict(listed) == where
    yield "ids", all(0 < key == it.id < view.next_id for key, it in pieces.items())
    yield "knowledge", all(piece.known == knowers(view, piece) for piece in pieces.values())
    yield (
        "piles",
        all(piece.count > 0 and _leads_somewhere(view, piece) for piece in pieces.values()),
    )
    arrows = [mark for mark in view.marks.values() if isinstance(mark, Arrow)]
    yield (
        "arrows",
        all(it.source in pieces and (not it.piece or it.piece in pieces) for it in arrows),
    )
    yield "notes", all(not note.pinned or note.pinned in pieces for note in view.notes.values())
    yield "points", all(0 <= number <= FIELD for number in _coordinates(view))
    yield "colours", all(0 <= colour < PALETTE for colour in _colours(view))
    dealt = (damage for player in view.players for damage in player.damage)
    yield "damage", all(0 <= it.commander < len(view.players[it.owner].commanders) for it in dealt)


def _seats(view: State) -> Iterator[Seat | None]:
    turn, table = view.turn, view.table
    yield from (turn.active, turn.first, turn.resumes, *turn.extra)
    yield from (table.monarch, table.initiative, *(table.outcome.winners if table.outcome else ()))
    yield from (view.undo.seat, *view.undo.agreed, *view.series.ready)
    yield from (prompt.seat for prompt in view.prompts)
    for player in view.players:
        yield player.out.culprit if player.out else None
        yield from (damage.owner for damage in player.damage)
    for piece in view.pieces.values():
        yield from (piece.owner, piece.controller, piece.status.borrowed_from)
    for mark in view.marks.values():
        yield from (mark.author, mark.player if isinstance(mark, Arrow) else mark.board)
    for note in view.notes.values():
        yield from (note.author, note.board)


def _leads_somewhere(view: State, piece: Piece) -> bool:
    """Whether what it is attached to, or lies under, is there, and so on without a cycle."""
    passed = {piece.id}
    while key := piece.status.attached_to or piece.under:
        if (
            key in passed
            or key not in view.pieces
            or (piece.under and piece.under not in view.pieces)
        ):
            return False
        passed.add(key)
        piece = view.pieces[key]
    return True


def _markers(view: State) -> list[Marker]:
    return [mark for mark in view.marks.values() if isinstance(mark, Marker)]


def _coordinates(view: State) -> Iterator[int]:
    for things in (view.pieces.values(), _markers(view), view.notes.values()):
        for thing in things:
            yield from (thing.x, thing.y)


def _colours(view: State) -> Iterator[int]:
    yield from (marker.colour for marker in _markers(view))
    yield from (note.colour for note in view.notes.values())
    for piece in view.pieces.values():
        yield piece.status.highlight or 0
        yield from (label.colour for label in piece.status.labels)
