"""What a list holds and what was assumed, shown before the deck is kept."""

from dataclasses import replace as changed
from functools import partial

from msgspec.structs import replace

from engine.cardtable.decks.editing import set_commanders
from engine.cardtable.decks.legality import check_deck
from engine.cardtable.model.cards import MAX_NAME, Deck, Entry
from engine.cardtable.model.content import Format
from game.decks.bringing import with_assumed_commanders
from game.decks.filling import unknown_names
from game.decks.reading import Reading
from game.i18n import _, number
from game.screens.cardtable import faces
from game.screens.cardtable.decks import parts
from game.screens.cardtable.decks.choosing import Commanders
from game.screens.cardtable.decks.desk import Desk
from game.screens.cardtable.decks.lookup import Lookup, Progress, draw_progress, looking
from game.screens.cardtable.decks.parts import Remark
from game.ui import Action, Dialog, Rect, Ui, theme, widgets
from game.words.cards.terms import card_name
from game.words.decks import SECTIONS
from game.words.themed import in_language


class ImportPreview(Dialog):
    """No deck is kept before its cards have been looked up: its format and commander need them."""

    def __init__(self, desk: Desk, reading: Reading) -> None:
        self._desk = desk
        self._reading = reading
        self._name = reading.deck.name
        self._format_id = reading.deck.format
        self._leaders: list[int] | None = None
        """None until the player has chosen."""
        self._lookup: Lookup | None = None
        self._is_looking, self._is_keeping = True, False

    def tick(self, dt: float) -> None:
        # Of several files, the one on show must not wait for those below it.
        if self._lookup is None and self.shell.top is self:
            self._lookup = self._desk.look_up(self._reading)
        if self._is_looking and self._lookup and (found := self._lookup.found):
            self._reading, self._is_looking = found, False
            self.invalidate()
        if self._is_keeping and self.shell.top is self:
            self._keep()

    def closed(self) -> None:
        if self._lookup:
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
        label, icon = (
            (_("Adding…"), "hourglass") if self._is_keeping else (_("Add to my decks"), None)
        )
        widgets.button(ui, "keep", keep, label, self._keep, "primary", icon=icon, default=True)
        ui.hint(Action.MENU, label, self._keep)
        ui.live("progress", self._progress, partial(draw_progress, foot))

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
        leaders, unknown = deck.count("commander"), len(self._unknown(deck))
        shown = [
            (deck.count("main"), _(SECTIONS["main"]), theme.TEXT),
            (leaders, _("Commander") if leaders == 1 else _(SECTIONS["commander"]), theme.TEXT),
            (deck.count("sideboard"), _(SECTIONS["sideboard"]), theme.TEXT),
            (unknown, _("Unknown"), theme.FOCUS if unknown else theme.TEXT),
        ]
        for (count, label, ink), cell in zip(shown, rect.columns(4, gap=8), strict=True):
            ui.panel(cell, theme.BACKGROUND, 10)
            words, figure = cell.inset(4, 8).cut_bottom(20)
            ui.text(number(count), figure, 26, 800, ink, "centre")
            ui.text(label, words, 13, 600, theme.MUTED, "centre")

    def _unknown(self, deck: Deck) -> list[str]:
        return [] if self._is_looking else unknown_names(deck)

    def _remarks(self, reading: Reading, format: Format) -> list[Remark]:
        remarks = [] if self._is_looking else parts.verdict(check_deck(reading.deck, format))
        return remarks + [
            Remark("info", theme.FOCUS, parts.sentence(str(note))) for note in reading.notes
        ]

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
        return looking(self._lookup.fraction if self._lookup else 0) if self._is_looking else None

    def _rename(self, name: str) -> None:
        self._name = name

    def _set_format(self, format_id: str) -> None:
        self._format_id = format_id

    def _keep(self) -> None:
        """If it cannot be saved the preview stays, so that a pasted list is not lost."""
        is_unread, self._is_keeping = self._is_keeping, self._is_looking
        if self._is_keeping:
            return
        reading = self._outcome()[1]
        leader = next((it.card.front.name for it in reading.deck.section("commander")), "")
        name = " ".join(self._name.split()) or leader or _("Unnamed deck")
        if listed := self._desk.add(replace(reading.deck, name=name), reading.pictures):
            self.close()
            self._desk.fetch_pictures(listed)
            self.shell.toast(_("“{name}” is in your library.", name=name), "success")
            troubles = (note.text for note in reading.notes if note.code == "card_data")
            if is_unread and (trouble := next(troubles, None)):
                self.shell.toast(trouble, "warning")
