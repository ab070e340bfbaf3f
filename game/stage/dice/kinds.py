"""What can be thrown, and the pieces that show a decided value."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from game.stage.colour import Colour

MAX_PIECES = 20
CROWN, CROSS = 1, 2
PLANESWALK, CHAOS = 1, 2  # The planar die's other four faces are blank.
HOUSE_COLOUR = "#D8453C"


class Die(Enum):
    D4 = "d4"
    D6 = "d6"
    D8 = "d8"
    D10 = "d10"
    D12 = "d12"
    D20 = "d20"
    D100 = "d100"
    COIN = "coin"
    PLANAR = "planar"

    @property
    def sides(self) -> int:
        return {"coin": 2, "planar": 6}.get(self.value) or int(self.value[1:])


class Rolled(NamedTuple):
    """A die, the value from 1 to `die.sides` that was decided for it, and its player's colour."""

    die: Die
    value: int
    colour: Colour = HOUSE_COLOUR


class Piece(NamedTuple):
    """One thing on the table: which set of `MARKS` it bears, and the one that must come up."""

    kind: str
    face: int
    colour: Colour

    @property
    def cue(self) -> str:
        """The sound of it on the table."""
        return "coin_hit" if self.kind == "coin" else "die_hit"


def _count(sides: int) -> tuple[str, ...]:
    return tuple(str(number + 1) for number in range(sides))


MARKS = {
    **{f"d{sides}": _count(sides) for sides in (4, 6, 8, 10, 12, 20)},
    "tens": tuple(f"{number}0" for number in range(10)),
    "units": tuple(str(number) for number in range(10)),
    "planar": ("orbit", "tornado", "", "", "", ""),
    "coin": ("crown", "cross"),
}
"""What each face bears: a numeral, or the name of an emblem."""

_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
PIPS = {
    "1": ((0, 0),),
    "2": ((1, -1), (-1, 1)),
    "3": ((1, -1), (0, 0), (-1, 1)),
    "4": _CORNERS,
    "5": (*_CORNERS, (0, 0)),
    "6": (*_CORNERS, (-1, 0), (1, 0)),
}


def pieces_of(roll: Iterable[Rolled]) -> list[Piece]:
    """As many whole dice of a roll as fit on the table. A d100 is two d10, and 00 0 is 100."""
    pieces: list[Piece] = []
    for die, value, colour in roll:
        if not 1 <= value <= die.sides:
            raise ValueError(f"a {die.value} cannot show {value}")
        if die is Die.D100:
            tens, units = divmod(value % 100, 10)
            more = [Piece("tens", tens, colour), Piece("units", units, colour)]
        else:
            more = [Piece(die.value, value - 1, colour)]
        if len(pieces) + len(more) <= MAX_PIECES:
            pieces += more
    return pieces
