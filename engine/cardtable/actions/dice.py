"""Dice and coins."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from engine.cardtable.core.checks import Amount
from engine.cardtable.core.handlers import Area, Command
from engine.cardtable.core.play import Play
from engine.cardtable.model.events import Narration
from engine.cardtable.model.state import Phase, State
from engine.rules import Seat

SIDES = (4, 6, 8, 10, 12, 20, 100)
MAX_DICE = 100
MAX_FLIPS = 50
MAX_THUMBS = 4
MAX_STREAK = 1_000
"""Where flipping until a loss gives up: with four Thumbs, one flip in 65,536 is lost."""
PHASES: tuple[Phase, ...] = ("mulligan", "play")

Paint: TypeAlias = Annotated[str, Meta(pattern=r"^(#[0-9A-Fa-f]{6})?\Z")]


class Style(Struct, frozen=True, omit_defaults=True):
    """How the roller's dice look. The rules only pass it on, to the other screens."""

    body: Paint = ""
    ink: Paint = ""
    finish: Literal["plain", "pearl", "marble", "glitter", "translucent"] = "plain"
    pattern: Annotated[str, Meta(pattern=r"^[a-z]{0,20}\Z")] = ""
    metal: Literal["gold", "silver", "copper"] = "gold"


class RollDice(Command, tag="roll_dice", frozen=True):
    sides: Amount = 6
    count: Amount = 1
    style: Style | None = None


class FlipCoins(Command, tag="flip_coins", frozen=True):
    count: Amount | None = 1
    """None flips until one is lost."""
    thumbs: Amount = 0
    """Each Krark's Thumb doubles the coins of a flip, which is won if any shows heads."""
    style: Style | None = None


class DiceRolled(Narration, tag="dice_rolled", frozen=True):
    seat: Seat
    sides: int
    results: tuple[int, ...]
    style: Style | None = None


class CoinsFlipped(Narration, tag="coins_flipped", frozen=True):
    seat: Seat
    coins: int
    """How many each flip had."""
    heads: tuple[int, ...]
    """How many of them showed heads, flip by flip."""
    until_lost: bool = False
    style: Style | None = None

    @property
    def wins(self) -> int:
        return sum(heads > 0 for heads in self.heads)


AREA = Area(
    events=[DiceRolled, CoinsFlipped],
    refusals={
        "no_such_die": "A die has 4, 6, 8, 10, 12, 20 or 100 sides.",
        "dice_count": "Roll 1 to 100 dice.",
        "coin_count": "Flip 1 to 50 coins.",
        "thumb_count": "Up to four Krark's Thumbs count.",
    },
)


def _check_roll(state: State, seat: Seat, roll: RollDice) -> str | None:
    if roll.sides not in SIDES:
        return "no_such_die"
    return None if 0 < roll.count <= MAX_DICE else "dice_count"


@AREA.handles(RollDice, _check_roll, phases=PHASES)
def _roll(play: Play, roll: RollDice) -> None:
    results = tuple(1 + play.chance.below(roll.sides) for _ in range(roll.count))
    play.emit(DiceRolled(play.seat, roll.sides, results, roll.style))


def _check_flip(state: State, seat: Seat, flip: FlipCoins) -> str | None:
    if not 0 <= flip.thumbs <= MAX_THUMBS:
        return "thumb_count"
    return None if flip.count is None or 0 < flip.count <= MAX_FLIPS else "coin_count"


@AREA.handles(FlipCoins, _check_flip, phases=PHASES)
def _flip(play: Play, flip: FlipCoins) -> None:
    coins, until_lost = 1 << flip.thumbs, flip.count is None
    heads: list[int] = []
    for _ in range(flip.count or MAX_STREAK):
        heads.append(play.chance.below(1 << coins).bit_count())
        if until_lost and not heads[-1]:
            break
    play.emit(CoinsFlipped(play.seat, coins, tuple(heads), until_lost, flip.style))
