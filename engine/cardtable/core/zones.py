"""Zone changes: what they clear, and how a hidden card is kept from being followed."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from engine.cardtable.core.draft import Draft
from engine.cardtable.core.placement import Slots, row_for
from engine.cardtable.model.pieces import (
    DECKS,
    FRESH,
    HIDDEN,
    NO_PIECE,
    PRIVATE,
    Piece,
    PieceId,
    Zone,
    ZoneKind,
)
from engine.cardtable.model.state import State
from engine.chance import Chance
from engine.rules import Seat

Position: TypeAlias = Literal["top", "bottom", "random", "shuffle", "random_bottom"] | int
"""A number counts from 0: the top of a deck, or the first card of any other zone."""
Point: TypeAlias = tuple[int, int]
LIVES_IN = {"token": ("battlefield", "stack"), "ability": ("stack",)}


class Destination(Struct, frozen=True):
    kind: ZoneKind
    controller: Seat | None = None
    """Whose battlefield, spell or face-down card it becomes. With None, its owner's."""
    position: Position = "top"
    points: Sequence[Point] = ()
    """A place on the battlefield for each card. Those without one are placed automatically."""
    face_down: bool = False
    blind: bool = False
    face: int = 0
    tapped: bool = False
    openly: bool = False
    """Everyone knows from which places the cards were taken, as when they are drawn."""


class Moved(Struct, frozen=True):
    before: Piece
    after: Piece | None
    """None for a token or an ability that vanished."""
    lost: bool = False
    """Whether even the mover may not know where it now lies."""


def move(draft: Draft, keys: Sequence[PieceId], to: Destination, chance: Chance) -> list[Moved]:
    """Draft a move of these pieces, in this order, and say what became of each."""
    before = [draft[key] for key in keys]
    arrivals: dict[Zone, list[PieceId]] = defaultdict(list)
    slots: dict[Zone, Slots] = {}
    for index, piece in enumerate(before):
        if to.kind not in LIVES_IN.get(piece.kind, (to.kind,)):
            draft.drop(piece.id)
            continue
        moved = _arriving(draft.state, piece, to)
        if to.kind == "battlefield":
            point = to.points[index] if index < len(to.points) else None
            moved = _on_battlefield(draft, piece, moved, point, slots)
        draft.order(piece.zone).remove(piece.id)
        arrivals[moved.zone].append(draft.put(moved).id)
    for zone, arrived in arrivals.items():
        _insert(draft, zone, arrived, to.position, chance)
    _carry_attachments(draft, before)
    _release(draft, before)
    new_ids = _conceal(draft, before, arrivals, to)
    scattered = to.position in ("random", "shuffle", "random_bottom")
    lost = to.kind in DECKS and (scattered or len(keys) > 1)
    return [Moved(it, draft.changed.get(new_ids.get(it.id, it.id)), lost) for it in before]


def shuffle(draft: Draft, zone: Zone, chance: Chance, part: slice = slice(None)) -> None:
    order = draft.order(zone)
    order[part] = mixed = chance.shuffled(order[part])
    draft.forget(mixed)
    draft.renumber(zone, mixed)


def remove(draft: Draft, keys: Sequence[PieceId]) -> None:
    """Take pieces off the table altogether."""
    before = [draft[key] for key in keys]
    for key in keys:
        draft.drop(key)
    _release(draft, before)


def _arriving(state: State, piece: Piece, to: Destination) -> Piece:
    hidden, owner = to.kind in HIDDEN, piece.owner
    if state.content.format.shared_deck and hidden:
        # Nobody owns a card of a shared deck for longer than they hold it.
        owner = state.zone(to.kind, owner if to.controller is None else to.controller).seat or 0
    held = to.kind in ("battlefield", "stack") or (to.face_down and not hidden)
    controller = to.controller if held and to.controller is not None else owner
    zone = state.zone(to.kind, controller if to.kind == "battlefield" else owner)
    if piece.zone.kind == to.kind == "battlefield":
        return replace(piece, zone=zone, controller=controller)
    if piece.zone == zone and to.kind in PRIVATE:
        return piece
    face_down = (to.face_down or to.blind) and not hidden
    status = FRESH if hidden or piece.zone.kind == "battlefield" else piece.status
    if to.tapped and to.kind == "battlefield":
        status = replace(status, tapped=True)
    return Piece(
        piece.id,
        owner,
        zone,
        controller,
        # Scrying is no zone change, so whoever looked still knows the card.
        shown=piece.shown if piece.zone == zone and hidden else 0,
        arrived=0 if hidden else state.turn.round,
        status=status,
        face_down=face_down,
        blind=to.blind and face_down,
        face=0 if hidden or face_down else to.face,
        kind=piece.kind,
        count=piece.count,
        card=piece.card,
    )


