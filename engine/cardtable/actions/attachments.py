"""Cards that belong with another: attachments, exile groups, and what a drag carries."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from engine.cardtable.actions.moving import MOVABLE, tell_moves
from engine.cardtable.actions.piles import host_of, upwards
from engine.cardtable.core.checks import FIELDS, OnCards, chosen
from engine.cardtable.core.handlers import Area, Command
from engine.cardtable.core.permissions import may_handle
from engine.cardtable.core.play import Play
from engine.cardtable.core.zones import Destination
from engine.cardtable.model.events import AboutCards
from engine.cardtable.model.pieces import FIELD, NO_PIECE, Piece, PieceId
from engine.cardtable.model.state import State
from engine.rules import Seat

STEP = 200
"""How far each attachment shows from behind its host."""


class Attach(OnCards, tag="attach", frozen=True):
    """The host may be anyone's, even on a protected battlefield: nothing is done to it."""

    to: PieceId


class Detach(OnCards, tag="detach", frozen=True):
    pass


class ExileUnder(OnCards, tag="exile_under", frozen=True):
    """Group cards under a permanent or an exiled card, exiling those that are elsewhere."""

    to: PieceId


class Ungroup(OnCards, tag="ungroup", frozen=True):
    pass


class Attached(AboutCards, tag="attached", frozen=True):
    """The host is the first of the cards."""


class Detached(AboutCards, tag="detached", frozen=True):
    pass


class Grouped(AboutCards, tag="grouped", frozen=True):
    """The host is the first of the cards."""


class Ungrouped(AboutCards, tag="ungrouped", frozen=True):
    pass


AREA = Area(
    events=[Attached, Detached, Grouped, Ungrouped],
    refusals={
        "circular": "A card cannot be put on itself, or on a card that is on it.",
        "not_attached": "That card is not on another.",
    },
)


def attached_to(state: State, host: PieceId) -> list[Piece]:
    """A permanent's attachments, from every battlefield."""
    return [it for it in state.everywhere("battlefield") if it.status.attached_to == host]


def exiled_under(state: State, host: PieceId) -> list[Piece]:
    return [it for it in state.everywhere("exile") if it.under == host]


def carried(state: State, keys: Sequence[PieceId]) -> dict[PieceId, PieceId]:
    """What else a drag of these permanents takes across their battlefield, each with its leader."""
    leaders = {key: key for key in keys}
    for zone in dict.fromkeys(state.pieces[key].zone for key in keys):
        resting = [it for it in map(state.pieces.__getitem__, state.zones[zone.key]) if host_of(it)]
        while found := [it for it in resting if host_of(it) in leaders and it.id not in leaders]:
            leaders |= {it.id: leaders[host_of(it)] for it in found}
    return {key: leader for key, leader in leaders.items() if key != leader}


def _check_host(state: State, command: Attach | ExileUnder, *kinds: str) -> str | None:
    if command.to not in state.pieces:
        return "no_such_card"
    if state.pieces[command.to].zone.kind not in kinds:
        return "wrong_zone"
    return None if set(command.cards).isdisjoint(upwards(state, command.to)) else "circular"


def _clamped(coordinate: int) -> int:
    return min(max(coordinate, 0), FIELD)


