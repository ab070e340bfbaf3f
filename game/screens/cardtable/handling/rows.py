"""The actions that need a second thing pointed at, and those of markers, notes and selecting."""

from collections.abc import Callable
from functools import partial

from engine.cardtable.actions.attachments import Attach, ExileUnder
from engine.cardtable.actions.marks import (
    ArrowKind,
    ClearArrows,
    DrawArrows,
    MoveMarker,
    PlaceMarker,
    RemoveMarker,
    arrows,
)
from engine.cardtable.actions.moving import Move
from engine.cardtable.core.handlers import Command
from engine.cardtable.flow.talk import RemoveNote, WriteNote
from engine.cardtable.model.pieces import FIELD, NO_PIECE, Marker, Note, PieceId
from engine.rules import Seat
from game.i18n import N_, _
from game.screens.cardtable.actions.rows import Call, Row
from game.screens.cardtable.board.places import Hit
from game.screens.cardtable.handling.aiming import Aim
from game.screens.cardtable.handling.editors import MarkerEditor, NoteEditor
from game.screens.cardtable.handling.notebook import NEW
from game.screens.cardtable.handling.part import Handling
from game.screens.cardtable.handling.presence import Presence

MIDDLE = FIELD // 2
NEW_MARK_STEP = 500
NOTE_COLOUR = 3
OPEN = ("battlefield", "stack")


def _handling(call: Call) -> Handling:
    return call.table.part(Handling)


def _aim_at_card(
    order: Callable[[tuple[PieceId, ...], PieceId], Command], words: str, call: Call
) -> None:
    cards = call.cards
    _handling(call).aim(
        Aim(_(words), cards, lambda hit: order(cards, hit.piece) if hit.piece else None)
    )


def _is_attack(call: Call, hit: Hit) -> bool:
    """Whether creatures are being pointed at another player, or at what that player defends."""
    if not _can_attack(call):
        return False
    if hit.piece is None or (target := call.view.pieces.get(hit.piece)) is None:
        return hit.player != call.piece.controller
    is_defended = target.up and (target.up.has_type("planeswalker") or target.up.has_type("battle"))
    return bool(is_defended) and target.controller != call.piece.controller


def _can_attack(call: Call) -> bool:
    return bool(call.cards) and all(
        it.zone.kind == "battlefield" and (it.up is None or it.up.has_type("creature"))
        for it in call.pieces
    )


def _draw_arrows(kind: ArrowKind | None, call: Call) -> None:
    """With no kind, the target decides it."""
    cards, controller = call.cards, call.piece.controller

    def order(hit: Hit) -> Command | None:
        chosen = kind or ("attack" if _is_attack(call, hit) else "target")
        if hit.piece:
            return DrawArrows(cards, chosen, card=hit.piece)
        if hit.player is None or (
            hit.player == controller and kind != "target" and _can_attack(call)
        ):
            return None
        return DrawArrows(cards, chosen, player=hit.player)

    is_solid = kind == "attack" or (kind is None and _can_attack(call))
    words = _("Choose whom to attack") if kind == "attack" else _("Choose a card or a player")
    _handling(call).aim(Aim(words, cards, order, dashed=not is_solid))


def _to_block(call: Call) -> set[PieceId]:
    """The cards that are attacking this card's controller."""
    defender = call.piece.controller
    return {it.source for it in arrows(call.view) if (it.kind, it.player) == ("attack", defender)}


def _attack_or_block(call: Call) -> None:
    cards, attackers = call.cards, _to_block(call)

    def order(hit: Hit) -> Command | None:
        return DrawArrows(cards, card=hit.piece) if hit.piece in attackers else None

    if attackers:
        _handling(call).aim(Aim(_("Choose an attacker"), cards, order))
    else:
        _draw_arrows("attack", call)


def _may_handle(call: Call) -> str | None:
    """The rules' objection to an arrow that could otherwise be drawn."""
    return call.objection(DrawArrows(call.cards, player=call.seat))


def _has_arrows(call: Call) -> bool:
    return any(call.piece.id in (it.source, it.piece) for it in arrows(call.view))


def _where(call: Call) -> tuple[Seat, int, int]:
    """The point that was clicked, or else a free one near the middle of the viewed board."""
    subject, view = call.subject, call.view
    if subject.point and subject.zone and subject.zone.seat is not None:
        return subject.zone.seat, *subject.point
    marks = (*view.marks.values(), *_handling(call).marks.notebook.notes().values())
    taken = {(it.x, it.y) for it in marks if isinstance(it, Marker | Note)}
    free = (x for x in range(MIDDLE, FIELD, NEW_MARK_STEP) if (x, MIDDLE) not in taken)
    return call.table.viewed, next(free, MIDDLE), MIDDLE


def _new_marker(call: Call) -> PlaceMarker:
    board, x, y = _where(call)
    return PlaceMarker(x, y, *_handling(call).marks.style, board)


def _marker(call: Call) -> Marker | None:
    mark = call.view.marks.get(call.subject.marker or 0)
    return mark if isinstance(mark, Marker) else None


def _style_marker(call: Call) -> None:
    def done(colour: int, size: int) -> None:
        _handling(call).marks.style = colour, size
        if marker := _marker(call):
            call.send(MoveMarker(marker.id, marker.x, marker.y, colour, size))

    if marker := _marker(call):
        call.open(MarkerEditor(marker.colour, marker.size, done))


