"""Showing hidden cards, and taking that back."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from engine.cardtable.core.checks import OnCards, chosen
from engine.cardtable.core.handlers import Area
from engine.cardtable.core.permissions import may_handle
from engine.cardtable.core.play import Play
from engine.cardtable.model.events import AboutCards
from engine.cardtable.model.pieces import (
    DECKS,
    EVERYONE,
    HIDDEN,
    MAX_PLAYERS,
    NOBODY,
    Piece,
    Place,
    audience,
)
from engine.cardtable.model.state import State
from engine.rules import Seat


class Show(OnCards, tag="show", frozen=True):
    to: Annotated[tuple[Place, ...], Meta(max_length=MAX_PLAYERS)] = ()
    """With none, everyone sees them, spectators too."""


class StopShowing(OnCards, tag="stop_showing", frozen=True):
    """Whoever holds a card takes it back from all others. Anyone else just stops looking."""


class Shown(AboutCards, tag="shown", frozen=True):
    to: tuple[Seat, ...]


class ShowingStopped(AboutCards, tag="showing_stopped", frozen=True):
    pass


AREA = Area(
    events=[Shown, ShowingStopped],
    refusals={
        "already_public": "Everyone can already see that.",
        "not_shown": "That card is not being shown.",
    },
)


def _check_show(state: State, seat: Seat, show: Show) -> str | None:
    if refusal := may_handle(state, seat, show.cards):
        return refusal
    if not all(0 <= player < state.seats for player in show.to):
        return "no_such_player"
    pieces = chosen(state, show)
    if not state.content.options.touch_anything and not all(it.is_known_to(seat) for it in pieces):
        return "hidden_card"
    return "already_public" if all(it.is_public for it in pieces) else None


@AREA.handles(Show, _check_show)
def _show(play: Play, show: Show) -> None:
    keys = [piece.id for piece in chosen(play.state, show) if not piece.is_public]
    play.show(keys, audience(show.to) or EVERYONE)
    play.emit(Shown(play.by, play.named(keys), tuple(sorted(set(show.to)))))


def _withdrawn(piece: Piece, seat: Seat) -> Piece:
    own = audience([seat])
    if piece.controller == seat:
        needs_it = piece.blind or piece.zone.kind in DECKS
        return replace(piece, shown=piece.shown & own if needs_it else NOBODY)
    return piece if piece.is_public else replace(piece, shown=piece.shown & ~own)


def _check_stop(state: State, seat: Seat, stop: StopShowing) -> str | None:
    if refusal := may_handle(state, seat, stop.cards, despite_protection=True):
        return refusal
    changes = any(_withdrawn(it, seat).shown != it.shown for it in chosen(state, stop))
    return None if changes else "not_shown"


@AREA.handles(StopShowing, _check_stop)
def _stop(play: Play, stop: StopShowing) -> None:
    names = play.named(stop.cards)
    play.put(_withdrawn(piece, play.seat) for piece in chosen(play.state, stop))
    play.emit(ShowingStopped(play.by, names))


def expose(play: Play, pieces: Sequence[Piece]) -> None:
    """Show the hidden cards that a copy or an ability gives away, so that an undo is asked for."""
    play.show([it.id for it in pieces if it.zone.kind in HIDDEN], EVERYONE)
