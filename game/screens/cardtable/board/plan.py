"""One board in its cell: the more room there is, the more it shows."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import Literal, NamedTuple, TypeAlias

from engine.cardtable.model.pieces import Piece, ZoneKind
from engine.cardtable.model.state import State
from engine.rules import Seat
from game.screens.cardtable.board.layouts import RAIL_WIDTH
from game.screens.cardtable.board.window import WHOLE, Window, closest, tallest_in
from game.screens.cardtable.faces import RATIO
from game.stage.geometry import Point, Rect

Detail: TypeAlias = Literal["numbers", "field", "counts", "zones", "full"]

FIELD_FROM_HEIGHT, COUNTS_FROM_WIDTH, ZONES_FROM_WIDTH = 64, 120, 400
FULL_FROM = (420, 340)
BANNER_FROM_WIDTH = 800
"""A thumbnail this wide has its name and life at the side, and its battlefield at full height."""
STRIP_SHARE, STRIP_HEIGHTS = 0.27, (90, 220)
CARD_SHARE, TALLEST_CARD = 0.3, 240
WORDED_PITCH = 90
"""The width that a pile's label needs."""
HEADER, LABEL = 34, 20
STRIP_ZONES: tuple[ZoneKind, ...] = ("command", "sideboard", "library", "graveyard", "exile")
NOWHERE = Rect(0, 0, 0, 0)


class Board(NamedTuple):
    """What a board has no room for is `NOWHERE`."""

    seat: Seat
    rect: Rect
    detail: Detail
    life: Rect
    """The life panel of a full board, or the header of a thumbnail."""
    field: Rect = NOWHERE
    card: tuple[float, float] = (0, 0)
    """The size of a card on the battlefield."""
    hand: Rect = NOWHERE
    zones: Mapping[ZoneKind, Rect] = MappingProxyType({})
    """The place of each pile, or of its count."""
    strip: Rect = NOWHERE
    rail: Rect = NOWHERE
    window: Window = WHOLE

    @property
    def is_full(self) -> bool:
        return self.detail == "full"

    @property
    def shows_piles(self) -> bool:
        return self.detail in ("zones", "full")

    def from_field(self, x: float, y: float) -> Point:
        room, (across, down) = self._room, self.window.shares(x, y)
        return room.x + across * room.w, room.y + down * room.h

    def to_field(self, x: float, y: float) -> tuple[int, int]:
        room = self._room
        return self.window.coordinates((x - room.x) / room.w, (y - room.y) / room.h)

    @property
    def _room(self) -> Rect:
        return self.field if self.field.w else self.rect

    def centre_of(self, x: float, y: float) -> Point:
        """Where a card at battlefield coordinates lies: never over the edge, or across a fold."""
        room, (w, h), (x, y) = self.field, self.card, self.from_field(x, y)
        if self.window.fold:
            room = (room.cut_top if y < room.cy else room.cut_bottom)(room.h / 2)[0]
        return (
            min(max(x, room.x + w / 2), room.right - w / 2),
            min(max(y, room.y + h / 2), room.bottom - h / 2),
        )


def card_size(height: float) -> tuple[float, float]:
    """Whole and even, so that cards of one height share their art and are drawn sharp."""
    return max(2, 2 * round(height * RATIO / 2)), max(2, 2 * round(height / 2))


def shown_zones(view: State, seat: Seat) -> tuple[ZoneKind, ...]:
    """The format's zones. Those that few games use appear once they hold a card."""
    if view.players[seat].phantom:
        return ()
    usual = {"library", "graveyard", "exile"} | (
        {"command"} if view.players[seat].commanders else set()
    )
    listed = [kind for kind in STRIP_ZONES if kind in view.content.format.zones]
    kinds = tuple(kind for kind in listed if kind in usual or view.ids(kind, seat))
    return ("scheme_deck", "schemes", *kinds) if view.table.archenemy == seat else kinds


@lru_cache(maxsize=64)
def plan_board(
    seat: Seat,
    cell: Rect,
    kinds: tuple[ZoneKind, ...],
    *,
    size: float = 1.0,
    has_rail: bool = False,
) -> Board:
    """`size` is the player's setting for cards on a full board."""
    if cell.w >= FULL_FROM[0] and cell.h >= FULL_FROM[1]:
        return _full(seat, cell, kinds, size, has_rail)
    rail = NOWHERE
    if has_rail:
        rail, cell = cell.cut_left(min(RAIL_WIDTH, cell.w * 0.3), 4)
    few = [kind for kind in kinds if kind not in ("sideboard", "scheme_deck")]
    return _thumbnail(seat, cell, few)._replace(rail=rail)


