"""Which permanents to tap for a cost."""

import re
from collections.abc import Sequence
from functools import lru_cache

from engine.cardtable.model.cards import COLOURS, colours_in, mana_value, name_key, symbols
from engine.cardtable.model.pieces import Piece
from engine.cardtable.model.reading import face_of, has_keyword, is_creature, is_land, plain
from engine.cardtable.model.state import State
from engine.rules import Seat

BASIC_TYPES = dict(zip(("plains", "island", "swamp", "mountain", "forest"), COLOURS, strict=True))
MOST_SOURCES = 40
"""More than any spell is worth, and it bounds the search."""
_ABILITY = re.compile(r"^\{t\}: add ([^.\n]*)", re.MULTILINE)


def is_ready(view: State, piece: Piece) -> bool:
    """Whether it is untapped and, if it is a creature, has been here since an earlier round."""
    if piece.status.tapped or piece.status.phased_out:
        return False
    settled = piece.arrived < view.turn.round
    return settled or not is_creature(piece) or has_keyword(piece, "haste")


def sources(view: State, seat: Seat) -> list[Piece]:
    """What can be tapped for one mana: lands before creatures, and the least flexible first."""
    board = (it for it in view.at("battlefield", seat) if is_ready(view, it))
    found = [it for it in board if is_land(it) or _ABILITY.search(plain(face_of(it).text))]
    return sorted(found, key=lambda it: (is_creature(it), len(makes(it))))[:MOST_SOURCES]


def makes(piece: Piece) -> str:
    face = piece.card.face(piece.face) if piece.card else face_of(piece)
    return _makes(face.type_line or face.name, face.text)


def payment(cost: str, extra: int, available: Sequence[Piece]) -> list[Piece] | None:
    """The sources that pay a cost and some more of any colour, or None if they cannot."""
    total = mana_value(cost) + extra
    if total > len(available):
        return None
    pips = [colours for symbol in symbols(cost) if (colours := colours_in(f"{{{symbol}}}"))]
    made = [set(makes(it)) for it in available]
    pays: dict[int, str] = {}

    def place(pip: str, tried: set[int]) -> bool:
        """Find the pip a source, moving an earlier pip to another if that frees one."""
        for index, colours in enumerate(made):
            if index not in tried and colours.intersection(pip):
                tried.add(index)
                if index not in pays or place(pays[index], tried):
                    pays[index] = pip
                    return True
        return False

    if not all(place(pip, set()) for pip in pips):
        return None
    order = sorted(range(len(available)), key=lambda index: index not in pays)
    return [available[index] for index in order[:total]]


@lru_cache(maxsize=4_096)
def _makes(kind: str, text: str) -> str:
    said = " ".join(_ABILITY.findall(plain(text)))
    if "any colo" in said:
        return COLOURS
    typed = (BASIC_TYPES.get(word, "") for word in name_key(kind).split())
    return "".join(dict.fromkeys("".join(typed) + colours_in(said)))
