"""What the deck screens share: the library as it is now, and the card data on its way to it."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from engine.cardtable.decks.editing import EditError
from engine.cardtable.decks.kit import Kit, kit_of
from engine.cardtable.decks.legality import infer_format, may_start
from engine.cardtable.decks.lists import list_named
from engine.cardtable.model.cards import Deck, GameList
from engine.cardtable.model.content import Content, Format
from engine.files import Digest
from game.decks.bringing import with_assumed_commanders
from game.decks.filling import lacks_cards
from game.decks.library import Library
from game.decks.listing import Listed
from game.decks.problems import DeckError
from game.decks.reading import Reading
from game.i18n import _
from game.screens.cardtable.decks.lookup import Lookup, Progress, draw_progress, looking
from game.screens.cardtable.faces import studio
from game.store.games.history import History, HistoryError
from game.store.mods.library import mods_folder
from game.store.mods.watch import look_at
from game.ui import Rect, Shell, Ui
from game.ui.files import folders
from game.words.decks import edit_text

RETRY_SECONDS = 30.0
"""How soon a deck that still lacks cards or pictures may ask for them again."""


class Chosen(NamedTuple):
    listed: Listed
    format: Format
    kit: Kit
    """Ready to be sent to a table."""


class Desk:
    def __init__(self, shell: Shell) -> None:
        self.shell, self.profile, self.fetcher = shell, studio(shell).profile, studio(shell).fetcher
        self.library = Library(self.profile)
        self._mods = look_at([mods_folder()])
        self.decks: list[Listed] = []
        self.newest = ""
        """The ref of the deck that was last added, which an open picker goes to."""
        self.exports: Path = folders.places()[0].path
        """The folder that was last exported to."""
        self.watchers: list[Callable[[], object]] = []
        self._lookups: dict[str, Lookup] = {}
        self._pictures: dict[str, list[Future[bool]]] = {}
        self._prepared: dict[str, tuple[Deck, float]] = {}
        """By ref, like the two above: the deck as it was last prepared, and when."""
        self.reload()
        shell.on_tick.append(self._tick)

    def reload(self, *, mods: bool = False) -> None:
        """With `mods`, the installed sets are read again too if any has changed."""
        if mods and (now := look_at([mods_folder()])) != self._mods:
            self._mods, self.library = now, Library(self.profile)
        self.decks = self.library.decks()
        for notice in self.library.take_notices():
            self.shell.toast(notice, "warning")
        for watcher in self.watchers:
            watcher()

    def find(self, ref: str) -> Listed | None:
        return next((it for it in self.decks if it.ref == ref), None)

    @contextmanager
    def changing(self) -> Iterator[Library]:
        """A change that cannot be made stops there, and the player is told why."""
        try:
            yield self.library
        except DeckError as error:
            self.shell.toast(str(error), "error")
        except EditError as error:
            self.shell.toast(edit_text(error), "warning")
        self.reload()

    def add(self, deck: Deck, pictures: Mapping[Digest, bytes] | None = None) -> Listed | None:
        ref = ""
        with self.changing() as library:
            kept = library.add(deck, pictures)
            library.lend_pictures(kept)
            ref = self.newest = kept.id
        return self.find(ref)

    def keep(self, listed: Listed, deck: Deck) -> Listed | None:
        """Save a changed deck. A mod's stays as it is, and the player gets a copy."""
        if listed.mod:
            if copy := self.add(deck):
                self.shell.toast(_("Your changes are kept in a copy of your own."))
            return copy
        is_saved = False
        with self.changing() as library:
            library.save(replace(deck, id=listed.ref))
            is_saved = True
        if is_saved and all(it.deck.name != listed.deck.name for it in self.decks):
            self._move_history(listed.deck.name, deck.name)
        return self.find(listed.ref) if is_saved else None

    def _move_history(self, old: str, new: str) -> None:
        try:
            History(self.profile.folder).rename_kit(old, new)
        except HistoryError as error:
            self.shell.toast(str(error), "warning")

    def fitted(self, listed: Listed, format: Format) -> Deck:
        """With its unmarked commander, where the format needs one."""
        return with_assumed_commanders(Reading(listed.deck), format).deck

    def usual_list(self, listed: Listed, format: Format) -> GameList | None:
        """The list that was last played, or else the first way in which the deck can start."""
        deck = self.fitted(listed, format)
        last = [it for it in deck.lists if it.name == listed.marks.last_list]
        return next((it for it in (*last, None, *deck.lists) if may_start(deck, format, it)), None)

    def choice(self, listed: Listed, format: Format, chosen: GameList | None) -> Chosen:
        deck = self.fitted(listed, format)
        kit = kit_of(self.library.with_usual_mat(deck), chosen)
        self.library.lend_pictures(kit.deck)
        self.prepare(listed)
        return Chosen(listed, format, kit)

    def renewed(self, old: Chosen) -> Chosen | None:
        """The same choice again, if its deck has since been edited or had cards found."""
        listed = self.find(old.listed.ref)
        if listed is None or listed.deck == old.listed.deck:
            return None
        return self.choice(listed, old.format, list_named(listed.deck, old.kit.list_name))

    def usual(self, table: Content) -> Chosen | None:
        """The latest deck that can start at a table."""
        format = table.format

        def rank(it: Listed) -> tuple[bool, float]:
            is_meant = bool(it.marks.last_used) or it.format.id == format.id
            return is_meant, max(it.marks.last_used, it.marks.added)

        for listed in sorted(self.decks, key=rank, reverse=True):
            chosen = self.usual_list(listed, format)
            if may_start(self.fitted(listed, format), format, chosen):
                return self.choice(listed, format, chosen)
        return None

    def format_of(self, deck: Deck) -> Format:
        return infer_format(deck, self.library.sets.formats)

    def prepare(self, listed: Listed, language: str = "") -> None:
        """Look up what a deck lacks, and then cache its pictures. It stays playable."""
        deck, when = self._prepared.get(listed.ref, (None, 0.0))
        old = self._lookups.get(listed.ref)
        is_fresh = deck == listed.deck and (old or self.shell.now - when < RETRY_SECONDS)
        if listed.mod or (is_fresh and not language):
            return
        if old:
            self._lookups.pop(listed.ref).cancel()
            language = language or old.language
        if language or lacks_cards(listed.deck):
            self._prepared[listed.ref] = listed.deck, self.shell.now
            self._lookups[listed.ref] = self.look_up(Reading(listed.deck), language)
        else:
            self.fetch_pictures(listed)

    def look_up(self, reading: Reading, language: str = "") -> Lookup:
        return Lookup(self.fetcher, self.library.sets, reading, language)

    def is_looking_up(self, listed: Listed) -> bool:
        return listed.ref in self._lookups

    def fetch_pictures(self, listed: Listed) -> None:
        self._prepared[listed.ref] = listed.deck, self.shell.now
        for picture in self._pictures.get(listed.ref, ()):
            picture.cancel()
        self._pictures[listed.ref] = self.fetcher.prefetch(listed.deck)

    def progress(self) -> Progress | None:
        if self._lookups:
            return looking(min(it.fraction for it in self._lookups.values()))
        coming = [it.done() for pictures in self._pictures.values() for it in pictures]
        if (done := sum(coming)) == (total := len(coming)):
            return None
        return Progress(_("Pictures: {done} of {total}", done=done, total=total), done / total)

    def draw_progress(self, ui: Ui, rect: Rect) -> None:
        """It is absent when all has come."""
        ui.live("decks:progress", self.progress, partial(draw_progress, rect))

    def _tick(self, dt: float) -> None:
        for ref, lookup in list(self._lookups.items()):
            if found := lookup.found:
                del self._lookups[ref]
                if listed := self.find(ref):
                    self._keep_found(listed, lookup, found)
        if self._pictures and not self.progress():
            self._pictures = {}

    def _keep_found(self, listed: Listed, lookup: Lookup, found: Reading) -> None:
        """What the player has changed meanwhile counts for more, and is looked up afresh."""
        if listed.deck != lookup.asked.deck:
            self.prepare(listed, lookup.language)
            return
        # Only a language was asked for. Nobody is told again of what a deck has always lacked.
        for note in found.notes[:1] if lookup.language else ():
            self.shell.toast(str(note), "warning")
        kept = self.keep(listed, found.deck) if found.deck != listed.deck else None
        self.fetch_pictures(kept or listed)
