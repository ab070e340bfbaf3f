"""What the actions' checks share."""

from collections.abc import Callable, Container
from typing import Annotated, TypeAlias

from msgspec import Meta

from engine.cardtable.core.handlers import Command
from engine.cardtable.core.permissions import may_handle
from engine.cardtable.model.pieces import HIDDEN, ZONE_KINDS, Piece, PieceIds
from engine.cardtable.model.state import State
from engine.rules import Seat

Amount: TypeAlias = Annotated[int, Meta(ge=-(2**31), le=2**31)]
"""Wider than any limit, so that a check can refuse with the reason."""
Typed: TypeAlias = Annotated[str, Meta(max_length=500)]

FIELDS = frozenset({"battlefield"})
OPEN = frozenset(ZONE_KINDS) - HIDDEN


class OnCards(Command, frozen=True):
    """A command on a selection, which is one step to undo."""

    cards: PieceIds


def within(kinds: Container[str]) -> Callable[[State, Seat, OnCards], str | None]:
    """The check of a command that asks only that its cards may be handled where they are."""
    return lambda state, seat, command: may_handle(state, seat, command.cards, kinds)


def chosen(state: State, command: OnCards) -> list[Piece]:
    return [state.pieces[key] for key in command.cards]


def whose(seat: Seat, player: Seat | None) -> Seat:
    """On whose behalf a command is sent."""
    return seat if player is None else player


def keeper(state: State, player: Seat) -> Seat:
    """Whose library a player uses."""
    return state.zone("library", player).seat or 0


def one_line(text: str) -> str:
    """Typed text without line breaks, control characters or runs of spaces."""
    return " ".join("".join(c if c >= " " and c != "\x7f" else " " for c in text).split())
