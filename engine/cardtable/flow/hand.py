"""A hand as a whole: ordering it, showing it and discarding from it."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from engine.cardtable.core.checks import whose
from engine.cardtable.core.handlers import Area, Command
from engine.cardtable.core.permissions import is_player, may_handle
from engine.cardtable.core.play import Play, named_moves
from engine.cardtable.core.zones import Destination
from engine.cardtable.model.cards import COLOURS, MAX_DECK_CARDS, Card
from engine.cardtable.model.events import AboutCards, Narration
from engine.cardtable.model.pieces import (
    EVERYONE,
    MAX_PLAYERS,
    Piece,
    PieceId,
    PieceIds,
    Place,
    audience,
)
from engine.cardtable.model.state import State
from engine.rules import Seat

SortKey: TypeAlias = Literal["name", "mana_value", "type", "colour"]
TYPE_ORDER = (
    "creature", "planeswalker", "battle", "instant", "sorcery", "artifact", "enchantment",
)  # fmt: skip


class ArrangeHand(Command, tag="arrange_hand", frozen=True):
    order: PieceIds


class SortHand(Command, tag="sort_hand", frozen=True):
    by: SortKey = "mana_value"


class RevealHand(Command, tag="reveal_hand", frozen=True):
    player: Place | None = None
    to: Annotated[tuple[Place, ...], Meta(max_length=MAX_PLAYERS)] = ()
    """By default, everyone."""


class InspectHand(Command, tag="inspect_hand", frozen=True):
    player: Place


class ConcealHand(Command, tag="conceal_hand", frozen=True):
    """Stop showing one's own hand, or stop looking at another's."""

    player: Place | None = None


class Discard(Command, tag="discard", frozen=True):
    cards: PieceIds


class DiscardAtRandom(Command, tag="discard_at_random", frozen=True):
    count: Annotated[int, Meta(ge=1, le=MAX_DECK_CARDS)] = 1
    player: Place | None = None


class DiscardHand(Command, tag="discard_hand", frozen=True):
    player: Place | None = None


class HandArranged(Narration, tag="hand_arranged", frozen=True):
    seat: Seat


class HandRevealed(AboutCards, tag="hand_revealed", frozen=True):
    player: Seat
    to: tuple[Seat, ...] = ()


class HandInspected(AboutCards, tag="hand_inspected", frozen=True):
    player: Seat


class HandConcealed(Narration, tag="hand_concealed", frozen=True):
    seat: Seat
    player: Seat


class Discarded(AboutCards, tag="discarded", frozen=True):
    player: Seat
    at_random: bool = False


AREA = Area(
    events=[HandArranged, HandRevealed, HandInspected, HandConcealed, Discarded],
    refusals={
        "empty_hand": "That hand is empty.",
        "not_whole_hand": "Name each card of your hand once.",
    },
)


def _type_rank(card: Card) -> int:
    if card.is_land:
        return len(TYPE_ORDER) + 1
    return next((n for n, word in enumerate(TYPE_ORDER) if card.has_type(word)), len(TYPE_ORDER))


def _colour_rank(card: Card) -> int:
    """White to green, then gold, then colourless."""
    colours = card.colours
    return COLOURS.index(colours) if len(colours) == 1 else len(COLOURS) + (not colours)


_RANKS: dict[SortKey, Callable[[Card], int]] = {
    "name": lambda card: 0,
    "mana_value": lambda card: card.mana_value,
    "type": _type_rank,
    "colour": _colour_rank,
}


def _check_arrange(state: State, seat: Seat, command: ArrangeHand) -> str | None:
    if not (hand := state.ids("hand", seat)):
        return "empty_hand"
    return None if sorted(command.order) == sorted(hand) else "not_whole_hand"


@AREA.handles(ArrangeHand, _check_arrange, phases=("mulligan", "play"))
def _arrange(play: Play, command: ArrangeHand) -> None:
    play.arrange(play.state.zone("hand", play.seat), command.order)
    play.emit(HandArranged(play.seat))


def _check_sort(state: State, seat: Seat, _: SortHand) -> str | None:
    return None if state.ids("hand", seat) else "empty_hand"


@AREA.handles(SortHand, _check_sort, phases=("mulligan", "play"))
def _sort(play: Play, command: SortHand) -> None:
    def rank(piece: Piece) -> tuple[int, int, str]:
        # Shown cards stay apart: their places among the others would hint at those.
        assert piece.card
        return -piece.shown, _RANKS[command.by](piece.card), piece.card.key

    hand = sorted(play.state.at("hand", play.seat), key=rank)
    _arrange(play, ArrangeHand(tuple([piece.id for piece in hand])))


def _has_cards(
    state: State,
    seat: Seat,
    command: RevealHand | InspectHand | ConcealHand | DiscardAtRandom | DiscardHand,
) -> str | None:
    if code := is_player(state, command.player):
        return code
    return None if state.ids("hand", whose(seat, command.player)) else "empty_hand"


def _check_reveal(state: State, seat: Seat, command: RevealHand) -> str | None:
    if any(viewer >= state.seats for viewer in command.to):
        return "no_such_player"
    return _has_cards(state, seat, command)


@AREA.handles(RevealHand, _check_reveal)
def _reveal(play: Play, command: RevealHand) -> None:
    player = play.whom(command.player)
    hand, to = play.state.ids("hand", player), tuple(sorted(set(command.to)))
    play.show(hand, audience(to) if to else EVERYONE)
    play.emit(HandRevealed(play.seat, play.named(hand), player, to))


@AREA.handles(InspectHand, _has_cards)
def _inspect(play: Play, command: InspectHand) -> None:
    hand = play.state.ids("hand", command.player)
    play.show(hand, audience([play.seat]))
    play.emit(HandInspected(play.seat, play.named(hand), command.player))


@AREA.handles(ConcealHand, _has_cards)
def _conceal(play: Play, command: ConcealHand) -> None:
    player = play.whom(command.player)
    hand = play.state.at("hand", player)
    if player == play.seat:
        play.hide([piece.id for piece in hand], EVERYONE)
    else:
        play.hide([piece.id for piece in hand if not piece.is_public], audience([play.seat]))
    play.emit(HandConcealed(play.seat, player))


def _check_discard(state: State, seat: Seat, command: Discard) -> str | None:
    return may_handle(state, seat, command.cards, ("hand",))


@AREA.handles(Discard, _check_discard)
def _discard_chosen(play: Play, command: Discard) -> None:
    owners = {key: play.state.pieces[key].owner for key in command.cards}
    for player in sorted(set(owners.values())):
        _discard(play, player, [key for key in command.cards if owners[key] == player])


@AREA.handles(DiscardAtRandom, _has_cards)
def _discard_at_random(play: Play, command: DiscardAtRandom) -> None:
    player = play.whom(command.player)
    picked = play.chance.shuffled(play.state.ids("hand", player))[: command.count]
    _discard(play, player, picked, at_random=True)


@AREA.handles(DiscardHand, _has_cards)
def _discard_all(play: Play, command: DiscardHand) -> None:
    player = play.whom(command.player)
    _discard(play, player, play.state.ids("hand", player))


def _discard(play: Play, player: Seat, keys: Sequence[PieceId], at_random: bool = False) -> None:
    moves = play.move(keys, Destination("graveyard"))
    play.emit(Discarded(play.seat, named_moves(moves), player, at_random))
