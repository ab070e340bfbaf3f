"""Changes to pieces, gathered into the one event that makes them all."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from engine.cardtable.model.cards import Card
from engine.cardtable.model.events import Placed, Source, batched
from engine.cardtable.model.pieces import (
    DECKS,
    EVERYONE,
    NOBODY,
    PRIVATE,
    Audience,
    Piece,
    PieceId,
    Zone,
)
from engine.cardtable.model.state import State


def knowers(state: State, piece: Piece) -> Audience:
    """The rule of visibility."""
    kind = piece.zone.kind
    if kind in DECKS:
        return piece.shown
    if kind in PRIVATE:
        allies = state.players[piece.owner].allies if kind == "hand" else NOBODY
        return piece.shown | 1 << piece.owner | allies
    if piece.face_down:
        return piece.shown if piece.blind else piece.shown | 1 << piece.controller
    return EVERYONE


class Draft:
    """It reads like the state would with its changes made, and leaves the state itself alone."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.next_id = state.next_id
        self.zones: dict[Zone, list[PieceId]] = {}
        self.changed: dict[PieceId, Piece] = {}
        self._sources: dict[PieceId, Source] = {}
        self._gone: list[PieceId] = []

    def __getitem__(self, key: PieceId) -> Piece:
        return self.changed.get(key) or self.state.pieces[key]

    def order(self, zone: Zone) -> list[PieceId]:
        """The zone's list, to change in place."""
        if zone not in self.zones:
            self.zones[zone] = list(self.state.zones[zone.key])
        return self.zones[zone]

    def put(self, piece: Piece) -> Piece:
        """Set a piece's fields. It keeps its card, and the caller keeps the zones' lists right."""
        known = knowers(self.state, piece)
        if known != piece.known:
            piece = replace(piece, known=known)
        self.changed[piece.id] = piece
        return piece

    def add(self, piece: Piece, card: Card | None) -> Piece:
        """A new piece, with a new id, at the end of its zone."""
        piece = self.put(replace(piece, id=self.next_id, card=card))
        self._sources[piece.id] = card
        self.next_id += 1
        self.order(piece.zone).append(piece.id)
        return piece

    def drop(self, key: PieceId) -> None:
        self.order(self[key].zone).remove(key)
        self.changed.pop(key, None)
        if key in self.state.pieces:
            self._gone.append(key)

    def renumber(self, zone: Zone, keys: Iterable[PieceId]) -> dict[PieceId, PieceId]:
        """Give these pieces of a zone new ids, which rise with their places and so tell nothing."""
        wanted, order, new_ids = set(keys), self.order(zone), {}
        held, changed, sources = self.state.pieces, self.changed, self._sources
        new = self.next_id
        for place, old in enumerate(order):
            if old in wanted:
                piece = changed.pop(old) if old in changed else held[old]
                changed[new] = replace(piece, id=new)
                sources[new] = sources.get(old, old)
                order[place] = new_ids[old] = new
                new += 1
        self.next_id = new
        self._gone += [old for old in new_ids if old in held]
        return new_ids

    def forget(self, keys: Sequence[PieceId]) -> None:
        """Withdraw all that was granted by looking at these pieces or showing them."""
        held, changed = self.state.pieces, self.changed
        for key in keys:
            if (piece := changed.get(key) or held[key]).shown:
                self.put(replace(piece, shown=NOBODY))

    def event(self) -> Placed | None:
        held, changed, sources = self.state.pieces, self.changed, self._sources
        keys = [key for key in sorted(changed) if key in sources or changed[key] != held[key]]
        orders = ((zone, tuple(order)) for zone, order in self.zones.items())
        zones = tuple([(zone, ids) for zone, ids in orders if ids != self.state.zones[zone.key]])
        if not keys and not zones:
            return None
        return Placed(
            batched(map(changed.__getitem__, keys), map(sources.get, keys, keys)),
            tuple(sorted(self._gone)),
            zones,
            self.next_id,
        )
