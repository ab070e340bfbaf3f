"""Where each card lies on a board: on its battlefield, in its fan and on its piles."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from engine.cardtable.model.pieces import DECKS, Piece, PieceId, Zone
from engine.cardtable.model.state import State
from engine.rules import Seat
from game.screens.cardtable.board.plan import LABEL, Board, card_size
from game.screens.cardtable.faces import RATIO
from game.stage.geometry import Rect

FAN_DEGREES = 8
MOST_IN_THUMBNAIL_HAND = 20
PEEK = 0.13
"""How much of its height a card shows from behind its host."""
MOST_PEEKING = 5
PILE_STEP = 0.03


class Spot(NamedTuple):
    piece: Piece
    rect: Rect
    """The card as if upright. It is drawn turned by `angle` about its centre."""
    angle: float = 0
    board: Seat | None = None
    """Whose board it is drawn on. The stack and the plane are on nobody's."""
    tucked: bool = False
    """Whether it shows from behind a permanent that it is attached to, piled or exiled under."""

    @property
    def id(self) -> PieceId:
        return self.piece.id

    @property
    def zone(self) -> Zone:
        return self.piece.zone

    @property
    def bounds(self) -> Rect:
        """What it covers, tapped or not."""
        return self.rect.centred(self.rect.h, self.rect.w) if self.angle == 90 else self.rect


class Holdings(NamedTuple):
    """The pieces that one board shows. They are frozen, so two of these compare quickly."""

    field: tuple[Piece, ...]
    hand: tuple[Piece, ...]
    piles: tuple[tuple[Piece, ...], ...]
    """For each of `Board.zones`, its top cards, with the uppermost last."""


def host_of(piece: Piece) -> PieceId:
    return piece.status.attached_to or piece.under


def fields(view: State) -> dict[Seat, list[Piece]]:
    """What is drawn on each battlefield: a card that belongs with a permanent goes with it."""
    drawn: dict[Seat, list[Piece]] = {seat: [] for seat in range(len(view.players))}
    grouped = [piece for piece in view.everywhere("exile") if piece.under]
    for piece in (*view.everywhere("battlefield"), *grouped):
        rests = piece.under or piece.status.attached_to
        zone = _root(piece, view.pieces).zone if rests else piece.zone
        if zone.kind == "battlefield" and zone.seat is not None:
            drawn[zone.seat].append(piece)
    return drawn


def holdings(view: State, board: Board, field: Sequence[Piece]) -> Holdings:
    seat, pieces = board.seat, view.pieces
    if not board.shows_piles:
        return Holdings(tuple(field) if board.field.w else (), (), ())
    grouped = (piece for piece in view.at("exile", seat) if piece.under)
    on_field = {it.id for it in grouped if _root(it, pieces).zone.kind == "battlefield"}
    piles = []
    for kind in board.zones:
        keys = view.ids(kind, seat)
        keys = keys[:1] if kind in DECKS else tuple(key for key in keys if key not in on_field)
        piles.append(
            tuple(pieces[key] for key in keys[-3 if kind in ("command", "schemes") else -2 :])
        )
    hand = view.at("hand", seat)
    return Holdings(
        tuple(field), tuple(hand if board.is_full else hand[:MOST_IN_THUMBNAIL_HAND]), tuple(piles)
    )


def lay_out(board: Board, held: Holdings, before: Sequence[Spot] = ()) -> tuple[Spot, ...]:
    """From back to front. `before` is how the same board was laid out, most of which holds."""
    kept = {spot.piece.id: spot for spot in before}
    return (
        *_battlefield(board, held.field, kept),
        *_piles(board, held.piles),
        *_fan(board, held.hand),
    )


def lay_out_stack(room: Rect, pieces: Sequence[Piece]) -> tuple[Spot, ...]:
    """A cascade in which every title can be read. The card to resolve next is whole, and last."""
    w, h = card_size(min(room.w / RATIO, room.h))
    step = min(h * 0.26, (room.h - h) / max(len(pieces) - 1, 1))
    return tuple(
        Spot(piece, Rect(round(room.cx - w / 2), round(room.y + depth * step), w, h))
        for depth, piece in enumerate(pieces)
    )


def _root(piece: Piece, pieces: Mapping[PieceId, Piece]) -> Piece:
    seen = set()
    while (host := pieces.get(host_of(piece))) and piece.id not in seen:
        seen.add(piece.id)
        piece = host
    return piece


def _battlefield(
    board: Board, pieces: Sequence[Piece], kept: Mapping[PieceId, Spot]
) -> Iterator[Spot]:
    (w, h), by_id, cell = board.card, {piece.id: piece for piece in pieces}, board.rect
    behind: dict[PieceId, list[Piece]] = {}
    for piece in pieces:
        if host_of(piece) in by_id:
            behind.setdefault(host_of(piece), []).append(piece)

    def place(piece: Piece, x: float, y: float, tucked: bool) -> Iterator[Spot]:
        depths, followers = [0, 0], []
        for other in behind.get(piece.id, ()):
            is_exiled = other.zone.kind == "exile"
            depths[is_exiled] += 1
            step = h * min(depths[is_exiled], MOST_PEEKING)
            if is_exiled:
                followers.append((other, x - step * PEEK, y + step * PILE_STEP))
            elif other.under:
                followers.append((other, x + step * PILE_STEP, y + step * PILE_STEP))
            else:
                followers.append((other, x + step * PEEK, y - step * PEEK))
        for other, at_x, at_y in reversed(followers):
            yield from place(other, at_x, at_y, True)
        left = min(max(x - w / 2, cell.x), cell.right - w)
        rect = Rect(round(left), round(max(y - h / 2, board.field.y - 4)), w, h)
        yield Spot(piece, rect, 90 if piece.status.tapped else 0, board.seat, tucked)

    for piece in pieces:
        if (
            piece.id not in behind
            and (spot := kept.get(piece.id))
            and spot.piece is piece
            and not host_of(piece)
        ):
            yield spot
        elif host_of(piece) not in by_id:
            yield from place(piece, *board.centre_of(piece.x, piece.y), False)


def _piles(board: Board, piles: Sequence[Sequence[Piece]]) -> Iterator[Spot]:
    for (kind, rect), pile in zip(board.zones.items(), piles, strict=False):
        spread = kind in ("command", "schemes") and len(pile) > 1
        w, h = card_size(rect.h * 0.8) if spread else rect[2:]
        for depth, piece in enumerate(pile):
            along = depth / (len(pile) - 1) if spread else 0
            x, y = rect.x + along * (rect.w - w), rect.y + along * (rect.h - h)
            yield Spot(piece, Rect(round(x), round(y), w, h), 0, board.seat)


def _fan(board: Board, hand: Sequence[Piece]) -> Iterator[Spot]:
    room = board.hand if board.is_full else board.hand.cut_bottom(LABEL)[1]
    w, h = card_size(min(room.h * (0.98 if board.is_full else 0.92), room.w * 0.6 / RATIO))
    half = (len(hand) - 1) / 2
    step = min(w * (0.96 if board.is_full else 0.5), (room.w - w - h * 0.14) / max(2 * half, 1))
    degrees = min(FAN_DEGREES, 2 * half)
    for index, piece in enumerate(hand):
        out = (index - half) / half if half else 0
        x = room.cx + (index - half) * step
        y = room.cy + (out * out - 0.6) * h * degrees / 110
        yield Spot(piece, Rect(round(x - w / 2), round(y - h / 2), w, h), out * degrees, board.seat)
