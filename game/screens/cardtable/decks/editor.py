"""The deck editor: cards are found on the left, and counted in their sections in the middle."""

from functools import partial

from msgspec.structs import replace

from engine.cardtable.decks import editing
from engine.cardtable.decks.legality import check_deck
from engine.cardtable.model.cards import MAX_COPIES, Card, Entry, Picture, Section
from engine.files import FileRef
from game.decks.listing import Listed
from game.i18n import _
from game.screens.cardtable.decks import parts
from game.screens.cardtable.decks.choosing import Printings
from game.screens.cardtable.decks.desk import Desk
from game.screens.cardtable.decks.finding import offered
from game.screens.cardtable.decks.lists import offer_lists
from game.screens.cardtable.decks.parts import draw_name
from game.screens.cardtable.decks.properties import Properties, ask_for_picture
from game.screens.cardtable.decks.workbench import ROW_GAP, ROW_HEIGHT, Workbench
from game.screens.cardtable.faces.finding import Finder
from game.screens.menus import Command, Commands
from game.ui import Action, Prompt, Rect, Ui, theme, widgets
from game.ui.widgets.lists import ScrollState
from game.words.cards.terms import card_name
from game.words.decks import SECTIONS, edit_text

SECTION_ICONS: dict[Section, str] = {
    "commander": "crown", "main": "layers", "sideboard": "archive",
    "planes": "orbit", "schemes": "scroll", "tokens": "circle-dot",
}  # fmt: skip


