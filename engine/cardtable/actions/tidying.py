"""Actions on a whole zone: untapping, organising, and emptying a graveyard or exile."""

from typing import Literal

from msgspec.structs import replace

from engine.cardtable.actions.attachments import bring_along
from engine.cardtable.core.checks import whose
from engine.cardtable.core.handlers import Area, Command
from engine.cardtable.core.permissions import is_player, may_touch_board
from engine.cardtable.core.placement import SLOT_WIDTH, SLOTS, row_for
from engine.cardtable.core.play import Play, named_moves
from engine.cardtable.core.zones import Destination
from engine.cardtable.model.cards import name_key
from engine.cardtable.model.events import AboutCards, Narration
from engine.cardtable.model.pieces import Piece, PieceId, Place
from engine.cardtable.model.state import State
from engine.rules import Seat


class OnBoard(Command, frozen=True):
    player: Place | None = None
    """Whose battlefield, if not the sender's."""


class UntapAll(OnBoard, tag="untap_all", frozen=True):
    pass


class Organise(OnBoard, tag="organise", frozen=True):
    pass


class TakeRandom(Command, tag="take_random", frozen=True):
    zone: Literal["graveyard", "exile"]
    to: Literal["hand", "battlefield", "exile"]
    player: Place | None = None


class EmptyZone(Command, tag="empty_zone", frozen=True):
    zone: Literal["graveyard", "exile"]
    to: Literal["shuffle", "random_bottom", "exile"]
    player: Place | None = None


class UntappedAll(AboutCards, tag="untapped_all", frozen=True):
    player: Seat


class Organised(Narration, tag="organised", frozen=True):
    seat: Seat
    player: Seat


class TookRandom(AboutCards, tag="took_random", frozen=True):
    player: Seat
    zone: Literal["graveyard", "exile"]
    to: Literal["hand", "battlefield", "exile"]


class ZoneEmptied(AboutCards, tag="zone_emptied", frozen=True):
    player: Seat
    zone: Literal["graveyard", "exile"]
    to: Literal["shuffle", "random_bottom", "exile"]


AREA = Area(
    events=[UntappedAll, Organised, TookRandom, ZoneEmptied],
    refusals={
        "nothing_tapped": "There is nothing to untap.",
        "empty_zone": "There is no card there.",
        "already_exiled": "Those cards are already in exile.",
    },
)


def untappable(state: State, player: Seat) -> list[PieceId]:
    pieces = state.at("battlefield", player)
    return [it.id for it in pieces if it.status.tapped and not it.status.stays_tapped]


def _check_board(state: State, seat: Seat, command: OnBoard) -> str | None:
    player = whose(seat, command.player)
    if refusal := is_player(state, player) or may_touch_board(state, seat, player):
        return refusal
    if isinstance(command, UntapAll):
        return None if untappable(state, player) else "nothing_tapped"
    return None if state.ids("battlefield", player) else "empty_zone"


@AREA.handles(UntapAll, _check_board)
def _untap_all(play: Play, untap: UntapAll) -> None:
    player = play.whom(untap.player)
    keys = untappable(play.state, player)
    play.set_status(keys, tapped=False)
    play.emit(UntappedAll(play.by, play.named(keys), player))


def _alphabetically(piece: Piece) -> tuple[bool, str]:
    """Face-down cards come last, as they lay: their order must not tell their names."""
    return (False, name_key(piece.up.name)) if piece.up else (True, "")


@AREA.handles(Organise, _check_board)
def _organise(play: Play, organise: Organise) -> None:
    player = play.whom(organise.player)
    here = set(play.state.ids("battlefield", player))
    pieces = play.state.at("battlefield", player)
    loose = [it for it in pieces if not it.under and it.status.attached_to not in here]
    rows: dict[int, list[Piece]] = {}
    for piece in sorted(loose, key=_alphabetically):
        rows.setdefault(row_for(piece.card if piece.up else None, piece.face), []).append(piece)
    span = SLOTS[-1] - SLOTS[0]
    play.put(
        replace(piece, x=SLOTS[0] + min(k * SLOT_WIDTH, k * span // max(len(row) - 1, 1)), y=y)
        for y, row in rows.items()
        for k, piece in enumerate(row)
    )
    bring_along(play, loose)
    play.emit(Organised(play.seat, player))


def _held(state: State, seat: Seat, command: TakeRandom | EmptyZone) -> tuple[PieceId, ...]:
    return state.ids(command.zone, whose(seat, command.player))


def _check_zone(state: State, seat: Seat, command: TakeRandom | EmptyZone) -> str | None:
    if refusal := is_player(state, command.player):
        return refusal
    if command.zone == command.to:
        return "already_exiled"
    return None if _held(state, seat, command) else "empty_zone"


@AREA.handles(TakeRandom, _check_zone)
def _take_random(play: Play, take: TakeRandom) -> None:
    player, key = play.whom(take.player), play.chance.choice(_held(play.state, play.seat, take))
    moves = play.move([key], Destination(take.to, player))
    play.emit(TookRandom(play.by, named_moves(moves), player, take.zone, take.to))


@AREA.handles(EmptyZone, _check_zone)
def _empty_zone(play: Play, empty: EmptyZone) -> None:
    to = Destination("exile") if empty.to == "exile" else Destination("library", position=empty.to)
    moves = play.move(_held(play.state, play.seat, empty), to)
    player = play.whom(empty.player)
    play.emit(ZoneEmptied(play.by, named_moves(moves), player, empty.zone, empty.to))
