"""Where card data comes from, and how much of it this device holds."""

import os
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING

from game.i18n import N_, _, ngettext, number
from game.screens.cardtable.decks.lookup import draw_progress
from game.screens.cardtable.faces import studio
from game.screens.cardtable.settings.download import MEGABYTE, Download
from game.screens.settings.page import Page, noted_rows
from game.store.cards import service, upkeep
from game.store.cards.catalogue import Catalogue
from game.store.settings import Settings
from game.ui import Confirm, Prompt, Rect, Screen, Ui, widgets

if TYPE_CHECKING:
    from game.screens.app import App

MAX_ADDRESS = 256
KINDS = {
    "cards": (N_("One of each card"), 23),
    "printings": (N_("Every printing"), 75),
    "languages": (N_("Every language"), 375),
}
"""Each kind of bulk data, with about how many megabytes it is."""


class ServicePage(Page):
    def __init__(self, app: "App", screen: Screen) -> None:
        super().__init__(app, screen)
        self._download = self.shell.service(Download)
        self._was_running = self._download.is_running
        self._kind = ""
        self._address = "" if self._is_off else self.settings.card_service
        self._held: upkeep.Holdings | None = None
        self._counting: Future[upkeep.Holdings] | None = None

    @property
    def _is_off(self) -> bool:
        return self.settings.card_service.strip().lower() == service.OFF

    def build(self, ui: Ui, rect: Rect) -> None:
        if not (self._held or self._counting):
            self._count()
        row, problem = noted_rows(ui, rect, count=6), self._problem()
        is_forced = os.environ.get(service.VARIABLE)
        forced = _("{variable} decides this.", variable=service.VARIABLE) if is_forced else None
        note = problem or _("Card text and pictures are fetched as decks need them.")
        label, on = _("Card service"), problem is None if is_forced else not self._is_off
        widgets.toggle(ui, "card_service", row(note), label, on, self._switch, disabled=forced)
        note = self._address or _("Now Scryfall. You can use a mirror of it instead.")
        widgets.button(
            ui,
            "address",
            row(note),
            _("Change its address…"),
            self._ask,
            icon="link",
            disabled=forced,
        )
        self._bulk(ui, row, problem)
        held, busy = self._held, _("A download is running.") if self._download.is_running else None
        clear = row(_holdings(held) if held else "")
        widgets.button(
            ui, "clear", clear, _("Clear card data…"), self._confirm, icon="trash-2", disabled=busy
        )

    def tick(self, dt: float) -> None:
        if self._was_running != self._download.is_running:
            self._was_running = self._download.is_running
            self._count()
            self.screen.invalidate()
        if self._counting and self._counting.done():
            job, self._counting = self._counting, None
            try:
                self._held = job.result()
            except OSError as error:
                self.shell.toast(f"{error.filename}: {error.strerror}", "error")
                self._held = self._held or upkeep.Holdings(0, 0, None, 0)
            self.screen.invalidate()

    def _bulk(self, ui: Ui, row: Callable[[str], Rect], problem: str | None) -> None:
        edition, download = self._held and self._held.bulk, self._download
        kind = self._kind or (edition.kind if edition and edition.kind in KINDS else "cards")
        note = _("About {n} MB. With it, decks are read without the internet.", n=KINDS[kind][1])
        names, index = [_(name) for name, _size in KINDS.values()], list(KINDS).index(kind)
        widgets.chooser(ui, "kind", row(note), _("Bulk data"), names, index, self._choose)
        if download.is_running:
            button = row("")
            widgets.button(
                ui, "download", button, _("Stop the download"), download.cancel, icon="x"
            )
            room = Rect(button.right + 24, button.y, 480, button.h)
            ui.live("download", download.progress, partial(draw_progress, room))
            return
        note = _("None has been downloaded.")
        if edition:
            count, date = edition.cards, edition.updated[:10]
            note = ngettext("{n} card, from {date}", "{n} cards, from {date}", count, date=date)
        start, label = partial(download.start, kind), _("Update") if edition else _("Download")
        widgets.button(ui, "download", row(note), label, start, icon="download", disabled=problem)

    def _problem(self) -> str | None:
        try:
            service.chosen_service(self.settings)
        except service.Unavailable as error:
            return str(error)
        return None

    def _switch(self, on: bool) -> None:
        self.change(card_service=self._address if on else service.OFF)

    def _choose(self, index: int) -> None:
        self._kind = list(KINDS)[index]

    def _ask(self) -> None:
        prompt = Prompt(
            _("Card service"),
            self._move,
            value=self._address,
            message=_("Leave it empty for Scryfall."),
            limit=MAX_ADDRESS,
            optional=True,
            check=_objection,
        )
        self.shell.push(prompt)

    def _move(self, address: str) -> None:
        self.change(card_service=address.strip())
        self._address = self._address if self._is_off else address.strip()

    def _confirm(self) -> None:
        words = _("Cached cards, pictures and bulk data are removed. Your decks keep their cards.")
        clear = partial(self._count, clear=True)
        self.shell.push(Confirm(_("Clear card data?"), words, _("Clear"), clear))

    def _count(self, *, clear: bool = False) -> None:
        def count(catalogue: Catalogue) -> upkeep.Holdings:
            if clear:
                upkeep.clear(catalogue, bulk=True)
            return upkeep.holdings(catalogue)

        self._counting = studio(self.shell).fetcher.ask(count)


def _objection(address: str) -> str | None:
    try:
        service.chosen_service(Settings(card_service=address))
    except service.SwitchedOff:
        return None
    except service.Unavailable as error:
        return str(error)
    return None


def _holdings(held: upkeep.Holdings) -> str:
    return _(
        "{size} MB on this device. Cards: {cards}. Pictures: {pictures}.",
        size=number(round(held.bytes / MEGABYTE)),
        cards=number(held.cards),
        pictures=number(held.pictures),
    )
