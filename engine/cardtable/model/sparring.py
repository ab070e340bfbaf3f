"""What the state holds of the phantom. It is all public, and all in whole numbers."""

from typing import Literal, TypeAlias

from msgspec import Struct

from engine.cardtable.model.content import Intensity
from engine.cardtable.model.pieces import PieceId
from engine.cardtable.model.reactions import ReactionCard
from engine.rules import Seat

ONE = 10_000
"""Threats, weights and chances are in ten-thousandths, so every platform rolls alike."""
MAX_PAST = 50

Trigger: TypeAlias = Literal["cast", "arrival", "pass"]
Answer: TypeAlias = Literal["resolve", "have_answer", "does_not_apply"]


class _Record(Struct, frozen=True, omit_defaults=True, gc=False):
    pass


class Threat(_Record, frozen=True):
    value: int
    mana_value: int = 0
    factors: tuple[str, ...] = ()
    """The keys of `threat.FACTORS` that apply, or `powerful_land`."""


class Odds(_Record, frozen=True):
    """The chance is the product of the other four, up to a limit."""

    base: int
    pace: int
    intensity: int
    weight: int
    chance: int


class Reasoning(_Record, frozen=True):
    trigger: Trigger
    odds: Odds
    provoker: str = ""
    """The name of the card that was cast or arrived, unless it is face down."""
    threat: Threat | None = None
    """That card's."""
    creatures: int = 0
    """How many there were when the turn was passed."""
    redirected: bool = False
    """The newcomer could not be hit, so the next greatest threat was."""


class Target(_Record, frozen=True):
    id: PieceId
    name: str = ""
    """Blank for a face-down card."""


class Reaction(_Record, frozen=True):
    card: ReactionCard
    phantom: Seat
    round: int
    targets: tuple[Target, ...]
    """What it hits or, for a sacrifice, what there was to choose from."""
    reasoning: Reasoning
    answer: Answer | None = None


class Sparring(_Record, frozen=True):
    intensity: Intensity | None = None
    """None until the player changes it from the table's option."""
    pending: Reaction | None = None
    past: tuple[Reaction, ...] = ()
    """The latest that were answered, oldest first."""
