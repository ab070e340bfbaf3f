"""Checks on a view that another device sent, so that nothing drawn from it can fail."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain

from engine.cardtable.core.draft import knowers
from engine.cardtable.model.events import Event, Placed
from engine.cardtable.model.pieces import (
    FIELD,
    FRESH,
    MAX_PLAYERS,
    PALETTE,
    Arrow,
    Marker,
    Note,
    Piece,
    Zone,
    every_zone,
)
from engine.cardtable.model.state import State
from engine.rules import ContentError, Seat

Soundness = Iterator[tuple[str, bool]]
"""Each part's name, and whether it holds. A check may rely on those before it."""


def check_view(view: State, after: Sequence[Event] | None = None) -> None:
    if after is None:
        zones = every_zone(len(view.players))
        checks = chain(_frame(view), _zones(view, zones), _pieces(view, view.pieces.values()))
    else:
        checks = chain.from_iterable(_placed(view, it) for it in after if isinstance(it, Placed))
    for part, holds in chain(checks, _marks(view), _players(view)):
        if not holds:
            raise ContentError(f"impossible view: {part}")


def _frame(view: State) -> Soundness:
    places = range(len(view.players))
    yield "players", 1 <= view.seats == len(view.attendance) <= len(places) <= MAX_PLAYERS
    yield "zones", view.zones.keys() == {zone.key for zone in every_zone(len(places))}
    yield "ids", all(key == piece.id for key, piece in view.pieces.items())


def _placed(view: State, event: Placed) -> Soundness:
    pieces = view.pieces
    if event.zones or event.gone:
        yield from _zones(view, [zone for zone, _ in event.zones], look_for_gone=bool(event.gone))
    touched = [pieces[key] for key in event.ids if key in pieces]
    yield "pieces", all(piece.id in view.zones.get(piece.zone.key, ()) for piece in touched)
    yield from _pieces(view, touched)
    if event.gone:
        lying = view.everywhere("battlefield") + view.everywhere("exile")
        yield "piles", all(_rests(view, it) for it in lying if it.under or it.status.attached_to)


def _zones(view: State, zones: Collection[Zone], *, look_for_gone: bool = True) -> Soundness:
    pieces, lists = view.pieces, view.zones.values()
    yield "pieces", sum(map(len, lists)) == len(pieces)
    if look_for_gone:
        yield "pieces", pieces.keys() == set(chain.from_iterable(lists))
    for zone in zones:
        keys = view.zones[zone.key]
        here = {key for key in keys if key in pieces and pieces[key].zone == zone}
        yield "pieces", len(here) == len(keys)


def _pieces(view: State, pieces: Collection[Piece]) -> Soundness:
    places = range(len(view.players))
    yield "ids", all(0 < piece.id < view.next_id for piece in pieces)
    yield "seats", all(it.owner in places and it.controller in places for it in pieces)
    yield "knowledge", all(piece.known == knowers(view, piece) for piece in pieces)
    yield "points", all(0 <= it.x <= FIELD and 0 <= it.y <= FIELD for it in pieces)
    yield "piles", all(piece.count > 0 for piece in pieces)
    for piece in [piece for piece in pieces if piece.under or piece.status != FRESH]:
        status = piece.status
        colours = [status.highlight or 0, *(label.colour for label in status.labels)]
        yield "seats", (status.borrowed_from or 0) in places
        yield "colours", all(0 <= colour < PALETTE for colour in colours)
        yield "piles", _rests(view, piece)


def _rests(view: State, piece: Piece) -> bool:
    """Whether what it is attached to, or lies under, is there, and so on without a cycle."""
    passed = {piece.id}
    while key := piece.status.attached_to or piece.under:
        if key in passed or key not in view.pieces or (piece.under or key) not in view.pieces:
            return False
        passed.add(key)
        piece = view.pieces[key]
    return True


def _marks(view: State) -> Soundness:
    places, pieces = range(len(view.players)), view.pieces
    arrows = [mark for mark in view.marks.values() if isinstance(mark, Arrow)]
    placed: list[Marker | Note] = [
        *(it for it in view.marks.values() if isinstance(it, Marker)),
        *view.notes.values(),
    ]
    yield "arrows", all(it.source in pieces and (it.piece or it.source) in pieces for it in arrows)
    yield "seats", all(it.author in places and (it.player or 0) in places for it in arrows)
    yield "seats", all(it.author in places and it.board in places for it in placed)
    yield "points", all(0 <= it.x <= FIELD and 0 <= it.y <= FIELD for it in placed)
    yield "colours", all(0 <= it.colour < PALETTE for it in placed)
    yield "notes", all(not note.pinned or note.pinned in pieces for note in view.notes.values())


def _players(view: State) -> Soundness:
    players, turn, table, count = view.players, view.turn, view.table, view.seats
    dealt = [damage for player in players for damage in player.damage]
    seats: list[Seat | None] = [turn.active, turn.first, turn.resumes, *turn.extra]
    seats += [table.monarch, table.initiative, *(table.outcome.winners if table.outcome else ())]
    seats += [view.undo.seat, *view.undo.agreed, *view.series.ready]
    seats += [seat for prompt in view.prompts for seat in (prompt.victim, prompt.asked)]
    seats += [table.archenemy, *(damage.owner for damage in dealt)]
    blows = [it.last_blow for it in players] + [it.out.culprit for it in players if it.out]
    seats += [blow.seat for blow in blows if blow]
    yield "seats", set(seats) <= {None, *range(len(players))}
    yield "phantoms", all(player.phantom == (at >= count) for at, player in enumerate(players))
    yield "damage", all(0 <= it.commander < len(players[it.owner].commanders) for it in dealt)