def _on_battlefield(
    draft: Draft, was: Piece, piece: Piece, point: Point | None, slots: dict[Zone, Slots]
) -> Piece:
    if point is None:
        if was.zone == piece.zone:
            return piece
        if piece.zone not in slots:
            slots[piece.zone] = Slots(draft[key] for key in draft.order(piece.zone))
        point = slots[piece.zone].take(row_for(None if piece.face_down else piece.card, piece.face))
    return replace(piece, x=point[0], y=point[1])


def _insert(
    draft: Draft, zone: Zone, keys: list[PieceId], position: Position, chance: Chance
) -> None:
    order = draft.order(zone)
    top, bottom = (0, len(order)) if zone.kind in DECKS else (len(order), 0)
    match position:
        case "random":
            for key in keys:
                order.insert(chance.below(len(order) + 1), key)
        case "shuffle":
            order[:] = chance.shuffled(order + keys)
        case "random_bottom":
            order[bottom:bottom] = chance.shuffled(keys)
        case "top":
            order[top:top] = keys
        case "bottom":
            order[bottom:bottom] = keys
        case _:
            order[position:position] = keys


def _carry_attachments(draft: Draft, before: Sequence[Piece]) -> None:
    """A permanent that changes control takes along what its last controller had attached to it."""
    hosts = [it for it in before if it.zone.kind == "battlefield" and it.id in draft.changed]
    while hosts:
        was = hosts.pop()
        host = draft[was.id]
        if host.zone.kind != "battlefield" or host.zone == was.zone:
            continue
        for piece in [draft[key] for key in draft.order(was.zone)]:
            if host.id in (piece.status.attached_to, piece.under):
                draft.order(was.zone).remove(piece.id)
                draft.order(host.zone).append(piece.id)
                draft.put(
                    replace(piece, zone=host.zone, controller=host.controller, x=host.x, y=host.y)
                )
                hosts.append(piece)


def departed(draft: Draft, before: Sequence[Piece]) -> set[PieceId]:
    """Those that have left a public zone. A change of control is no departure."""
    return {
        piece.id
        for piece in before
        if piece.zone.kind not in HIDDEN
        and not (
            (now := draft.changed.get(piece.id))
            and now.zone.kind == piece.zone.kind == "battlefield"
        )
    }


def _release(draft: Draft, before: Sequence[Piece]) -> None:
    """Let go of whatever was attached to the departed, or lay under them.

    A pile that loses its head stays a pile, under the next card.
    """
    if not (left := departed(draft, before)):
        return
    state = draft.state
    heirs: dict[PieceId, PieceId] = {}
    for held in state.everywhere("battlefield") + state.everywhere("exile"):
        if (held.under in left or held.status.attached_to in left) and held.id not in left:
            piece = draft[held.id]
            if piece.under in left:
                is_piled = piece.zone.kind == "battlefield"
                heir = heirs.setdefault(piece.under, piece.id) if is_piled else piece.id
                piece = replace(piece, under=NO_PIECE if heir == piece.id else heir)
            if piece.status.attached_to in left:
                piece = replace(piece, status=replace(piece.status, attached_to=NO_PIECE))
            draft.put(piece)


def _conceal(
    draft: Draft, before: Sequence[Piece], arrivals: dict[Zone, list[PieceId]], to: Destination
) -> dict[PieceId, PieceId]:
    """Renumber each card whose id would tell where it went, with all that it might have been."""
    crowds: dict[Zone, set[PieceId]] = defaultdict(set)
    if to.kind in HIDDEN or to.face_down or to.blind:
        for piece in before:
            if piece.zone.kind in HIDDEN and not to.openly:
                crowds[draft[piece.id].zone].add(piece.id)
        for zone in dict.fromkeys(piece.zone for piece in before if not to.openly):
            if zone.kind in PRIVATE:
                crowds[zone].update(draft.order(zone))
            elif zone.kind in DECKS:
                crowds[zone].update(key for key in draft.order(zone) if draft[key].shown)
    for zone, arrived in arrivals.items():
        if zone.kind not in HIDDEN:
            continue
        if to.position in ("random", "shuffle"):
            crowds[zone].update(draft.order(zone))
        elif zone.kind in DECKS and len(arrived) > 1:
            crowds[zone].update(arrived)
        if to.position in ("random", "shuffle", "random_bottom"):
            draft.forget(draft.order(zone) if to.position == "shuffle" else arrived)
    new_ids: dict[PieceId, PieceId] = {}
    for zone, crowd in crowds.items():
        new_ids |= draft.renumber(zone, crowd)
    return new_ids
