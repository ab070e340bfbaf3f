"""What the deck screens share: the library as it is now, and the card data on its way to it."""

from collections.abc import Callable, Container, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from engine.cardtable.cards import Deck, GameList
from engine.cardtable.content import Content, Format
from engine.cardtable.decks.editing import EditError
from engine.cardtable.decks.legality import infer_format, may_start
from engine.cardtable.kit import Kit, kit_of
from engine.files import Digest
from game.decks.bringing import resolved, with_assumed_commanders
from game.decks.library import Library
from game.decks.listing import Listed
from game.decks.problems import DeckError
from game.decks.reading import Reading
from game.i18n import _
from game.screens.cardtable.faces import studio
from game.store.cards.fetcher import Preparation
from game.store.games.history import History, HistoryError
from game.store.mods.library import mods_folder
from game.store.mods.watch import look_at
from game.ui import Rect, Shell, Ui, folders, theme, widgets
from game.words.decks import edit_text


class Choice(NamedTuple):
    listed: Listed
    list_name: str
    format: Format
    kit: Kit
    """Ready to be sent to a table."""


class Progress(NamedTuple):
    words: str
    fraction: float


@dataclass
class _Job:
    """A deck's cards are looked up, and then its pictures are fetched."""

    began_as: Deck
    language: str
    told: Container[str] = ()
    """Notices that the player has read already."""
    cards: Future[Reading] | None = None
    fraction: float = 0.0
    pictures: Preparation | None = None
    is_kept: bool = False


class Desk:
    def __init__(self, shell: Shell) -> None:
        self.shell, self.profile, self.fetcher = shell, studio(shell).profile, studio(shell).fetcher
        self.library = Library(self.profile)
        self._mods = look_at([mods_folder()])
        self.decks: list[Listed] = []
        self.newest = ""
        """The ref of the deck that was last added, which an open picker goes to."""
        self.exports: Path = folders.places()[0].path
        self.watchers: list[Callable[[], object]] = []
        self._jobs: dict[str, _Job] = {}
        self._prepared: dict[str, Deck] = {}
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
        return with_assumed_commanders(Reading(listed.deck, "package"), format).deck

    def usual_list(self, listed: Listed, format: Format) -> GameList | None:
        """The list that was last played, or else the first way in which the deck can start."""
        deck = self.fitted(listed, format)
        last = [it for it in deck.lists if it.name == listed.marks.last_list]
        return next((it for it in (*last, None, *deck.lists) if may_start(deck, format, it)), None)

    def choice(self, listed: Listed, format: Format, chosen: GameList | None) -> Choice:
        deck = self.fitted(listed, format)
        kit = kit_of(self.library.with_usual_mat(deck), chosen)
        self.library.lend_pictures(kit.deck)
        self.prepare(listed)
        return Choice(listed, kit.list_name, format, kit)

    def usual(self, table: Content) -> Choice | None:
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

    def prepare(self, listed: Listed, language: str = "", told: Container[str] = ()) -> None:
        """Look up what a deck lacks and cache its pictures, while it stays playable."""
        if listed.mod or (not language and self._prepared.get(listed.ref) == listed.deck):
            return
        if (old := self._jobs.get(listed.ref)) and old.pictures:
            old.pictures.is_cancelled = True
        language = language or (old.language if old else "")
        job = self._jobs[listed.ref] = _Job(listed.deck, language, told)
        self._prepared[listed.ref] = listed.deck
        reading, library = Reading(listed.deck, "package"), self.library

        def tell(done: int, total: int) -> None:
            job.fraction = done / max(1, total)

        job.cards = self.fetcher.ask(lambda _catalogue: resolved(reading, library, progress=tell))

    def progress(self) -> Progress | None:
        jobs = self._jobs.values()
        if looking := [job.fraction for job in jobs if not job.is_kept]:
            return Progress(_("Looking up cards…"), sum(looking) / len(looking))
        fetching = [job.pictures for job in jobs if job.pictures]
        done, total = sum(it.done for it in fetching), sum(it.total for it in fetching)
        if done < total:
            return Progress(_("Pictures: {done} of {total}", done=done, total=total), done / total)
        return None

    def draw_progress(self, ui: Ui, rect: Rect) -> None:
        """A bar under a line of words, in 32 units of height. It is absent when all has come."""
        ui.live("decks:progress", self.progress, lambda ui, now: draw_progress(ui, rect, now))

    def _tick(self, dt: float) -> None:
        for ref, job in list(self._jobs.items()):
            if job.cards and job.cards.done() and not job.pictures:
                found = job.began_as if job.cards.exception() else job.cards.result().deck
                job.pictures = self.fetcher.prepare(found, job.language, job.told)
            if job.pictures and job.pictures.has_cards and not job.is_kept:
                job.is_kept = True
                self._keep_found(ref, job, job.pictures.deck)
            if job.is_kept and job.pictures and job.pictures.is_finished and self._jobs[ref] is job:
                del self._jobs[ref]

    def _keep_found(self, ref: str, job: _Job, deck: Deck) -> None:
        """What the player has changed meanwhile counts for more, and is looked up afresh."""
        listed = self.find(ref)
        if listed and listed.deck != job.began_as:
            self.prepare(listed, job.language)
        elif listed and deck != listed.deck:
            self._prepared[ref] = deck
            self.keep(listed, deck)


def draw_progress(ui: Ui, rect: Rect, progress: Progress | None) -> None:
    if progress:
        words, bar = rect.centred(rect.w, 32).cut_top(20, gap=6)
        ui.text(progress.words, words, 14, 600, theme.MUTED, min_size=13)
        widgets.progress(ui, bar, max(0.02, progress.fraction))
