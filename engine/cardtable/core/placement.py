"""Where a card lands on a battlefield when nobody says."""

from collections import Counter
from collections.abc import Iterable

from engine.cardtable.model.cards import Card
from engine.cardtable.model.pieces import Piece

CREATURE_ROW, OTHER_ROW, LAND_ROW = 1_600, 4_800, 8_000
SLOTS = tuple(600 + 900 * slot for slot in range(11))
SLOT_WIDTH = 900
ROW_HEIGHT = 1_600
OVERLAP = 150
"""How far each further card in a slot is shifted, once its row is full."""
MAX_OVERLAPS = 4


def row_for(card: Card | None, face: int = 0) -> int:
    """Pass no card for one that is face down: its row must not tell what it is."""
    if card is None or card.face(face).has_type("creature"):
        return CREATURE_ROW
    is_land = card.face(face).has_type("land") if face else card.is_land
    return LAND_ROW if is_land else OTHER_ROW


class Slots:
    """The emptiest places of one battlefield."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self._taken = Counter(
            (row, (piece.x - SLOTS[0] + SLOT_WIDTH // 2) // SLOT_WIDTH)
            for piece in pieces
            for row in (CREATURE_ROW, OTHER_ROW, LAND_ROW)
            if abs(piece.y - row) < ROW_HEIGHT
        )

    def take(self, row: int) -> tuple[int, int]:
        depths = [self._taken[row, slot] for slot in range(len(SLOTS))]
        slot = depths.index(min(depths))
        self._taken[row, slot] += 1
        shift = OVERLAP * (depths[slot] % MAX_OVERLAPS)
        return SLOTS[slot] + shift // 2, row + shift
