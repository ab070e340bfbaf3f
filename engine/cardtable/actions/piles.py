"""Piles on a battlefield. Matching tokens are one piece with a count; the rest lie under a head."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from engine.cardtable.core.checks import FIELDS, Amount, OnCards, chosen
from engine.cardtable.core.draft import Draft
from engine.cardtable.core.handlers import Area, Command
from engine.cardtable.core.permissions import has_room, may_handle
from engine.cardtable.core.placement import Slots, row_for
from engine.cardtable.core.play import Play
from engine.cardtable.model.events import AboutCards
from engine.cardtable.model.pieces import NO_PIECE, Piece, PieceId
from engine.cardtable.model.state import State
from engine.rules import Seat

MAX_PILE = 1_000
MAX_LOOSE = 100
"""The most single tokens that one command puts down."""


class Pile(OnCards, tag="pile", frozen=True):
    """Gather cards and other piles where the first lies."""


class Unpile(Command, tag="unpile", frozen=True):
    """Take some from a pile, and lay them out singly or, to split it, as a second pile."""

    card: PieceId
    count: Amount = 1
    together: bool = False


class ResizePile(Command, tag="resize_pile", frozen=True):
    """Set how many tokens one piece stands for."""

    card: PieceId
    count: Amount


class Piled(AboutCards, tag="piled", frozen=True):
    size: int


class Unpiled(AboutCards, tag="unpiled", frozen=True):
    count: int
    together: bool


class PileResized(AboutCards, tag="pile_resized", frozen=True):
    before: int
    size: int


AREA = Area(
    events=[Piled, Unpiled, PileResized],
    refusals={
        "pile_of_one": "A pile needs two cards from one battlefield.",
        "pile_limit": "A pile holds 1 to 1,000 cards.",
        "pile_too_small": "Take at least one card, and leave at least one.",
        "loose_limit": "Up to 100 can be laid out singly.",
        "not_a_token": "Only a pile of tokens can be resized.",
    },
)


def host_of(piece: Piece) -> PieceId:
    """What a piece lies under or is attached to. It is never both."""
    return piece.under or piece.status.attached_to


def upwards(state: State, key: PieceId) -> Iterator[PieceId]:
    """A piece, its host, that one's host, and so on."""
    while key:
        yield key
        key = host_of(state.pieces[key])


def pile_of(state: State, key: PieceId) -> list[Piece]:
    """The whole pile that a permanent is in, its head first."""
    piece = state.pieces[key]
    head = state.pieces.get(piece.under, piece)
    return [head, *(it for it in state.at("battlefield", head.zone.seat) if it.under == head.id)]


def size_of(pieces: Iterable[Piece]) -> int:
    return sum(piece.count for piece in pieces)


def with_piles(state: State, keys: Sequence[PieceId]) -> list[PieceId]:
    """These pieces, and all that are piled under those that are permanents."""
    heads, pieces = set(keys), state.pieces
    boards = dict.fromkeys(pieces[key].zone for key in keys if pieces[key].zone.kind in FIELDS)
    under = (key for zone in boards for key in state.zones[zone.key] if pieces[key].under in heads)
    return list(dict.fromkeys((*keys, *under)))


def _gathered(state: State, pile: Pile) -> list[Piece]:
    head = pile_of(state, pile.cards[0])[0].id
    return [state.pieces[key] for key in with_piles(state, (head, *pile.cards))]


def _check_pile(state: State, seat: Seat, pile: Pile) -> str | None:
    if refusal := may_handle(state, seat, pile.cards, FIELDS):
        return refusal
    if len(pile.cards) < 2 or len({piece.zone for piece in chosen(state, pile)}) > 1:
        return "pile_of_one"
    head, *rest = _gathered(state, pile)
    if not {piece.id for piece in rest}.isdisjoint(upwards(state, head.id)):
        return "circular"
    return "pile_limit" if size_of([head, *rest]) > MAX_PILE else None


@AREA.handles(Pile, _check_pile)
def _pile(play: Play, pile: Pile) -> None:
    state = play.state
    pieces = _gathered(state, pile)
    head, names = pieces[0], play.named(piece.id for piece in pieces)
    hosts = {it.status.attached_to for it in state.everywhere("battlefield")}
    hosts |= {it.under for it in state.everywhere("exile")}
    kept: dict[object, Piece] = {}
    merged = []
    for piece in pieces:
        if piece is not head:
            piece = replace(piece, status=replace(piece.status, attached_to=NO_PIECE))
        # Whether two face-down tokens match is a secret.
        alike = piece.kind == "token" and not piece.face_down and piece.id not in hosts
        likeness = (piece.card, piece.face, piece.status, piece.owner) if alike else piece.id
        if twin := kept.get(likeness):
            kept[likeness] = replace(twin, count=twin.count + piece.count)
            merged.append(piece.id)
        else:
            under = NO_PIECE if piece is head else head.id
            kept[likeness] = replace(piece, under=under, x=head.x, y=head.y)
    play.put(kept.values())
    play.remove(merged)
    play.emit(Piled(play.by, names, size_of(pieces)))


def _check_unpile(state: State, seat: Seat, unpile: Unpile) -> str | None:
    if refusal := may_handle(state, seat, [unpile.card], FIELDS):
        return refusal
    if not 0 < unpile.count < size_of(pile_of(state, unpile.card)):
        return "pile_too_small"
    if unpile.count > MAX_LOOSE and not unpile.together:
        return "loose_limit"
    return has_room(state, 1 if unpile.together else unpile.count)


@AREA.handles(Unpile, _check_unpile)
def _unpile(play: Play, unpile: Unpile) -> None:
    pile, draft = pile_of(play.state, unpile.card), Draft(play.state)
    head = pile[0]
    if unpile.card != head.id:
        pile.sort(key=lambda piece: piece.id == unpile.card)
    taken: list[Piece] = []
    wanted = unpile.count
    while wanted:
        piece = pile.pop()
        count = min(wanted if unpile.together else 1, piece.count)
        if count < piece.count:
            pile.append(draft.put(replace(piece, count=piece.count - count)))
            status = replace(piece.status, attached_to=NO_PIECE)
            piece = draft.add(replace(piece, count=count, status=status), piece.card)
        taken.append(piece)
        wanted -= count
    slots, first = Slots(play.state.at("battlefield", head.zone.seat)), taken[0].id
    for piece in taken:
        if unpile.together and piece.id != first:
            draft.put(replace(piece, under=first, x=draft[first].x, y=draft[first].y))
        else:
            x, y = slots.take(row_for(None if piece.face_down else piece.card, piece.face))
            draft.put(replace(piece, under=NO_PIECE, x=x, y=y))
    play.commit(draft)
    play.emit(Unpiled(play.by, play.named(it.id for it in taken), unpile.count, unpile.together))


def _check_resize(state: State, seat: Seat, resize: ResizePile) -> str | None:
    if refusal := may_handle(state, seat, [resize.card], FIELDS):
        return refusal
    piece = state.pieces[resize.card]
    if piece.kind != "token":
        return "not_a_token"
    others = size_of(pile_of(state, piece.id)) - piece.count
    return None if 0 < resize.count <= MAX_PILE - others else "pile_limit"


@AREA.handles(ResizePile, _check_resize)
def _resize(play: Play, resize: ResizePile) -> None:
    piece = play.state.pieces[resize.card]
    play.put([replace(piece, count=resize.count)])
    play.emit(PileResized(play.by, play.named([piece.id]), piece.count, resize.count))
