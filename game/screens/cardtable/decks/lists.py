"""Game lists: which of a deck's copies, and which commanders, come to the table."""

import itertools
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from engine.cardtable.decks import lists
from engine.cardtable.decks.commanders import candidates
from engine.cardtable.decks.editing import EditError
from engine.cardtable.decks.legality import check_deck
from engine.cardtable.model.cards import MAX_LIST_NAME, Deck, Entry, GameList
from engine.cardtable.model.content import Format
from game.decks.listing import Listed
from game.i18n import N_, _
from game.screens.cardtable.decks import parts
from game.screens.cardtable.decks.desk import Desk
from game.screens.cardtable.decks.parts import draw_name
from game.screens.cardtable.decks.workbench import ROW_GAP, ROW_HEIGHT, Workbench
from game.screens.menus import Command, Commands
from game.ui import Action, Confirm, Prompt, Rect, Ui, theme, widgets
from game.words.decks import edit_text

TYPES = {
    "": N_("Every type"), "creature": N_("Creatures"), "instant": N_("Instants"),
    "sorcery": N_("Sorceries"), "artifact": N_("Artifacts"), "enchantment": N_("Enchantments"),
    "planeswalker": N_("Planeswalkers"), "battle": N_("Battles"), "land": N_("Lands"),
}  # fmt: skip
CHOSEN = {None: N_("Every card"), True: N_("In the list"), False: N_("Not in the list")}

Follower = Callable[[Listed], object]


def offer_lists(
    desk: Desk, listed: Listed, format: Format, on_close: Follower | None = None
) -> None:
    def edit(name: str, first: GameList | None = None) -> None:
        desk.shell.push(editor := ListEditor(desk, listed, format, name, on_close))
        if first:
            editor.change(lambda deck: lists.save_list(deck, first))
            editor.keep_history_from_here()

    deck = listed.deck
    names = (_("List {n}", n=n) for n in itertools.count(len(deck.lists) + 1))
    name = next(it for it in names if not lists.list_named(deck, it))
    whole = lists.whole_list(deck, name)
    items = [
        *(
            Command(
                f"list:{n}",
                "list-checks",
                f"{it.name} · {lists.size_of(it)}",
                partial(edit, it.name),
            )
            for n, it in enumerate(deck.lists)
        ),
        Command("empty", "plus", _("New empty list"), partial(edit, name, GameList(name))),
        Command("whole", "plus", _("New list of every card"), partial(edit, name, whole)),
    ]
    desk.shell.push(Commands(_("Game lists"), items))


