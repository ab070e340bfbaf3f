"""Notices, status badges and public notes. None of them undoes, or blocks an undo."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from engine.cardtable.core.checks import one_line
from engine.cardtable.core.handlers import ALWAYS, UNFINISHED, Area, Command
from engine.cardtable.core.permissions import is_player
from engine.cardtable.core.play import Play
from engine.cardtable.model.events import Narration, NotesSet
from engine.cardtable.model.pieces import NO_PIECE, Colour, Coordinate, Note, PieceId, Place
from engine.cardtable.model.state import Badge, State
from engine.rules import Seat

MAX_NOTES = 30
MAX_NOTE_TEXT = 200

Signal: TypeAlias = Literal["wait", "responding", "ok", "pass", "your_turn", "thinking"]
Courtesy: TypeAlias = Literal[
    "hello", "good_luck", "have_fun", "thanks", "youre_welcome", "sorry", "no_problem",
    "nice_play", "oops", "wow", "be_right_back", "back", "good_game", "goodbye",
]  # fmt: skip
NoteId: TypeAlias = Annotated[int, Meta(ge=1, le=2**40)]


class Notify(Command, tag="notify", frozen=True):
    notice: Literal[Signal, Courtesy]


class SetBadge(Command, tag="set_badge", frozen=True):
    """Choosing the badge that one already wears takes it off."""

    badge: Badge


class WriteNote(Command, tag="write_note", frozen=True):
    text: Annotated[str, Meta(max_length=MAX_NOTE_TEXT)]
    note: NoteId | None = None
    """The note to replace. Without it, a new one is written."""
    board: Place | None = None
    x: Coordinate = 0
    y: Coordinate = 0
    colour: Colour = 0
    temporary: bool = False
    pinned: PieceId = NO_PIECE


class RemoveNote(Command, tag="remove_note", frozen=True):
    note: NoteId


class Notified(Narration, tag="notified", frozen=True):
    seat: Seat
    notice: Literal[Signal, Courtesy]


class BadgeChanged(Narration, tag="badge_changed", frozen=True):
    seat: Seat
    badge: Badge | None


class NoteWritten(Narration, tag="note_written", frozen=True):
    seat: Seat
    text: str


AREA = Area(
    events=[Notified, BadgeChanged, NoteWritten],
    refusals={
        "blank_text": "Type something first.",
        "too_many_notes": "You can have no more than 30 notes.",
        "no_such_note": "That note is no longer there.",
        "not_your_note": "Only its author can change a note.",
    },
)


def check_text(text: str) -> str | None:
    return None if one_line(text) else "blank_text"


@AREA.handles(Notify, phases=ALWAYS, weight="aside", when_out=True)
def _notify(play: Play, notify: Notify) -> None:
    play.emit(Notified(play.seat, notify.notice))


@AREA.handles(SetBadge, phases=UNFINISHED, weight="aside", when_out=True)
def _set_badge(play: Play, command: SetBadge) -> None:
    badge = None if play.state.attendance[play.seat].badge == command.badge else command.badge
    play.set_attendance(play.seat, badge=badge)
    play.emit(BadgeChanged(play.seat, badge))


def _check_author(state: State, seat: Seat, command: WriteNote | RemoveNote) -> str | None:
    if command.note not in state.notes:
        return "no_such_note"
    return None if state.notes[command.note].author == seat else "not_your_note"


def _check_note(state: State, seat: Seat, command: WriteNote) -> str | None:
    if code := check_text(command.text) or is_player(state, command.board):
        return code
    if command.pinned != NO_PIECE:
        if (piece := state.pieces.get(command.pinned)) is None:
            return "no_such_card"
        if piece.zone.kind != "battlefield":
            return "wrong_zone"
    if command.note is not None:
        return _check_author(state, seat, command)
    written = sum(note.author == seat for note in state.notes.values())
    return "too_many_notes" if written >= MAX_NOTES else None


@AREA.handles(WriteNote, _check_note, phases=UNFINISHED, weight="aside", when_out=True)
def _write_note(play: Play, command: WriteNote) -> None:
    notes = play.state.notes
    note = Note(
        command.note or max(notes, default=0) + 1,
        play.seat,
        "\n".join(map(one_line, command.text.strip().splitlines())),
        play.whom(command.board),
        command.x,
        command.y,
        command.colour,
        command.temporary,
        command.pinned,
    )
    reworded = note.id not in notes or notes[note.id].text != note.text
    play.emit(NotesSet((note,)))
    if reworded:
        play.emit(NoteWritten(play.seat, note.text))


@AREA.handles(RemoveNote, _check_author, phases=UNFINISHED, weight="aside", when_out=True)
def _remove_note(play: Play, command: RemoveNote) -> None:
    play.emit(NotesSet(gone=(command.note,)))