def _note(call: Call) -> Note | None:
    return _handling(call).marks.notebook.notes().get(call.subject.note or NEW)


def _not_author(call: Call) -> str | None:
    note = _note(call)
    return None if note and note.id < 0 else call.objection(RemoveNote(note.id if note else NEW))


def _edit(call: Call, note: Note | None) -> None:
    def is_there() -> bool:
        piece = call.view.pieces.get(note.pinned) if note else None
        return piece is not None and piece.zone.kind == "battlefield"

    if note:
        call.open(NoteEditor(_handling(call).marks.notebook, note, is_there))


def _write(call: Call) -> None:
    _edit(call, Note(NEW, call.seat, "", *_where(call), NOTE_COLOUR, pinned=NO_PIECE))


def _pin(call: Call) -> None:
    piece = call.piece
    place = piece.controller, piece.x, piece.y
    _edit(call, Note(NEW, call.seat, "", *place, NOTE_COLOUR, pinned=piece.id))


def _remove_note(call: Call) -> None:
    if note := _note(call):
        _handling(call).marks.notebook.remove(note)


def _select_all(call: Call) -> None:
    _handling(call).select(set(call.view.ids("battlefield", call.table.viewed)))


def _ping(call: Call) -> None:
    spot = call.table.places.spot(call.cards[0]) if call.cards else None
    point = spot.rect.centre if spot else call.table.places.from_field(*_where(call))
    call.table.part(Presence).ping(point)


def _is_online(call: Call) -> bool:
    return call.table.part(Presence).is_online


ROWS = [
    Row("arrow", N_("Draw an arrow…"), "move-up-right", "card", run=partial(_draw_arrows, None),
        sends=(DrawArrows,), keys=("D",), within=OPEN, group="arrows", rank=12,
        why_not=_may_handle),
    Row("attack", N_("Attack…"), "swords", "card", run=_attack_or_block,
        sends=(DrawArrows,), within=("battlefield",), rank=14, why_not=_may_handle,
        title=lambda call: _("Block…") if _to_block(call) else _("Attack…")),
    Row("target", N_("Target…"), "crosshair", "card", run=partial(_draw_arrows, "target"),
        sends=(DrawArrows,), within=OPEN, group="arrows", rank=14, why_not=_may_handle),
    Row("attach", N_("Attach to…"), "paperclip", "card",
        run=partial(_aim_at_card, Attach, N_("Choose what to attach it to")),
        sends=(Attach,), keys=("A",), within=("battlefield",), group="arrows", rank=10,
        why_not=_may_handle),
    Row("exile_under", N_("Exile under…"), "layers-2", "card",
        run=partial(_aim_at_card, ExileUnder, N_("Choose the card to exile it under")),
        sends=(ExileUnder,), group="move", rank=80,
        why_not=lambda call: call.objection(Move(call.cards, "exile", face_down=True))),
    Row("card_clear_arrows", N_("Clear its arrows"), "eraser", "card",
        lambda call: ClearArrows(card=call.piece.id, everyone=True), sends=(ClearArrows,),
        group="arrows", when=_has_arrows),
    Row("note_pin", N_("Pin a note…"), "pin", "card", run=_pin, sends=(WriteNote,),
        within=("battlefield",), group="state", rank=80),
    Row("card_ping", N_("Ping it"), "radio", "card", run=_ping, within=OPEN, group="arrows",
        rank=90, when=_is_online),
    Row("marker_place", N_("Place a marker"), "map-pin", "table", _new_marker,
        sends=(PlaceMarker,), group="marks", rank=10),
    Row("note_write", N_("Write a note…"), "sticky-note", "table", run=_write,
        sends=(WriteNote,), group="marks", rank=12),
    Row("clear_arrows", N_("Clear my arrows"), "eraser", "table", lambda call: ClearArrows(),
        sends=(ClearArrows,), group="marks", rank=20),
    Row("clear_all_arrows", N_("Clear everyone’s arrows"), "eraser", "table",
        lambda call: ClearArrows(everyone=True), sends=(ClearArrows,), group="marks", rank=22),
    Row("ping", N_("Ping this place"), "radio", "table", run=_ping, group="marks", rank=30,
        when=_is_online),
    Row("select_all", N_("Select the battlefield"), "square-dashed-mouse-pointer", "table",
        run=_select_all, keys=("Ctrl+A",), group="view", rank=10, anyone=True),
    Row("deselect", N_("Deselect"), "square-dashed", "table",
        run=lambda call: _handling(call).select(set()), keys=("Esc",), group="view", rank=12,
        when=lambda call: bool(call.table.selected), anyone=True),
    Row("marker_style", N_("Colour and size…"), "palette", "marker", run=_style_marker,
        sends=(MoveMarker,)),
    Row("marker_remove", N_("Remove the marker"), "trash-2", "marker",
        lambda call: RemoveMarker(call.subject.marker or 0), sends=(RemoveMarker,), rank=60),
    Row("note_edit", N_("Edit the note…"), "pencil", "note",
        run=lambda call: _edit(call, _note(call)), sends=(WriteNote,), why_not=_not_author),
    Row("note_remove", N_("Remove the note"), "trash-2", "note", run=_remove_note,
        sends=(RemoveNote,), rank=60, why_not=_not_author),
]  # fmt: skip