class ListEditor(Workbench):
    """A list saves itself however incomplete it is."""

    def __init__(
        self, desk: Desk, listed: Listed, format: Format, name: str, on_close: Follower | None
    ) -> None:
        super().__init__(desk, listed)
        self._format, self._on_close = format, on_close
        names = [it.name for it in listed.deck.lists]
        self._place = names.index(name) if name in names else len(names)
        """By its place and not its name, so that a new name can be undone."""
        self._text, self._type = "", ""
        self._is_chosen: bool | None = None

    @property
    def chosen(self) -> GameList:
        return self.deck.lists[self._place]

    def closed(self) -> None:
        super().closed()
        if self._on_close:
            self._on_close(self.listed)

    def tick(self, dt: float) -> None:
        super().tick(dt)
        if self._place >= len(self.deck.lists):
            self.close()

    def build(self, ui: Ui) -> None:
        if self._place >= len(self.deck.lists):
            return
        chosen, format = self.chosen, self._format
        tools = [
            Command("rename", "pencil", _("Rename"), self._ask_for_name),
            Command("delete", "trash-2", _("Delete"), self._ask_to_delete),
        ]
        left, middle, side = self.frame(ui, f"{parts.deck_name(self.deck)} · {chosen.name}", tools)
        self._candidates(ui, self._filters(ui, left))
        self._copies(ui, middle)
        size = lists.played(self.deck, chosen).count(*lists.CHOSEN_FROM)
        self.side(ui, side, size, format.min_cards, check_deck(self.deck, format, chosen))
        ui.hint(Action.VIEW, _("Filters"), partial(self.focus, "search"))

    def _filters(self, ui: Ui, rect: Rect) -> Rect:
        field, rect = rect.cut_top(44, gap=8)
        typed = partial(setattr, self, "_text")
        widgets.text_field(ui, "search", field, self._text, typed, label=_("Search by name"))
        row, rect = rect.cut_top(40, gap=8)
        types = {word: _(name) for word, name in TYPES.items()}
        parts.choose_among(ui, "type", row, "", types, self._type, partial(setattr, self, "_type"))
        row, rect = rect.cut_top(40, gap=12)
        ways = {way: _(it) for way, it in CHOSEN.items()}
        set_way = partial(setattr, self, "_is_chosen")
        parts.choose_among(ui, "chosen", row, "", ways, self._is_chosen, set_way)
        if lists.deleted_copies(self.deck, self.chosen):
            row, rect = rect.cut_bottom(40, gap=8)
            tidy = partial(self._edit, lists.without_deleted)
            widgets.button(ui, "tidy", row, _("Forget deleted copies"), tidy, size=15)
        return rect

    def _candidates(self, ui: Ui, rect: Rect) -> None:
        if not self._format.commanders:
            return
        leading = self.chosen.commanders
        pool = [it for it in self.deck.entries if it.section in lists.CHOSEN_FROM]
        likely = [it for it in candidates(self.deck) if it.section in lists.CHOSEN_FROM]
        entries = list(dict.fromkeys((*likely, *(it for it in pool if it.id in leading)))) or pool
        title, rect = rect.cut_top(28, gap=4)
        ui.text(_("Commanders"), title, 16, 700, theme.FOCUS)

        def draw(entry: Entry, row: Rect) -> None:
            leads = entry.id in leading
            flip = partial(lists.toggle_commander, entry_id=entry.id, format=self._format)
            press, hint = partial(self._edit, flip), _("Remove") if leads else _("Choose")
            key = f"commander:{entry.id}"
            room = self.card_row(
                ui, key, row, entry.card, press, hint, lit=theme.FOCUS if leads else None
            )
            mark, room = room.cut_left(22, gap=6)
            ui.icon(
                "crown" if leads else "circle",
                *mark.centre,
                18,
                theme.FOCUS if leads else theme.MUTED,
            )
            draw_name(ui, room, entry.card)

        widgets.scroll_list(ui, "candidates", rect, entries, ROW_HEIGHT, draw, gap=ROW_GAP)

    def _copies(self, ui: Ui, rect: Rect) -> None:
        found = lists.groups(self.deck, self.chosen, self._text, self._type, self._is_chosen)
        rows = [(entry, entry is not it.entries[0]) for it in found for entry in it.entries]
        if not rows:
            ui.text(_("No card was found."), rect, 18, 600, theme.MUTED, "centre")
        draw = partial(self._copy_row, ui)
        widgets.scroll_list(ui, "copies", rect, rows, ROW_HEIGHT, draw, gap=ROW_GAP)

    def _copy_row(self, ui: Ui, item: tuple[Entry, bool], rect: Rect) -> None:
        """A card's other printings are indented under its first."""
        entry, is_variant = item
        if is_variant:
            mark, rect = rect.cut_left(28)
            ui.icon("corner-down-right", *mark.centre, 16, theme.MUTED)
        leads = self.chosen.commanders.count(entry.id)
        picked = min(entry.count, sum(it.count for it in self.chosen.picks if it.entry == entry.id))
        taken, key = picked + leads, f"copy:{entry.id}"
        less = partial(self._pick, entry, picked - 1) if picked else None
        more = partial(self._pick, entry, picked + 1) if taken < entry.count and not leads else None
        press = partial(self._pick, entry, 0 if picked else entry.count)
        hint = _("Remove") if picked else _("Add")
        lit = theme.FOCUS if leads else theme.GAIN if taken else None
        room = self.card_row(ui, key, rect, entry.card, press, hint, lit=lit)
        mark, room = room.cut_left(22, gap=6)
        icon = "crown" if leads else "square-check" if taken else "square"
        ui.icon(icon, *mark.centre, 18, lit or theme.MUTED)
        if entry.count > 1:
            counter, room = room.cut_right(112, gap=6)
            self.counts(ui, key, counter, f"{taken}/{entry.count}", less, more)
        draw_name(ui, room, entry.card, parts.printing_of(entry.card))

    def _pick(self, entry: Entry, count: int) -> None:
        if entry.count > self.chosen.commanders.count(entry.id):
            self._edit(partial(lists.pick, entry_id=entry.id, count=count, format=self._format))

    def _edit(self, edit: Callable[[Deck, GameList], GameList]) -> None:
        old = self.chosen
        self.change(lambda deck: lists.save_list(deck, edit(deck, old), old.name))

    def _ask_for_name(self) -> None:
        def problem(name: str) -> str | None:
            try:
                lists.save_list(self.deck, replace(self.chosen, name=name), self.chosen.name)
            except EditError as error:
                return edit_text(error)
            return None

        def rename(name: str) -> None:
            self._edit(lambda _deck, old: replace(old, name=name))

        name = self.chosen.name
        self.shell.push(Prompt(_("Rename"), rename, value=name, limit=MAX_LIST_NAME, check=problem))

    def _ask_to_delete(self) -> None:
        def delete() -> None:
            self.change(partial(lists.remove_list, name=self.chosen.name))
            self.close()

        message = _("Its cards stay in the deck.")
        self.shell.push(Confirm(_("Delete this list?"), message, _("Delete"), delete))
