"""A state or a view as the JSON that the referee prints."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import asdict

from engine.cardtable.model.cards import Card
from engine.cardtable.model.pieces import (
    DECKS,
    FRESH,
    HIDDEN,
    SHARED,
    ZONE_KINDS,
    Arrow,
    Piece,
    seats_in,
    zone_of,
)
from engine.cardtable.model.state import State
from engine.plain import plain
from engine.rules import Seat

_USUAL = {
    **asdict(FRESH),
    "face_down": False,
    "blind": False,
    "face": 0,
    "kind": "card",
    "count": 1,
    "under": 0,
}
"""A piece's description leaves these out unless they differ."""
_PRINTED = ("name", "cost", "type_line", "text", "power", "toughness", "loyalty", "colours")


def describe(state: State, waiting: Sequence[Seat]) -> dict[str, object]:
    marks = state.marks.values()
    return {
        "phase": state.phase,
        "current": state.turn.active,
        "waiting": list(waiting),
        "turn": state.turn.number,
        "round": state.turn.round,
        "first": state.turn.first,
        "extra_turns": list(state.turn.extra),
        "planar_rolls": state.turn.planar_rolls,
        "format": state.content.format.id,
        "players": [_player(state, seat) for seat in range(len(state.players))],
        **{kind: [_piece(it) for it in state.at(kind)] for kind in ZONE_KINDS if kind in SHARED},
        **{name: it for name, it in _fields(state.table).items() if name != "paused"},
        "arrows": [_fields(mark) for mark in marks if isinstance(mark, Arrow)],
        "markers": [_fields(mark) for mark in marks if not isinstance(mark, Arrow)],
        "notes": plain(list(state.notes.values())),
        "prompts": plain(state.prompts),
        "sparring": plain(state.sparring),
        "series": plain(state.series),
        "undo": plain(state.undo),
        "cards": _texts(state),
    }


def _player(state: State, seat: Seat) -> dict[str, object]:
    player = state.players[seat]
    zones = (zone_of(kind, seat) for kind in ZONE_KINDS if kind not in SHARED)
    return {
        **_fields(player),
        "allies": seats_in(player.allies),
        **(_fields(state.attendance[seat]) if seat < state.seats else {}),
        **{
            zone.kind: [_piece(state.pieces[key]) for key in state.zones[zone.key]]
            for zone in zones
        },
    }


def _piece(piece: Piece) -> dict[str, object]:
    told: dict[str, object] = {"id": piece.id, "name": piece.card and piece.card.name}
    if piece.zone.kind not in HIDDEN:
        told |= {"owner": piece.owner, "controller": piece.controller, "arrived": piece.arrived}
    if piece.zone.kind == "battlefield":
        told |= {"x": piece.x, "y": piece.y}
    if piece.shown:
        told["shown_to"] = seats_in(piece.shown)
    held = asdict(piece) | asdict(piece.status)
    return told | {name: plain(held[name]) for name, it in _USUAL.items() if held[name] != it}


def _texts(state: State) -> dict[str, object]:
    """What is printed on each known card. A library is left out, as the referee knows all of it."""
    pieces = (it for it in state.pieces.values() if it.shown or it.zone.kind not in DECKS)
    cards = {it.card.name: it.card for it in pieces if it.card}
    return {name: _text(cards[name]) for name in sorted(cards)}


def _text(card: Card) -> dict[str, object]:
    faces = [{key: getattr(face, key) for key in _PRINTED} for face in card.faces]
    return {"layout": card.layout, "mana_value": card.mana_value, "faces": faces}


def _fields(value: Struct) -> dict[str, object]:
    return {name: plain(part) for name, part in asdict(value).items()}