class DeckEditor(Workbench):
    def __init__(self, desk: Desk, listed: Listed) -> None:
        super().__init__(desk, listed)
        self._finder = Finder(tokens=False)
        self._section: Section = "main"
        self._offered = self._cards_to_offer()
        self._revealing: int | None = None
        """The id of an entry to scroll to."""
        self._is_new_search = False

    def opened(self) -> None:
        self.desk.prepare(self.listed)
        first = next((row for row in self._rows() if isinstance(row, Entry)), None)
        self.focus(f"entry:{first.id}" if first else "search")

    def closed(self) -> None:
        super().closed()
        self._finder.cancel()
        self.desk.prepare(self.listed)

    def tick(self, dt: float) -> None:
        super().tick(dt)
        if self._finder.tick(self.shell, dt):
            self._offered = self._cards_to_offer()
            self.invalidate()

    def build(self, ui: Ui) -> None:
        tools = [
            Command("properties", "sliders-horizontal", _("Properties"), self._properties),
            Command("lists", "list-checks", _("Game lists"), self._lists),
        ]
        left, middle, side = self.frame(ui, parts.deck_name(self.deck), tools)
        self._search(ui, left)
        self._entries(ui, middle)
        format = self.desk.format_of(self.deck)
        size = self.deck.count("main", "commander")
        self.side(ui, side, size, format.min_cards, check_deck(self.deck, format))
        ui.hint(Action.VIEW, _("Add cards"), partial(self.focus, "search"))

    def _search(self, ui: Ui, rect: Rect) -> None:
        finder = self._finder
        field, rect = rect.cut_top(44, gap=8)
        widgets.text_field(
            ui, "search", field, finder.words, self._seek, label=_("Add cards"),
            on_submit=partial(self.focus, "found:0"),
        )  # fmt: skip
        row, rect = rect.cut_top(40, gap=12)
        sections = {section: _(name) for section, name in SECTIONS.items()}
        parts.choose_among(ui, "section", row, "", sections, self._section, self._aim_at)
        notice = next(iter(finder.results.notices), "")
        if note := _("Looking up cards…") if finder.is_busy else notice:
            foot, rect = rect.cut_bottom(19 * len(ui.wrap(note, rect.w, 13)), gap=6)
            ui.paragraph(note, foot, 13, 500, theme.MUTED)
        top, self._is_new_search = 0 if self._is_new_search else None, False
        cards = list(enumerate(self._offered))
        draw = partial(self._found_row, ui)
        widgets.scroll_list(ui, "found", rect, cards, ROW_HEIGHT, draw, gap=ROW_GAP, reveal=top)

    def _found_row(self, ui: Ui, item: tuple[int, Card], rect: Rect) -> None:
        index, card = item
        add = partial(self._add, card, self._section)
        room = self.card_row(ui, f"found:{index}", rect, card, add, _("Add"))
        mark, room = room.cut_left(22, gap=6)
        held = sum(it.count for it in self.deck.section(self._section) if it.card.key == card.key)
        if held:
            ui.text(str(held), mark, 15, 700, theme.GAIN, "centre", min_size=13)
        else:
            ui.icon("plus", *mark.centre, 16, theme.MUTED)
        draw_name(ui, room, card, "" if card.is_known else _("By name"))

    def _rows(self) -> list[Section | Entry]:
        rows: list[Section | Entry] = []
        for section in SECTIONS:
            if entries := self.deck.section(section):
                rows += [section, *sorted(entries, key=_place)]
        return rows

    def _entries(self, ui: Ui, rect: Rect) -> None:
        rows = self._rows()
        if not rows:
            mark, words = rect.centred(rect.w - 80, 140).cut_top(64, gap=12)
            ui.icon("layers", *mark.centre, 48, theme.MUTED, stroke=1.6)
            ui.paragraph(
                _("Search for cards, and they gather here."), words, 18, 600, align="centre"
            )
            return
        curve, rect = rect.cut_bottom(52, gap=8)
        parts.draw_curve(ui, curve, self.deck)
        places: dict[int | None, int] = {
            row.id: index for index, row in enumerate(rows) if isinstance(row, Entry)
        }
        reveal, self._revealing = places.get(self._revealing), None
        if reveal and reveal <= (ui.state("entries", ScrollState).first or 0):
            reveal -= 1  # Its heading may be the row above.
        draw = partial(self._entry_row, ui)
        widgets.scroll_list(ui, "entries", rect, rows, ROW_HEIGHT, draw, gap=ROW_GAP, reveal=reveal)
        ui.bind(Action.PREVIOUS, partial(self._step_section, -1))
        ui.hint(Action.NEXT, _("Next section"), partial(self._step_section, 1))

    def _entry_row(self, ui: Ui, entry: Section | Entry, rect: Rect) -> None:
        if isinstance(entry, str):
            mark, words = rect.inset(4, 0).cut_left(20, gap=8)
            ui.icon(SECTION_ICONS[entry], *mark.centre, 18, theme.FOCUS)
            ui.text(f"{_(SECTIONS[entry])} · {self.deck.count(entry)}", words, 16, 700, theme.FOCUS)
            return
        key, menu = f"entry:{entry.id}", partial(self._offer, entry)
        room = self.card_row(ui, key, rect, entry.card, menu, _("More"))
        counter, room = room.cut_left(88, gap=6)
        less, more = (partial(self._set_count, entry, entry.count + by) for by in (-1, 1))
        self.counts(ui, key, counter, str(entry.count), less, more)
        note = _("Companion") if entry.companion else parts.printing_of(entry.card)
        draw_name(ui, room, entry.card, note if entry.card.is_known else _("By name"))

    def _offer(self, entry: Entry) -> None:
        card = entry.card
        items = [
            Command("count", "hash", _("Number of copies"), partial(self._ask_count, entry)),
            Command(
                "move", "arrow-right-left", _("Move to a section"), partial(self._moves, entry)
            ),
            Command("printing", "images", _("Printing"), partial(self._printings, entry)),
            Command(
                "another", "copy-plus", _("Add another printing"), partial(self._another, entry)
            ),
        ]
        for face in range(len(card.faces) if card.is_double_faced else 1):
            name = card_name(card.face(face).name)
            label = _("Own picture for {name}", name=name) if face else _("Own picture")
            choose = partial(ask_for_picture, self.desk, partial(self._set_picture, entry, face))
            items.append(Command(f"picture:{face}", "image", label, choose))
        if any(isinstance(face.picture, FileRef) for face in card.faces):
            restore = partial(self._remove_pictures, entry)
            items.append(Command("plain", "image-off", _("Remove the picture"), restore))
        if entry.section == "sideboard":
            label = _("No longer the companion") if entry.companion else _("Make it the companion")
            edit = partial(editing.set_companion, entry_id=None if entry.companion else entry.id)
            items.append(Command("companion", "heart-handshake", label, partial(self.change, edit)))
        items.append(Command("remove", "trash-2", _("Remove"), partial(self._set_count, entry, 0)))
        self.shell.push(Commands(card_name(card.name), items))

    def _moves(self, entry: Entry) -> None:
        def item(section: Section, count: int) -> Command:
            edit = partial(editing.move_copies, entry_id=entry.id, section=section, count=count)
            label, icon = f"{count} → {_(SECTIONS[section])}", SECTION_ICONS[section]
            return Command(f"to:{section}:{count}", icon, label, partial(self.change, edit))

        whole = {(section, 1 if section == "commander" else entry.count) for section in SECTIONS}
        items = [
            item(section, count)
            for section in SECTIONS
            for count in sorted({1, entry.count})
            if section != entry.section
            and ((section, count) in whole or section in ("main", "sideboard"))
        ]
        self.shell.push(Commands(_("Move to a section"), items))

    def _ask_count(self, entry: Entry) -> None:
        def problem(text: str) -> str | None:
            is_count = text.strip().isdecimal() and int(text) <= MAX_COPIES
            return None if is_count else edit_text(editing.EditError("bad_count"))

        def submit(text: str) -> None:
            self._set_count(entry, int(text))

        title, now = _("Number of copies"), str(entry.count)
        self.shell.push(Prompt(title, submit, placeholder=now, limit=4, check=problem))

    def _printings(self, entry: Entry) -> None:
        def choose(card: Card) -> None:
            self.change(lambda deck: editing.set_printing(deck, entry.id, card))

        self.shell.push(Printings(self.desk, entry.card, choose))

    def _another(self, entry: Entry) -> None:
        self.shell.push(Printings(self.desk, entry.card, partial(self._add, section=entry.section)))

    def _set_picture(self, entry: Entry, face: int, picture: Picture) -> None:
        self.change(lambda deck: editing.set_picture(deck, entry.id, picture, face))

    def _remove_pictures(self, entry: Entry) -> None:
        """A printing gets its own back when it is looked up."""
        card = entry.card
        known = self.desk.library.sets.card_named(card.name, entry.section)
        faces = (
            replace(it, picture=None) if isinstance(it.picture, FileRef) else it
            for it in card.faces
        )
        plain = known if known and known.id == card.id else replace(card, faces=tuple(faces))
        self.change(lambda deck: editing.set_printing(deck, entry.id, plain))
        if self.save():
            self.desk.prepare(self.listed)

    def _add(self, card: Card, section: Section) -> None:
        self.change(lambda deck: editing.add_card(deck, card, 1, section))
        added = (it.id for it in self.deck.section(section) if it.card == card)
        self._revealing = next(added, None)

    def _set_count(self, entry: Entry, count: int) -> None:
        self.change(lambda deck: editing.set_count(deck, entry.id, count))

    def _step_section(self, by: int) -> None:
        used = [section for section in SECTIONS if self.deck.section(section)]
        here = next((it for it in self.deck.entries if f"entry:{it.id}" == self.focus_key), None)
        section = used[(used.index(here.section) + by) % len(used)] if here else used[0]
        self._revealing = min(self.deck.section(section), key=_place).id
        self.focus(f"entry:{self._revealing}")

    def _seek(self, text: str) -> None:
        self._finder.type(text)
        self._offered, self._is_new_search = self._cards_to_offer(), True

    def _cards_to_offer(self) -> list[Card]:
        finder = self._finder
        return offered(finder.words, self._section, self.desk.library.sets, finder.results.cards)

    def _aim_at(self, section: Section) -> None:
        words = self._finder.words
        if "tokens" in (section, self._section):
            self._finder.cancel()
            self._finder = Finder(tokens=section == "tokens")
        self._section = section
        self._seek(words)

    def _properties(self) -> None:
        if self.save():
            self.shell.push(Properties(self.desk, self.listed, self.follow))

    def _lists(self) -> None:
        if self.save():
            offer_lists(self.desk, self.listed, self.desk.format_of(self.deck), self.follow)


def _place(entry: Entry) -> tuple[bool, int, str, int]:
    return entry.card.is_land, entry.card.mana_value, entry.card.key, entry.id
