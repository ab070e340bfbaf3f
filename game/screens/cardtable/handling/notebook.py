"""Public and private notes as one list. The private ones are never sent anywhere."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.cardtable.flow.talk import MAX_NOTES, RemoveNote, WriteNote
from engine.cardtable.model.pieces import NO_PIECE, Note
from game.i18n import _
from game.screens.cardtable.faces import studio
from game.store.document import NewerFormat
from game.store.games.notes import FILE_NAME, PrivateNote, read_notes, write_notes
from game.words.cards.terms import refusal

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

NEW = 0
"""The id of a note that has not been written yet."""


def is_private(note: Note) -> bool:
    return note.id < 0


class Notebook:
    def __init__(self, table: CardTableScreen) -> None:
        self._table = table
        self._game = ""
        self._private: tuple[PrivateNote, ...] = ()

    def notes(self) -> dict[int, Note]:
        """By id: everyone's public notes, and the acting player's private ones."""
        seat, notes = self._table.seat, dict(self._table.view.notes)
        for it in self._current():
            if it.author == seat:
                place = it.board, it.x, it.y
                notes[it.id] = Note(
                    it.id, it.author, it.text, *place, it.colour, it.turn is not None, it.pinned
                )
        return notes

    def objection(self, note: Note, *, private: bool) -> str | None:
        if not private:
            return self._table.why_not(_written(note))
        if not note.text.strip():
            return refusal("blank_text")
        others = sum(it.author == note.author and it.id != note.id for it in self._current())
        return refusal("too_many_notes") if others >= MAX_NOTES else None

    def write(self, note: Note, *, private: bool) -> None:
        """Add or replace a note, which may change between public and private."""
        if note.id != NEW and private != is_private(note):
            self.remove(note)
        if not private:
            self._table.send(_written(note))
            return
        others = [it for it in self._current() if it.id != note.id]
        key = note.id if is_private(note) else min((it.id for it in others), default=0) - 1
        turn = self._table.view.turn.number if note.temporary else None
        place = note.board, note.x, note.y
        fresh = PrivateNote(key, note.author, note.text, *place, note.colour, note.pinned, turn)
        self._keep((*others, fresh))

    def remove(self, note: Note) -> None:
        if is_private(note):
            self._keep(tuple(it for it in self._current() if it.id != note.id))
        else:
            self._table.send(RemoveNote(note.id))

    def unpin_departed(self) -> None:
        """As the rules do for a public note."""
        pieces, notes = self._table.view.pieces, self._current()
        loose = {
            it.id
            for it in notes
            if it.pinned
            and (it.pinned not in pieces or pieces[it.pinned].zone.kind != "battlefield")
        }
        if loose:
            self._keep(
                tuple(replace(it, pinned=NO_PIECE) if it.id in loose else it for it in notes)
            )

    @property
    def _path(self) -> Path:
        return studio(self._table.shell).profile.folder / FILE_NAME

    def _current(self) -> list[PrivateNote]:
        table, lobby = self._table, self._table.mirror.lobby
        if lobby is None or table.seat is None:
            return []
        if (game := f"{lobby.id.hex()}-{lobby.match}-{table.view.table.deals}") != self._game:
            self._game, self._private = game, ()
            try:
                self._private = read_notes(self._path).get(game, ())
            except (OSError, ValueError, NewerFormat) as error:
                words = _("Your private notes could not be read: {cause}", cause=error)
                table.shell.toast(words, "warning")
        view = table.view
        lasting = (it for it in self._private if it.turn in (None, view.turn.number))
        return [it for it in lasting if it.board < len(view.players)]

    def _keep(self, notes: tuple[PrivateNote, ...]) -> None:
        self._private = notes
        self._table.invalidate()
        try:
            write_notes(self._path, self._game, notes)
        except (OSError, NewerFormat) as error:
            words = _("Your private notes could not be saved: {cause}", cause=error)
            self._table.shell.toast(words, "warning")


def _written(note: Note) -> WriteNote:
    key = note.id if note.id > 0 else None
    return WriteNote(
        note.text, key, note.board, note.x, note.y, note.colour, note.temporary, note.pinned
    )
