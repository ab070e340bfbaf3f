"""How dangerous a card looks to the phantom."""

from collections.abc import Iterator
from math import prod

from engine.cardtable.model.cards import card_key, mana_value
from engine.cardtable.model.pieces import Piece
from engine.cardtable.model.reading import face_of, is_creature, is_land, roles
from engine.cardtable.model.sparring import Threat
from engine.cardtable.model.state import State

BASE = 5_500
PER_MANA = 1_500
MOST_MANA = 7
MOST_THREAT = 25_000
POWERFUL_LAND = 15_000
BIG_CREATURE = 3
"""From this mana value on, a creature that makes mana is no less of a threat for it."""
FACTORS = {
    "commander": 170, "extra_turn": 140, "tutor": 130,
    "planeswalker": 120, "draw": 120, "wipe": 120,
    "anthem": 115, "protection": 115,
    "removal": 110, "token_making": 110, "recursion": 110,
    "ramp": 70, "token": 60,
}  # fmt: skip
"""In hundredths."""


def threat(state: State, piece: Piece) -> Threat:
    if is_land(piece):
        return (
            Threat(POWERFUL_LAND, 0, ("powerful_land",)) if _powerful(state, piece) else Threat(0)
        )
    cost, factors = value_of(piece), tuple(_factors(state, piece))
    scaled = (BASE + PER_MANA * min(cost, MOST_MANA)) * prod(FACTORS[it] for it in factors)
    return Threat(min(scaled // 100 ** len(factors), MOST_THREAT), cost, factors)


def value_of(piece: Piece) -> int:
    """Its mana value: that of the face that was cast, if that has a cost of its own."""
    if piece.up is None or piece.card is None:
        return 0
    return mana_value(piece.up.cost) if piece.face and piece.up.cost else piece.card.mana_value


def _powerful(state: State, land: Piece) -> bool:
    face = face_of(land)
    if land.card is None or land.card.is_basic:
        return False
    listed = map(card_key, state.content.phantom.powerful_lands)
    return face.has_type("legendary") or card_key(face.name) in listed


def _factors(state: State, piece: Piece) -> Iterator[str]:
    face = face_of(piece)
    if piece.up and state.commander_index(piece) is not None:
        yield "commander"
    if face.has_type("planeswalker"):
        yield "planeswalker"
    big = is_creature(piece) and value_of(piece) >= BIG_CREATURE
    yield from (role for role in roles(face.text) if not (big and role == "ramp"))
    if piece.kind == "token":
        yield "token"
