"""Tapping, turning, phasing, highlighting and labelling."""

from typing import Literal

from msgspec.structs import replace

from engine.cardtable.actions.piles import with_piles
from engine.cardtable.core.checks import FIELDS, OPEN, OnCards, Typed, chosen, one_line, within
from engine.cardtable.core.handlers import Area
from engine.cardtable.core.permissions import may_handle
from engine.cardtable.core.play import Play
from engine.cardtable.model.events import AboutCards
from engine.cardtable.model.pieces import NOBODY, Colour, Label, Piece
from engine.cardtable.model.state import State
from engine.rules import Seat

MAX_LABELS = 4
MAX_LABEL = 20
TURNABLE = frozenset({"battlefield", "exile", "stack"})


class Switch(OnCards, frozen=True):
    """It names the state that is wanted, so two players who both tap a card leave it tapped."""

    on: bool = True


class Tap(Switch, tag="tap", frozen=True):
    pass


class PhaseOut(Switch, tag="phase_out", frozen=True):
    pass


class StayTapped(Switch, tag="stay_tapped", frozen=True):
    """Untapping everything leaves these alone."""


class TurnFaceDown(Switch, tag="turn_face_down", frozen=True):
    pass


class Transform(OnCards, tag="transform", frozen=True):
    """Of a selection, those that are face up and have another face."""


class Highlight(OnCards, tag="highlight", frozen=True):
    colour: Colour | None = 0


class AddLabel(OnCards, tag="add_label", frozen=True):
    """A label that is already there takes the new colour."""

    text: Typed
    colour: Colour = 0


class RemoveLabel(OnCards, tag="remove_label", frozen=True):
    text: Typed | None = None
    """None for all of them."""


class Switched(AboutCards, tag="switched", frozen=True):
    what: Literal["tapped", "phased_out", "stays_tapped", "face_down"]
    on: bool


class Transformed(AboutCards, tag="transformed", frozen=True):
    pass


class Highlighted(AboutCards, tag="highlighted", frozen=True):
    colour: int | None


class Labelled(AboutCards, tag="labelled", frozen=True):
    text: str
    """Empty when all were removed."""
    on: bool


AREA = Area(
    events=[Switched, Transformed, Highlighted, Labelled],
    refusals={
        "one_face": "Only a face-up card with two faces can be transformed.",
        "label_length": "A label has 1 to 20 characters.",
        "label_limit": "A card can have four labels.",
        "no_such_label": "There is no such label.",
    },
)


def _switch(
    play: Play, switch: Switch, what: Literal["tapped", "phased_out", "stays_tapped"]
) -> None:
    keys = with_piles(play.state, switch.cards)
    play.set_status(keys, **{what: switch.on})
    play.emit(Switched(play.by, play.named(keys), what, switch.on))


@AREA.handles(Tap, within(FIELDS))
def _tap(play: Play, tap: Tap) -> None:
    _switch(play, tap, "tapped")


@AREA.handles(PhaseOut, within(FIELDS))
def _phase_out(play: Play, phase: PhaseOut) -> None:
    _switch(play, phase, "phased_out")


@AREA.handles(StayTapped, within(FIELDS))
def _stay_tapped(play: Play, stay: StayTapped) -> None:
    _switch(play, stay, "stays_tapped")


def _check_turning(state: State, seat: Seat, turn: TurnFaceDown) -> str | None:
    if refusal := may_handle(state, seat, turn.cards, TURNABLE):
        return refusal
    theirs = any(seat != it.owner and not it.is_known_to(seat) for it in chosen(state, turn))
    return "hidden_card" if theirs and not state.content.options.touch_anything else None


@AREA.handles(TurnFaceDown, _check_turning)
def _turn(play: Play, turn: TurnFaceDown) -> None:
    before = play.named(turn.cards)
    play.put(
        replace(piece, face_down=turn.on, blind=False, shown=NOBODY, face=0)
        for piece in chosen(play.state, turn)
        if piece.face_down != turn.on
    )
    names = before if turn.on else play.named(turn.cards)
    play.emit(Switched(play.by, names, "face_down", turn.on))


def can_transform(piece: Piece) -> bool:
    return piece.up is not None and piece.card is not None and piece.card.is_double_faced


def _check_transform(state: State, seat: Seat, transform: Transform) -> str | None:
    if refusal := may_handle(state, seat, transform.cards, OPEN):
        return refusal
    return None if any(map(can_transform, chosen(state, transform))) else "one_face"


@AREA.handles(Transform, _check_transform)
def _transform(play: Play, transform: Transform) -> None:
    turned = [
        replace(piece, face=(piece.face + 1) % len(piece.card.faces))
        for piece in chosen(play.state, transform)
        if piece.card and can_transform(piece)
    ]
    play.put(turned)
    play.emit(Transformed(play.by, play.named(piece.id for piece in turned)))


@AREA.handles(Highlight, within(OPEN))
def _highlight(play: Play, highlight: Highlight) -> None:
    play.set_status(highlight.cards, highlight=highlight.colour)
    play.emit(Highlighted(play.by, play.named(highlight.cards), highlight.colour))


def _without(piece: Piece, text: str | None) -> tuple[Label, ...]:
    return tuple(it for it in piece.status.labels if text is not None and it.text != one_line(text))


def _labelled(piece: Piece, labels: tuple[Label, ...]) -> Piece:
    return replace(piece, status=replace(piece.status, labels=labels))


def _check_label(state: State, seat: Seat, label: AddLabel) -> str | None:
    if refusal := may_handle(state, seat, label.cards, OPEN):
        return refusal
    if not 0 < len(one_line(label.text)) <= MAX_LABEL:
        return "label_length"
    full = any(len(_without(it, label.text)) >= MAX_LABELS for it in chosen(state, label))
    return "label_limit" if full else None


@AREA.handles(AddLabel, _check_label)
def _add_label(play: Play, label: AddLabel) -> None:
    new = Label(one_line(label.text), label.colour)
    play.put(_labelled(it, (*_without(it, new.text), new)) for it in chosen(play.state, label))
    play.emit(Labelled(play.by, play.named(label.cards), new.text, True))


def _check_removal(state: State, seat: Seat, label: RemoveLabel) -> str | None:
    if refusal := may_handle(state, seat, label.cards, OPEN):
        return refusal
    found = any(_without(it, label.text) != it.status.labels for it in chosen(state, label))
    return None if found else "no_such_label"


@AREA.handles(RemoveLabel, _check_removal)
def _remove_label(play: Play, label: RemoveLabel) -> None:
    play.put(_labelled(it, _without(it, label.text)) for it in chosen(play.state, label))
    play.emit(Labelled(play.by, play.named(label.cards), one_line(label.text or ""), False))