def _behind(host: Piece, piece: Piece, depth: int) -> Piece:
    return replace(piece, x=_clamped(host.x + depth * STEP // 2), y=_clamped(host.y - depth * STEP))


def _check_attach(state: State, seat: Seat, attach: Attach) -> str | None:
    return may_handle(state, seat, attach.cards, FIELDS) or _check_host(state, attach, *FIELDS)


@AREA.handles(Attach, _check_attach)
def _attach(play: Play, attach: Attach) -> None:
    state, host = play.state, play.state.pieces[attach.to]
    already = sum(it.id not in attach.cards for it in attached_to(state, host.id))
    before, after = chosen(state, attach), []
    for depth, piece in enumerate(before, already + 1):
        piece = replace(piece, under=NO_PIECE, status=replace(piece.status, attached_to=host.id))
        after.append(_behind(host, piece, depth) if piece.zone == host.zone else piece)
    play.put(after)
    bring_along(play, before)
    play.emit(Attached(play.by, play.named((host.id, *attach.cards))))


def _check_detach(state: State, seat: Seat, detach: Detach) -> str | None:
    if refusal := may_handle(state, seat, detach.cards, FIELDS):
        return refusal
    return None if any(it.status.attached_to for it in chosen(state, detach)) else "not_attached"


@AREA.handles(Detach, _check_detach)
def _detach(play: Play, detach: Detach) -> None:
    keys = [it.id for it in chosen(play.state, detach) if it.status.attached_to]
    play.set_status(keys, attached_to=NO_PIECE)
    play.emit(Detached(play.by, play.named(keys)))


def _check_under(state: State, seat: Seat, group: ExileUnder) -> str | None:
    refusal = may_handle(state, seat, group.cards, MOVABLE)
    return refusal or _check_host(state, group, "battlefield", "exile")


@AREA.handles(ExileUnder, _check_under)
def _exile_under(play: Play, group: ExileUnder) -> None:
    if outside := [it.id for it in chosen(play.state, group) if it.zone.kind != "exile"]:
        tell_moves(play, play.move(outside, Destination("exile")), "exile")
    pieces = play.state.pieces
    if keys := [key for key in group.cards if key in pieces]:
        play.put(replace(pieces[key], under=group.to) for key in keys)
        play.emit(Grouped(play.by, play.named((group.to, *keys))))


def _check_ungroup(state: State, seat: Seat, ungroup: Ungroup) -> str | None:
    if refusal := may_handle(state, seat, ungroup.cards, ("exile",)):
        return refusal
    return None if any(it.under for it in chosen(state, ungroup)) else "not_attached"


@AREA.handles(Ungroup, _check_ungroup)
def _ungroup(play: Play, ungroup: Ungroup) -> None:
    grouped = [replace(it, under=NO_PIECE) for it in chosen(play.state, ungroup) if it.under]
    play.put(grouped)
    play.emit(Ungrouped(play.by, play.named(it.id for it in grouped)))


def bring_along(play: Play, before: Sequence[Piece]) -> None:
    """Shift what these permanents carry by as much as they have moved on their battlefield."""
    pieces, was = play.state.pieces, {piece.id: piece for piece in before}
    play.put(
        replace(
            pieces[key],
            x=_clamped(pieces[key].x + pieces[leader].x - was[leader].x),
            y=_clamped(pieces[key].y + pieces[leader].y - was[leader].y),
        )
        for key, leader in carried(play.state, list(was)).items()
    )


@AREA.settles
def _follow(play: Play, command: Command) -> None:
    """Piles and attachments follow a dragged card, and a card moved off either leaves it."""
    pieces = play.state.pieces
    stayed = [
        (moved.before, now)
        for moved in play.moves
        if (now := pieces.get(moved.before.id))
        and moved.before.zone.kind == now.zone.kind == "battlefield"
    ]
    if not stayed:
        return
    moved_too = {now.id for _, now in stayed}
    play.put(replace(it, under=NO_PIECE) for _, it in stayed if it.under not in moved_too)
    pulled_off = [
        now.id
        for was, now in stayed
        if now.status.attached_to not in (NO_PIECE, *moved_too)
        and was.zone == now.zone
        and (was.x, was.y) != (now.x, now.y)
    ]
    if pulled_off:
        play.set_status(pulled_off, attached_to=NO_PIECE)
        play.emit(Detached(play.by, play.named(pulled_off)))
    bring_along(play, [before for before, now in stayed if before.zone == now.zone])
    if crossed := [now.id for before, now in stayed if before.zone != now.zone]:
        _fan_out(play, crossed)


def _fan_out(play: Play, hosts: Sequence[PieceId]) -> None:
    """Lay out what has come along to another battlefield."""
    pieces, depths = play.state.pieces, Counter[PieceId]()
    laid = {key: pieces[key] for key in hosts}
    for key in carried(play.state, hosts):
        piece, host = pieces[key], laid[host_of(pieces[key])]
        depths[host.id] += not piece.under
        laid[key] = _behind(host, piece, 0 if piece.under else depths[host.id])
    play.put(laid.values())
