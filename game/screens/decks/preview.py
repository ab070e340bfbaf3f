"""What a list holds and what was assumed, shown before the deck is kept."""

from dataclasses import replace as changed
from functools import partial

from msgspec.structs import replace

from engine.cardtable.cards import MAX_NAME, Deck, Entry
from engine.cardtable.content import Format
from engine.cardtable.decks.editing import set_commanders
from engine.cardtable.decks.legality import check_deck
from game.decks.bringing import resolved, with_assumed_commanders
from game.decks.reading import Reading
from game.i18n import _, number
from game.screens.cardtable import faces
from game.screens.decks import parts
from game.screens.decks.choosing import Commanders
from game.screens.decks.desk import Desk, Progress, draw_progress
from game.screens.decks.parts import Remark
from game.ui import Action, Dialog, Rect, Ui, theme, widgets
from game.words.cards.terms import card_name
from game.words.decks import SECTIONS
from game.words.themed import in_language


class ImportPreview(Dialog):
    """The deck can be kept at once: its cards then go on being looked up."""

    def __init__(self, desk: Desk, reading: Reading) -> None:
        self._desk = desk
        self._reading = reading
        self._name = reading.deck.name
        self._format_id = reading.deck.format
        self._leaders: list[int] | None = None
        """None until the player has chosen."""
        self._fraction, self._is_looking = 0.0, True
        self._lookup = desk.fetcher.ask(
            lambda _it: resolved(reading, desk.library, progress=self._tell)
        )

    def tick(self, dt: float) -> None:
        if self._is_looking and self._lookup.done():
            self._is_looking = False
            if not self._lookup.exception():
                self._reading = self._lookup.result()
            self.invalidate()

    def closed(self) -> None:
        self._lookup.cancel()

    def build(self, ui: Ui) -> None:
        format, reading = self._outcome()
        body = self.frame(ui, _("Import a deck"), 1080, 656, icon="import")
        foot, body = body.cut_bottom(48, gap=16)
        cards, form = body.cut_right(400, gap=20)
        name, form = form.cut_top(48, gap=8)
        widgets.text_field(
            ui, "name", name, self._name, self._rename, label=_("The deck’s name"), limit=MAX_NAME
        )
        row, form = form.cut_top(48, gap=8)
        formats = {it.id: in_language(it.name) for it in self._desk.library.sets.formats}
        parts.choose_among(ui, "format", row, _("Format"), formats, format.id, self._set_format)
        if format.commanders:
            row, form = form.cut_top(48, gap=8)
            self._commander_button(ui, row, reading.deck, format)
        totals, form = form.cut_top(68, gap=14)
        self._totals(ui, totals, reading.deck)
        parts.draw_remarks(ui, "notes", form, self._remarks(reading, format))
        ui.panel(cards, theme.BACKGROUND, 10)
        self._cards(ui, cards.inset(10), reading.deck)
        keep, foot = foot.cut_right(240, gap=12)
        cancel, foot = foot.cut_right(148, gap=20)
        widgets.button(ui, "cancel", cancel, _("Cancel"), self.close, "outline")
        widgets.button(ui, "keep", keep, _("Add to my decks"), self._keep, "primary", default=True)
        ui.hint(Action.MENU, _("Add to my decks"), self._keep)
        ui.live("progress", self._progress, lambda ui, now: draw_progress(ui, foot, now))

    def _outcome(self) -> tuple[Format, Reading]:
        reading = self._reading
        deck = replace(reading.deck, format=self._format_id)
        format = self._desk.format_of(deck)
        if self._leaders is None:
            return format, with_assumed_commanders(changed(reading, deck=deck), format)
        leaders = self._leaders if format.commanders else ()
        return format, changed(reading, deck=set_commanders(deck, leaders))

    def _commander_button(self, ui: Ui, rect: Rect, deck: Deck, format: Format) -> None:
        names = " + ".join(card_name(entry.card.name) for entry in deck.section("commander"))
        choose, hint = partial(self._choose_commanders, deck, format), _("Choose the commander")
        widgets.button(
            ui, "commander", rect, names or hint, choose, icon="crown", hint=hint, align="left"
        )

    def _choose_commanders(self, deck: Deck, format: Format) -> None:
        def lead(ids: list[int]) -> None:
            self._leaders, self._format_id = ids, format.id

        whole, cards = self._reading.deck, deck.cards("commander")
        leading = self._leaders
        if leading is None:
            first = {it.card: it.id for it in (*whole.entries, *whole.section("commander"))}
            leading = [first[card] for card in dict.fromkeys(cards)]
        self.shell.push(Commanders(whole, leading, format.commanders, lead))

    def _totals(self, ui: Ui, rect: Rect, deck: Deck) -> None:
        shown = [
            (deck.count(section), _(SECTIONS[section]), theme.TEXT)
            for section in ("main", "commander", "sideboard")
        ]
        unknown = len(self._unknown(deck))
        shown.append((unknown, _("Unknown names"), theme.FOCUS if unknown else theme.TEXT))
        for (count, label, ink), cell in zip(shown, rect.columns(4, gap=8), strict=True):
            ui.panel(cell, theme.BACKGROUND, 10)
            words, figure = cell.inset(4, 8).cut_bottom(20)
            ui.text(number(count), figure, 26, 800, ink, "centre")
            ui.text(label, words, 13, 600, theme.MUTED, "centre")

    def _unknown(self, deck: Deck) -> list[str]:
        bare = (it.card.name for it in deck.entries if not (it.card.is_known or it.card.id))
        return [] if self._is_looking else list(dict.fromkeys(bare))

    def _remarks(self, reading: Reading, format: Format) -> list[Remark]:
        remarks = parts.verdict(check_deck(reading.deck, format))
        return remarks + [Remark("info", theme.FOCUS, str(note)) for note in reading.notes]

    def _cards(self, ui: Ui, rect: Rect, deck: Deck) -> None:
        unknown = set(self._unknown(deck))
        rows: list[str | Entry] = []
        for section, title in SECTIONS.items():
            if entries := sorted(deck.section(section), key=lambda it: it.card.name not in unknown):
                rows += [f"{_(title)} · {deck.count(section)}", *entries]

        def draw(item: str | Entry, row: Rect) -> None:
            if isinstance(item, str):
                ui.text(item, row.inset(4, 0), 14, 700, theme.FOCUS)
                return
            count, rest = row.inset(4, 0).cut_left(32, gap=10)
            ui.text(str(item.count), count, 15, 700, theme.MUTED, "right")
            if item.card.name in unknown:
                taken = ui.text(_("Unknown"), rest, 13, 650, theme.FOCUS, "right")
                rest = rest.cut_right(taken.w + 8)[1]
            parts.draw_name(ui, rest, item.card)
            faces.previews(ui, row, item.card)

        widgets.scroll_list(ui, "cards", rect, rows, 26, draw, gap=0)

    def _progress(self) -> Progress | None:
        return Progress(_("Looking up cards…"), self._fraction) if self._is_looking else None

    def _tell(self, done: int, total: int) -> None:
        self._fraction = done / max(1, total)

    def _rename(self, name: str) -> None:
        self._name = name

    def _set_format(self, format_id: str) -> None:
        self._format_id = format_id

    def _keep(self) -> None:
        """If it cannot be saved the preview stays, so that a pasted list is not lost."""
        reading = self._outcome()[1]
        leader = next((it.card.front.name for it in reading.deck.section("commander")), "")
        name = " ".join(self._name.split()) or leader or _("Unnamed deck")
        if listed := self._desk.add(replace(reading.deck, name=name), reading.pictures):
            self.close()
            self._desk.prepare(listed, told=[str(note) for note in reading.notes])
            self.shell.toast(_("“{name}” is in your library.", name=name), "success")
