"""From a file, or a name in the library, to a deck of printed cards that is ready for a table."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace as changed
from pathlib import Path
from typing import NamedTuple

from engine.cardtable.decks.editing import set_commanders
from engine.cardtable.decks.kit import Kit, kit_of
from engine.cardtable.decks.legality import Fault, check_deck, may_start
from engine.cardtable.decks.lists import list_named
from engine.cardtable.model.cards import Deck, Entry, GameList, card_key
from engine.cardtable.model.content import Content, Format
from engine.mods.problems import did_you_mean, quoted
from game.decks.filling import filled
from game.decks.library import Library
from game.decks.problems import DeckError, Note
from game.decks.readers.names import printed_name
from game.decks.reading import Reading, read_file
from game.i18n import _
from game.store.cards.catalogue import Catalogue
from game.store.profile import Profile


class Brought(NamedTuple):
    kit: Kit
    notices: tuple[str, ...]
    faults: tuple[Fault, ...]
    """Against the table's format. With no table, there are none."""


def load_deck(
    profile: Profile,
    ref: str | Path,
    table: Content | None = None,
    list_name: str = "",
    *,
    offline: bool = False,
) -> Brought:
    """A file, or a deck in the library. May wait for card data. Raises `DeckError`."""
    library, path = Library(profile, table), Path(ref).expanduser()
    listed = None if isinstance(ref, Path) or _is_file(path) else library.find(ref)
    reading = Reading(listed.deck) if listed else read_file(path, library.sets.names)
    with Catalogue(profile, offline=offline) as catalogue:
        reading = filled(reading, library.sets, catalogue)
    if listed and not listed.mod and reading.deck != listed.deck:
        _keep_found_cards(library, reading.deck)
    if table and not list_name:
        reading = with_assumed_commanders(reading, table.format)
    chosen = _choose_list(reading.deck, list_name, table, listed.marks.last_list if listed else "")
    kit = kit_of(library.with_usual_mat(reading.deck), chosen)
    library.lend_pictures(kit.deck, reading.pictures)
    if listed:
        library.use(listed.ref, kit.list_name)
    notices = dict.fromkeys((*map(str, reading.notes), *library.take_notices()))
    faults = check_deck(reading.deck, table.format, chosen) if table else ()
    return Brought(kit, tuple(notices), faults)


def with_assumed_commanders(reading: Reading, format: Format) -> Reading:
    """A format that needs a commander takes the list's unmarked one, and says so."""
    if not format.commanders or reading.deck.lists or not (likely := reading.candidates):
        return reading
    names = " + ".join(entry.card.name for entry in likely)
    note = Note("commander", _("No commander is marked, so it is taken to be {name}.", name=names))
    deck = set_commanders(reading.deck, (entry.id for entry in likely))
    # What followed the blank line has turned out to be no sideboard.
    notes = [it for it in reading.notes if it.code != "sideboard" or deck.count("sideboard")]
    return changed(reading, deck=deck, notes=(*notes, note))


def with_commanders(reading: Reading, names: Iterable[str]) -> Reading:
    """Raises `DeckError` for a name that the deck lacks."""
    ids = [_entry_called(reading.deck, name).id for name in names]
    return changed(reading, deck=set_commanders(reading.deck, ids))


def _entry_called(deck: Deck, name: str) -> Entry:
    keys = card_key(name), card_key(printed_name(name, ()))
    for entry in (*deck.section("commander"), *deck.entries):
        if entry.card.key in keys:
            return entry
    hint = did_you_mean(name, (entry.card.key for entry in deck.entries))
    raise DeckError(_("The deck has no card called {name}", name=quoted(name)) + (hint or "."))


def _choose_list(deck: Deck, name: str, table: Content | None, last: str) -> GameList | None:
    """The one named. Failing that, a deck that cannot start whole takes a list that can."""
    if name:
        if chosen := list_named(deck, name):
            return chosen
        hint = did_you_mean(name, (it.name for it in deck.lists))
        raise DeckError(_("The deck has no list called {name}", name=quoted(name)) + (hint or "."))
    options = (None, *sorted(deck.lists, key=lambda it: it.name != last))
    return next((it for it in options if not table or may_start(deck, table.format, it)), None)


def _keep_found_cards(library: Library, deck: Deck) -> None:
    """If this fails, they are only looked up again next time."""
    with suppress(DeckError):
        library.save(deck)


def _is_file(path: Path) -> bool:
    """A pipe counts, and a name too long for a path does not."""
    try:
        return path.exists() and not path.is_dir()
    except OSError:
        return False