def watched(board: Board, pieces: Sequence[Piece], size: float, *, is_viewed: bool) -> Board:
    """Any board but the large one closes in on its cards. One that is played on never folds."""
    field = board.field
    if not field.w:
        return board
    window, height = closest(field, pieces, TALLEST_CARD, may_fold=not (is_viewed or board.is_full))
    card = card_size(min(height * (size if board.is_full else 1), field.h))
    return board._replace(window=window, card=card)


def _field_card(field: Rect) -> float:
    return min(field.h * CARD_SHARE, tallest_in(field), TALLEST_CARD)


def _full(seat: Seat, cell: Rect, kinds: Sequence[ZoneKind], size: float, has_rail: bool) -> Board:
    low, high = STRIP_HEIGHTS
    strip, field = cell.cut_bottom(
        round(min(max(min(cell.h, max(cell.w * 0.48, 470)) * STRIP_SHARE, low), high))
    )
    rail = NOWHERE
    if has_rail:
        rail, field = field.cut_left(min(RAIL_WIDTH * max(1, strip.h / 160), cell.w * 0.16))
    field = field.inset(8, 4).moved(dy=2)
    life, rest = strip.inset(10).cut_left(min(max(cell.w * 0.14, 124), 200), 10)
    pitch = max((rest.h - LABEL) * RATIO + 14, WORDED_PITCH * (rest.w > 900))
    pitch = min(pitch, rest.w * 0.45 / max(len(kinds), 1))
    row, hand = rest.cut_right(pitch * len(kinds), 8)
    card = card_size(min(_field_card(field) * size, field.h))
    return Board(seat, cell, "full", life, field, card, hand, _piles(row, kinds), strip, rail)


def _thumbnail(seat: Seat, cell: Rect, kinds: Sequence[ZoneKind]) -> Board:
    if cell.h < FIELD_FROM_HEIGHT:
        return Board(seat, cell, "numbers", cell)
    if cell.w >= BANNER_FROM_WIDTH and cell.h >= 120:
        header, body = cell.cut_left(180)
        body = body.inset(6)
    else:
        header, body = cell.cut_top(HEADER)
        body = body.inset(6, 2).moved(dy=-2)
    detail: Detail = "field"
    hand = NOWHERE
    zones: dict[ZoneKind, Rect] = {}
    if kinds and cell.w >= ZONES_FROM_WIDTH and body.h >= 100:
        detail = "zones"
        if body.w > 2 * body.h:
            pitch = min(body.h * 0.26, body.w * 0.08, 64)
            block, body = body.cut_right(pitch * max(len(kinds), 4), 6)
            block = block.cut_bottom(min(block.h, pitch * 4))[0]
            hand, row = block.split_y(1, 1.1, gap=2)
        else:
            block, body = body.cut_bottom(60, 2)
            row, hand = block.cut_right(40 * len(kinds), 8)
        zones = _piles(row, kinds)
    elif kinds and cell.w >= COUNTS_FROM_WIDTH and body.h >= 48:
        detail = "counts"
        row, body = body.cut_bottom(LABEL)
        counted = [kind for kind in kinds if kind in ("library", "graveyard", "exile")]
        counted = counted[: int(row.w / 38) - 1]
        hand, *cells = row.cut_left(min(row.w, 60 * (len(counted) + 1)))[0].columns(
            len(counted) + 1
        )
        zones = dict(zip(counted, cells, strict=True))
    return Board(seat, cell, detail, header, body, card_size(_field_card(body)), hand, zones)


def _piles(row: Rect, kinds: Sequence[ZoneKind]) -> dict[ZoneKind, Rect]:
    """Each pile's place, with room for its label below."""
    cells = row.cut_bottom(LABEL)[1].columns(len(kinds))
    return {
        kind: cell.centred(*card_size(min(cell.h, cell.w * 0.86 / RATIO)))
        for kind, cell in zip(kinds, cells, strict=True)
    }
