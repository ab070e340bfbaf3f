"""Archenemy's schemes and Planechase's planes."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from engine.cardtable.core.handlers import Area, Command
from engine.cardtable.core.permissions import may_handle
from engine.cardtable.core.play import Play, named_moves
from engine.cardtable.core.zones import Destination
from engine.cardtable.model.cards import Deck
from engine.cardtable.model.events import AboutCards, Narration
from engine.cardtable.model.pieces import PieceIds
from engine.cardtable.model.state import State
from engine.rules import Seat

PlanarFace: TypeAlias = Literal["planeswalk", "chaos", "blank"]
PLANAR_DIE: tuple[PlanarFace, ...] = ("planeswalk", "chaos", "blank", "blank", "blank", "blank")


class StartScheme(Command, tag="start_scheme", frozen=True):
    pass


class AbandonSchemes(Command, tag="abandon_schemes", frozen=True):
    cards: PieceIds


class Planeswalk(Command, tag="planeswalk", frozen=True):
    pass


class RollPlanarDie(Command, tag="roll_planar_die", frozen=True):
    pass


class SchemeStarted(AboutCards, tag="scheme_started", frozen=True):
    pass


class SchemesAbandoned(AboutCards, tag="schemes_abandoned", frozen=True):
    pass


class Planeswalked(AboutCards, tag="planeswalked", frozen=True):
    """It names the new plane. The first one is turned up by no seat."""


class PlanarDieRolled(Narration, tag="planar_die_rolled", frozen=True):
    seat: Seat
    face: PlanarFace
    cost: int


AREA = Area(
    events=[SchemeStarted, SchemesAbandoned, Planeswalked, PlanarDieRolled],
    refusals={
        "not_archenemy": "Only the archenemy can do that.",
        "no_schemes": "The scheme deck is empty.",
        "no_planes": "There are no planes in this game.",
    },
)


def deal_variants(play: Play, decks: Sequence[Deck]) -> None:
    archenemy = play.state.table.archenemy
    if archenemy is not None and archenemy < len(decks):
        play.create(decks[archenemy].cards("schemes"), archenemy, "scheme_deck")
        play.shuffle("scheme_deck", archenemy)
    planes = [card for deck in decks for card in deck.cards("planes")]
    if play.state.content.options.planechase and planes:
        # Owners are public, so true ones would tell whose plane comes next.
        play.create(planes, 0, "plane_deck")
        play.shuffle("plane_deck")
        _turn_up_plane(play)


def _check_start(state: State, seat: Seat, _: StartScheme) -> str | None:
    if seat != state.table.archenemy:
        return "not_archenemy"
    return None if state.ids("scheme_deck", seat) else "no_schemes"


@AREA.handles(StartScheme, _check_start)
def _start(play: Play, _: StartScheme) -> None:
    top = play.state.ids("scheme_deck", play.seat)[:1]
    play.emit(SchemeStarted(play.seat, named_moves(play.move(top, Destination("schemes")))))


def _check_abandon(state: State, seat: Seat, abandon: AbandonSchemes) -> str | None:
    if seat != state.table.archenemy:
        return "not_archenemy"
    return may_handle(state, seat, abandon.cards, ("schemes",))


@AREA.handles(AbandonSchemes, _check_abandon)
def _abandon(play: Play, abandon: AbandonSchemes) -> None:
    moves = play.move(abandon.cards, Destination("scheme_deck", position="bottom"))
    play.emit(SchemesAbandoned(play.seat, named_moves(moves)))


def _has_planes(state: State, seat: Seat, _: Command) -> str | None:
    return None if state.ids("plane") or state.ids("plane_deck") else "no_planes"


@AREA.handles(Planeswalk, _has_planes)
def _planeswalk(play: Play, _: Command) -> None:
    play.move(play.state.ids("plane"), Destination("plane_deck", position="bottom"))
    _turn_up_plane(play)


def _turn_up_plane(play: Play) -> None:
    moves = play.move(play.state.ids("plane_deck")[:1], Destination("plane"))
    play.emit(Planeswalked(play.by, named_moves(moves)))


@AREA.handles(RollPlanarDie, _has_planes)
def _roll(play: Play, _: RollPlanarDie) -> None:
    face, cost = play.chance.choice(PLANAR_DIE), play.state.turn.planar_rolls
    play.set_turn(planar_rolls=cost + 1)
    play.emit(PlanarDieRolled(play.seat, face, cost))
    if face == "planeswalk":
        _planeswalk(play, Planeswalk())
