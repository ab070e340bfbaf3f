"""What can be done with a whole deck: make, copy, export and delete it."""

import itertools
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from engine.cardtable.model.cards import MAX_NAME, Deck
from engine.cardtable.model.content import Format
from game.decks import package
from game.decks.arena import arena_text
from game.decks.listing import Listed
from game.i18n import _
from game.screens.cardtable.decks.desk import Desk
from game.screens.cardtable.decks.editor import DeckEditor
from game.screens.cardtable.decks.lists import offer_lists
from game.screens.cardtable.decks.parts import deck_name
from game.screens.cardtable.decks.properties import Properties, ask_for_name
from game.screens.menus import Command, Commands
from game.store.files import create_atomically
from game.ui import Confirm, FolderPicker


def offer(desk: Desk, listed: Listed, format: Format, on_history: Callable[[], object]) -> None:
    def doing(act: Callable[[Desk, Listed], object]) -> Callable[[], object]:
        return partial(act, desk, listed)

    star = _("Remove from favourites") if listed.marks.favourite else _("Add to favourites")
    properties = partial(desk.shell.push, Properties(desk, listed))
    lists = partial(offer_lists, desk, listed, format)
    items = [
        Command("favourite", "star", star, doing(toggle_favourite)),
        Command("properties", "sliders-horizontal", _("Properties"), properties),
        Command("lists", "list-checks", _("Game lists"), lists),
        Command("history", "history", _("History"), on_history),
        Command("duplicate", "copy-plus", _("Duplicate"), doing(duplicate)),
        Command("copy", "clipboard-copy", _("Copy to the clipboard"), doing(copy_text)),
        Command("text", "file-text", _("Export as Arena text"), doing(export_text)),
        Command("package", "package", _("Export with lists and pictures"), doing(export_package)),
        Command("delete", "trash-2", _("Delete"), doing(ask_to_delete), _why_kept(listed)),
    ]
    desk.shell.push(Commands(deck_name(listed.deck), items))


def new_deck(desk: Desk) -> None:
    def begin(name: str) -> None:
        if listed := desk.add(Deck(name)):
            edit(desk, listed)

    ask_for_name(desk.shell, _("New deck"), "", begin)


def edit(desk: Desk, listed: Listed) -> None:
    desk.shell.push(DeckEditor(desk, listed))


def toggle_favourite(desk: Desk, listed: Listed) -> None:
    with desk.changing() as library:
        library.mark(listed.ref, favourite=not listed.marks.favourite)


def duplicate(desk: Desk, listed: Listed) -> None:
    name = _("{name} (copy)", name=deck_name(listed.deck))[:MAX_NAME]
    desk.add(replace(listed.deck, name=name, tags=listed.tags))


def copy_text(desk: Desk, listed: Listed) -> None:
    desk.shell.copy(arena_text(listed.deck))
    desk.shell.toast(_("The deck list is on the clipboard."), "success")


def export_text(desk: Desk, listed: Listed) -> None:
    _export(desk, listed.deck.id, ".txt", arena_text(listed.deck).encode())


def export_package(desk: Desk, listed: Listed) -> None:
    with desk.changing() as library:
        data, notes = package.pack(replace(listed.deck, tags=listed.tags), library.picture)
        _export(desk, listed.deck.id, package.SUFFIX, data)
        for note in notes:
            desk.shell.toast(str(note), "warning")


def ask_to_delete(desk: Desk, listed: Listed) -> None:
    def delete() -> None:
        with desk.changing() as library:
            library.remove(listed.ref)

    if reason := _why_kept(listed):
        desk.shell.toast(reason, "warning")
        return
    message = _(
        "“{name}” leaves your library. A copy stays in the folder “{folder}” of your profile.",
        name=deck_name(listed.deck),
        folder="decks/removed",
    )
    desk.shell.push(Confirm(_("Delete this deck?"), message, _("Delete"), delete))


def _why_kept(listed: Listed) -> str | None:
    return _("This deck belongs to a mod.") if listed.mod else None


def _export(desk: Desk, stem: str, suffix: str, data: bytes) -> None:
    """A folder that cannot be written to is asked for again."""

    def write(folder: Path) -> None:
        desk.exports = folder
        try:
            path = _write_beside(folder, stem, suffix, data)
        except OSError as error:
            cause = error.strerror or error
            text = _("{path} cannot be written ({cause}).", path=folder, cause=cause)
            desk.shell.toast(text, "error")
            _export(desk, stem, suffix, data)
        else:
            desk.shell.toast(_("Wrote {path}.", path=path), "success")

    title = _("Save “{file}”", file=stem + suffix)
    desk.shell.push(FolderPicker(title, write, start=desk.exports))


def _write_beside(folder: Path, stem: str, suffix: str, data: bytes) -> Path:
    """Beside any file of that name, and never over it."""
    names = itertools.chain([stem], (f"{stem}-{n}" for n in itertools.count(2)))
    path = next(
        it for it in (folder / f"{name}{suffix}" for name in names) if not os.path.lexists(it)
    )
    create_atomically(path, data)
    return path
