"""Markers and arrows."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from engine.cardtable.core.checks import OPEN, OnCards
from engine.cardtable.core.handlers import Area, Command
from engine.cardtable.core.permissions import is_player, may_handle, may_touch_board
from engine.cardtable.core.play import Play
from engine.cardtable.model.events import AboutCards, Narration
from engine.cardtable.model.pieces import (
    NO_PIECE,
    Arrow,
    Colour,
    Coordinate,
    Marker,
    PieceId,
    Place,
)
from engine.cardtable.model.state import State
from engine.rules import Seat

MAX_MARKERS = 200
MAX_ARROWS = 200
"""Of each kind."""

Size: TypeAlias = Annotated[int, Meta(ge=0, le=2)]
ArrowKind: TypeAlias = Literal["attack", "target"]


class PlaceMarker(Command, tag="place_marker", frozen=True):
    x: Coordinate
    y: Coordinate
    colour: Colour = 0
    size: Size = 1
    player: Place | None = None
    """On whose battlefield, if not the sender's."""


class MoveMarker(Command, tag="move_marker", frozen=True):
    marker: PieceId
    x: Coordinate
    y: Coordinate
    colour: Colour | None = None
    size: Size | None = None
    player: Place | None = None
    """To whose battlefield, if not the one that it lies on."""


class RemoveMarker(Command, tag="remove_marker", frozen=True):
    marker: PieceId


class DrawArrows(OnCards, tag="draw_arrows", frozen=True):
    """From each card, to one card or to one player."""

    kind: ArrowKind = "target"
    card: PieceId | None = None
    player: Place | None = None


class ClearArrows(Command, tag="clear_arrows", frozen=True):
    """The sender's own, unless `everyone` is set. Each other field narrows the choice."""

    kind: ArrowKind | None = None
    card: PieceId | None = None
    everyone: bool = False


class MarkerChanged(Narration, tag="marker_changed", frozen=True):
    seat: Seat
    how: Literal["placed", "moved", "removed"]
    board: Seat


class ArrowsDrawn(AboutCards, tag="arrows_drawn", frozen=True):
    kind: ArrowKind
    player: Seat | None
    """With None, the arrows point at the first of the cards."""


class ArrowsCleared(Narration, tag="arrows_cleared", frozen=True):
    seat: Seat
    count: int


AREA = Area(
    events=[MarkerChanged, ArrowsDrawn, ArrowsCleared],
    refusals={
        "marker_limit": "The table holds 200 markers.",
        "no_such_marker": "That marker is no longer there.",
        "arrow_limit": "The table holds 200 arrows of each kind.",
        "arrow_target": "An arrow points at one other card or at one player.",
        "no_arrows": "There are no such arrows.",
    },
)


def arrows(state: State) -> list[Arrow]:
    return [mark for mark in state.marks.values() if isinstance(mark, Arrow)]


def markers(state: State) -> list[Marker]:
    return [mark for mark in state.marks.values() if isinstance(mark, Marker)]


def attackers_of(state: State, player: Seat) -> int:
    """How many cards attack a player or their permanents, counting each token of a pile."""
    pieces = state.pieces
    sources = {
        arrow.source
        for arrow in arrows(state)
        if arrow.kind == "attack"
        and (pieces[arrow.piece].controller if arrow.piece else arrow.player) == player
    }
    return sum(pieces[key].count for key in sources)


def _check_place(state: State, seat: Seat, place: PlaceMarker) -> str | None:
    return "marker_limit" if len(markers(state)) >= MAX_MARKERS else is_player(state, place.player)


@AREA.handles(PlaceMarker, _check_place)
def _place(play: Play, place: PlaceMarker) -> None:
    board, key = play.whom(place.player), play.state.next_id
    play.set_marks([Marker(key, play.seat, board, place.x, place.y, place.colour, place.size)])
    play.emit(MarkerChanged(play.seat, "placed", board))


def _check_marker(state: State, seat: Seat, command: MoveMarker | RemoveMarker) -> str | None:
    if not isinstance(marker := state.marks.get(command.marker), Marker):
        return "no_such_marker"
    return None if marker.author == seat else may_touch_board(state, seat, marker.board)


def _marker(play: Play, key: int) -> Marker:
    marker = play.state.marks[key]
    assert isinstance(marker, Marker)
    return marker


def _check_move(state: State, seat: Seat, move: MoveMarker) -> str | None:
    return _check_marker(state, seat, move) or is_player(state, move.player)


@AREA.handles(MoveMarker, _check_move)
def _move(play: Play, move: MoveMarker) -> None:
    marker = _marker(play, move.marker)
    colour = marker.colour if move.colour is None else move.colour
    size = marker.size if move.size is None else move.size
    board = marker.board if move.player is None else move.player
    play.set_marks([replace(marker, board=board, x=move.x, y=move.y, colour=colour, size=size)])
    play.emit(MarkerChanged(play.seat, "moved", board))


@AREA.handles(RemoveMarker, _check_marker)
def _remove(play: Play, remove: RemoveMarker) -> None:
    marker = _marker(play, remove.marker)
    play.set_marks(gone=[marker.id])
    play.emit(MarkerChanged(play.seat, "removed", marker.board))


def _new_sources(state: State, draw: DrawArrows) -> list[PieceId]:
    aim = draw.kind, draw.card or NO_PIECE, draw.player
    drawn = {it.source for it in arrows(state) if (it.kind, it.piece, it.player) == aim}
    return [key for key in draw.cards if key not in drawn]


def _check_draw(state: State, seat: Seat, draw: DrawArrows) -> str | None:
    if refusal := may_handle(state, seat, draw.cards, OPEN) or is_player(state, draw.player):
        return refusal
    if (draw.card is None) == (draw.player is None) or draw.card in draw.cards:
        return "arrow_target"
    if draw.card is not None:
        if draw.card not in state.pieces:
            return "no_such_card"
        if state.pieces[draw.card].zone.kind not in OPEN:
            return "wrong_zone"
    drawn = sum(arrow.kind == draw.kind for arrow in arrows(state))
    return "arrow_limit" if drawn + len(_new_sources(state, draw)) > MAX_ARROWS else None


@AREA.handles(DrawArrows, _check_draw)
def _draw(play: Play, draw: DrawArrows) -> None:
    sources = enumerate(_new_sources(play.state, draw), play.state.next_id)
    aim = draw.card or NO_PIECE
    play.set_marks([Arrow(key, play.seat, draw.kind, it, aim, draw.player) for key, it in sources])
    names = play.named((aim, *draw.cards) if aim else draw.cards)
    play.emit(ArrowsDrawn(play.by, names, draw.kind, draw.player))


def _cleared(state: State, seat: Seat, clear: ClearArrows) -> list[int]:
    return [
        arrow.id
        for arrow in arrows(state)
        if (clear.everyone or arrow.author == seat)
        and clear.kind in (None, arrow.kind)
        and clear.card in (None, arrow.source, arrow.piece)
    ]


@AREA.handles(
    ClearArrows, lambda state, seat, it: None if _cleared(state, seat, it) else "no_arrows"
)
def _clear(play: Play, clear: ClearArrows) -> None:
    gone = _cleared(play.state, play.seat, clear)
    play.set_marks(gone=gone)
    play.emit(ArrowsCleared(play.seat, len(gone)))
