"""The stack: spells, abilities, and where each goes when it resolves."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from engine.cardtable.actions.moving import MOVABLE
from engine.cardtable.actions.showing import expose
from engine.cardtable.core.checks import OnCards, chosen
from engine.cardtable.core.handlers import Area, Command
from engine.cardtable.core.permissions import has_room, may_handle
from engine.cardtable.core.play import Play, named_moves
from engine.cardtable.core.zones import Destination
from engine.cardtable.model.cards import MAX_FACES
from engine.cardtable.model.events import AboutCards
from engine.cardtable.model.pieces import Piece, PieceId, Zone, ZoneKind
from engine.cardtable.model.reading import NAMELESS
from engine.cardtable.model.state import State
from engine.rules import Seat

CASTABLE = MOVABLE - {"stack"}
MAX_STACK = 500


class Cast(OnCards, tag="cast", frozen=True):
    face: Annotated[int, Meta(ge=0, lt=MAX_FACES)] = 0
    """Which half of a split, modal, adventure or omen card."""
    face_down: bool = False


class Activate(OnCards, tag="activate", frozen=True):
    """Stack an ability of each card. That of a card in a hand tells what the card is."""


class Resolve(Command, tag="resolve", frozen=True):
    card: PieceId | None = None
    """None for the top of the stack."""


class WasCast(AboutCards, tag="was_cast", frozen=True):
    source: Zone
    face_down: bool = False


class Activated(AboutCards, tag="activated", frozen=True):
    pass


class Resolved(AboutCards, tag="resolved", frozen=True):
    to: ZoneKind | None
    """None for an ability, or the copy of a spell."""


AREA = Area(
    events=[WasCast, Activated, Resolved],
    refusals={
        "empty_stack": "The stack is empty.",
        "stack_full": "The stack holds 500 spells and abilities.",
    },
)


def stack_room(state: State, more: int) -> str | None:
    return "stack_full" if len(state.ids("stack")) + more > MAX_STACK else None


def _check_cast(state: State, seat: Seat, cast: Cast) -> str | None:
    return may_handle(state, seat, cast.cards, CASTABLE) or stack_room(state, len(cast.cards))


@AREA.handles(Cast, _check_cast)
def _cast(play: Play, cast: Cast) -> None:
    to = Destination("stack", play.seat, face=cast.face, face_down=cast.face_down)
    moves = play.move(cast.cards, to)
    for source in dict.fromkeys(moved.before.zone for moved in moves):
        names = named_moves([moved for moved in moves if moved.before.zone == source])
        play.emit(WasCast(play.by, names, source, cast.face_down))


def _check_activate(state: State, seat: Seat, activate: Activate) -> str | None:
    if refusal := may_handle(state, seat, activate.cards):
        return refusal
    if not all(it.face_down or it.is_known_to(seat) for it in chosen(state, activate)):
        return "hidden_card"
    return stack_room(state, len(activate.cards)) or has_room(state, len(activate.cards))


@AREA.handles(Activate, _check_activate)
def _activate(play: Play, activate: Activate) -> None:
    expose(play, chosen(play.state, activate))
    made = []
    for source in chosen(play.state, activate):
        card = NAMELESS if source.face_down else source.card
        made += play.create([card], play.seat, "stack", kind="ability", face=source.face)
    play.emit(Activated(play.by, play.named(piece.id for piece in made)))


def resolves_to(spell: Piece) -> Destination:
    """A name that nobody knows stays on the battlefield, where it is easy to move on."""
    stays = Destination("battlefield", spell.controller, face=spell.face)
    if spell.kind == "ability":
        return Destination("graveyard")
    if spell.up is None or spell.card is None:
        return replace(stays, face_down=True)
    if spell.up.has_type("adventure"):
        return Destination("exile")
    if spell.up.has_type("omen"):
        return Destination("library", position="shuffle")
    return stays if spell.up.is_permanent or not spell.card.is_known else Destination("graveyard")


def _check_resolve(state: State, seat: Seat, resolve: Resolve) -> str | None:
    if resolve.card is not None:
        return may_handle(state, seat, [resolve.card], ("stack",))
    return None if state.ids("stack") else "empty_stack"


@AREA.handles(Resolve, _check_resolve)
def _resolve(play: Play, resolve: Resolve) -> None:
    state = play.state
    spell = state.pieces[state.ids("stack")[-1] if resolve.card is None else resolve.card]
    to = resolves_to(spell)
    moves = play.move([spell.id], to)
    play.emit(Resolved(play.by, named_moves(moves), to.kind if moves[0].after else None))
    for seat, attendance in enumerate(state.attendance):
        if attendance.badge == "wait":
            play.set_attendance(seat, badge=None)
