"""The verbs for notices, status badges and notes."""

from typing import Any, get_args

from msgspec.structs import replace

from engine.cardtable.flow import talk
from engine.cardtable.model.pieces import NO_PIECE
from engine.cardtable.model.state import Badge
from game.cli.console import columns
from game.cli.dialects.cardtable.phrase import FIELD, Phrase, Reader, verb
from game.cli.dialects.dialect import Verb, mistake, pick
from game.i18n import N_, _
from game.store.document import NewerFormat
from game.store.games.notes import FILE_NAME, PrivateNote, read_notes, write_notes
from game.store.profile import Profile
from game.words.cards.players import NOTICES
from game.words.cards.terms import refusal


def _notify(p: Phrase) -> Any:
    words: list[Any] = list(NOTICES)
    if not (text := p.text()):
        return columns([(f"  {word}", _(NOTICES[word])) for word in words])
    spellings = [(word, word.replace("_", " "), _(NOTICES[word])) for word in words]
    return talk.Notify(words[pick(text, spellings, _("Type notify alone for a list."))])


def _note(p: Phrase) -> talk.WriteNote | talk.RemoveNote:
    if p.words[:1] == ["remove"] and len(p.words) == 2 and p.flag("remove"):
        return talk.RemoveNote(p.number())
    edited, pin, colour = p.option("edit"), p.value("pin"), p.option("colour")
    pinned, temporary = p.part(pin).card(FIELD) if pin else NO_PIECE, p.flag("eot")
    note = talk.WriteNote(p.text(), edited, colour=colour or 0, temporary=temporary, pinned=pinned)
    if edited is None:
        return note
    if (old := p.view.notes.get(edited)) is None:
        raise mistake(refusal("no_such_note"))
    return replace(note, board=old.board, x=old.x, y=old.y, pinned=pinned or old.pinned)


def _private(p: Phrase) -> list[str]:
    """They are kept where the window keeps its own, so a game has the same notes in both."""
    if p.seat is None:
        raise mistake(_("You are watching, not playing."))
    path, game = Profile().folder / FILE_NAME, f"{p.scene.match}-{p.view.table.deals}"
    try:
        stored = read_notes(path).get(game, ())
    except (OSError, ValueError, NewerFormat) as error:
        if not p.words:
            raise mistake(_("Your private notes could not be read: {cause}", cause=error)) from None
        stored = ()  # Writing sets a damaged file aside.
    notes = [it for it in stored if it.turn in (None, p.view.turn.number)]
    if p.words:
        notes = _revised(p, p.seat, notes)
        try:
            write_notes(path, game, tuple(notes))
        except (OSError, NewerFormat) as error:
            raise mistake(
                _("Your private notes could not be saved: {cause}", cause=error)
            ) from None
    rows = [(f"  {-it.id}", it.text, _pin(p, it)) for it in notes if it.author == p.seat]
    return columns(rows) or ["-"]


def _revised(p: Phrase, seat: int, notes: list[PrivateNote]) -> list[PrivateNote]:
    """With one written or removed. Their ids are negative, and are typed without the sign."""
    own, edited = {-it.id: it for it in notes if it.author == seat}, p.option("edit")
    command = _note(p)
    number = command.note if isinstance(command, talk.RemoveNote) else edited
    if number is not None and number not in own:
        raise mistake(refusal("no_such_note"))
    others = [it for it in notes if -it.id != number]
    if isinstance(command, talk.RemoveNote):
        return others
    if not 0 < len(command.text) <= talk.MAX_NOTE_TEXT:
        raise mistake(_("A note has 1 to {most} characters.", most=talk.MAX_NOTE_TEXT))
    if number is None and len(own) >= talk.MAX_NOTES:
        raise mistake(refusal("too_many_notes"))
    fresh = PrivateNote(min((it.id for it in notes), default=0) - 1, seat, "", seat)
    old, turn = own[number] if number else fresh, p.view.turn.number if command.temporary else None
    return [
        *others,
        replace(old, text=command.text, pinned=command.pinned or old.pinned, turn=turn),
    ]


def _pin(p: Phrase, note: PrivateNote) -> str:
    piece = p.view.pieces.get(note.pinned)
    is_there = piece and piece.zone.kind == "battlefield"
    return _("with #{number}", number=note.pinned) if is_there else ""


VERBS: dict[str, Verb[Reader]] = {
    "notify": verb("[NOTICE]", N_("Send a notice, or list them"), _notify),
    "status": verb(
        "no_response|wait|thinking|away",
        N_("Wear a status, or take it off"),
        lambda p: talk.SetBadge(p.needs(get_args(Badge))),
    ),
    "note": verb("TEXT [pin=CARD] [edit=N] [eot]|remove N", N_("Write a note for everyone"), _note),
    "private": verb(
        "[TEXT [pin=CARD] [edit=N] [eot]|remove N]",
        N_("Write a note that stays on this device, or list them"),
        _private,
    ),
}
