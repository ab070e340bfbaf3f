"""The library, which is also where a deck is picked for a game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from engine.cardtable.decks.legality import Fault, check_deck
from engine.cardtable.decks.lists import list_named, played
from engine.cardtable.model.cards import GameList
from engine.cardtable.model.content import Content, Format
from engine.mods.theme import PLAIN
from game.decks.filling import unknown_names
from game.decks.listing import Listed, Query, latest, search
from game.i18n import _, ngettext
from game.screens.cardtable.decks import arranging, importing, managing, parts, tiles
from game.screens.cardtable.decks.desk import Chosen
from game.screens.cardtable.decks.lists import offer_lists
from game.screens.cardtable.decks.shelf import Shelf
from game.ui import Action, Confirm, Press, Rect, Screen, Ui, theme, widgets
from game.ui.input.actions import DIRECTIONS, DeviceKind
from game.ui.input.raw import DOUBLE_CLICK_SECONDS, Stroke
from game.words.decks import fault_text
from game.words.themed import in_language, wear, worn

if TYPE_CHECKING:
    from game.screens.app import App

DETAILS_WIDTH = 352


class DeckPicker(Screen):
    """For a `table` it closes, and then calls back. With none it starts solo, and stays open."""

    dismissable = True

    def __init__(
        self, app: "App", on_pick: Callable[[Chosen], object], *, table: Content | None = None
    ) -> None:
        self.desk, self._on_pick, self._table = app.decks, on_pick, table
        self._app = app
        self.query = Query()
        self.selected = ""
        self._shelf = Shelf(self._press)
        self._lists: dict[str, str] = {}
        """By ref, the list that was chosen here; empty for the whole deck."""
        self._newest = self.desk.newest
        self._is_steered = self._is_fetching = False
        self._clicked = "", 0.0

    def opened(self) -> None:
        self.desk.reload(mods=True)
        self.desk.watchers.append(self._library_changed)
        usual = self.desk.usual(self._table) if self._table else None
        first = usual.listed if usual else latest(self.desk.decks)
        self._go_to(first.ref if first else "")
        self.tick(0)

    def closed(self) -> None:
        self.desk.watchers.remove(self._library_changed)
        if worn() is self.desk.library.sets.theme:
            wear()

    def tick(self, dt: float) -> None:
        if self._is_fetching != (self.desk.progress() is not None):
            self._is_fetching = not self._is_fetching
            self.invalidate()
        # The mods' cards are translated by a theme, which a game takes off when it ends.
        if worn() is PLAIN is not self.desk.library.sets.theme and self in self.shell.visible():
            wear(self.desk.library.sets.theme)
            self.shell.redraw()

    def found(self) -> list[Listed]:
        settings = self.desk.profile.settings
        query = replace(self.query, order=settings.deck_order, reverse=settings.deck_reverse)
        return search(self.desk.decks, query)

    def show(self, query: Query) -> None:
        self.query = query
        self._shelf.reveal()

    def arrange(self, **values: object) -> None:
        self.desk.profile.change(**values)
        self._shelf.reveal()

    def on_action(self, press: Press) -> bool:
        self._is_steered = press.action in DIRECTIONS
        return False

    def on_key(self, stroke: Stroke) -> bool:
        keys: dict[str, Callable[[], object]] = {
            "Ctrl+F": partial(self.focus, "search"),
            "Ctrl+V": partial(importing.paste, self.desk),
            "Ctrl+O": partial(importing.browse, self.desk),
            "Ctrl+N": partial(managing.new_deck, self.desk),
        }
        if listed := self.desk.find(self.selected):
            keys["Ctrl+C"] = partial(managing.copy_text, self.desk, listed)
            keys["DELETE"] = partial(managing.ask_to_delete, self.desk, listed)
        if act := keys.get(stroke.chord):
            act()
        return act is not None

    def build(self, ui: Ui) -> None:
        title = _("Choose a deck") if self._table else _("Decks")
        head, body = parts.page(ui, title, self.dismiss, 320)
        self._head(ui, head)
        details, main = body.cut_right(DETAILS_WIDTH, gap=16)
        bar, room = parts.sheet(ui, main).cut_top(44, gap=14)
        self._tools(ui, bar)
        found = self.found()
        under_focus = self._shelf.refs.get(self.focus_key or "")
        if under_focus and self._is_steered and self.shell.device.kind is not DeviceKind.MOUSE:
            self.selected = under_focus
        listed = next((it for it in found if it.ref == self.selected), found[0] if found else None)
        self.selected = listed.ref if listed else ""
        verb = _("Choose") if self._table else _("Play solo")
        self._shelf.draw(ui, room, found, self.selected, self.desk.profile.settings, verb)
        details = parts.sheet(ui, details)
        if listed:
            self._details(ui, details, listed, verb)
        else:
            self._nothing(ui, room)
        ui.hint(Action.VIEW, _("Filters"), self._filter)
        ui.hint(Action.MENU, _("Import"), partial(importing.offer, self.desk))

    def _head(self, ui: Ui, rect: Rect) -> None:
        bring, new = rect.cut_right(DETAILS_WIDTH)[0].split_x(4, 5, gap=12)
        offer, begin = partial(importing.offer, self.desk), partial(managing.new_deck, self.desk)
        widgets.button(ui, "import", bring, _("Import"), offer, icon="import")
        widgets.button(ui, "new", new, _("New deck"), begin, icon="plus")

    def _tools(self, ui: Ui, rect: Rect) -> None:
        settings = self.desk.profile.settings
        view, rect = rect.cut_right(44, gap=8)
        order, rect = rect.cut_right(176, gap=8)
        filters, field = rect.cut_right(140, gap=8)
        widgets.text_field(
            ui,
            "search",
            field,
            self.query.text,
            self._typed,
            placeholder=_("Search decks, tags and cards"),
            on_submit=lambda: self._go_to(self.selected),
        )
        count = arranging.filters_in(self.query)
        label = _("Filters") + (f" · {count}" if count else "")
        kind: widgets.ButtonKind = "primary" if count else "outline"
        widgets.button(ui, "filters", filters, label, self._filter, kind, icon="funnel", size=15)
        label, hint = _(arranging.ORDERS[settings.deck_order]), _("Sort and view")
        sort = partial(self.shell.push, arranging.Arrangement(self.desk.profile, self.arrange))
        icon = "arrow-up-down"
        widgets.button(ui, "sort", order, label, sort, "outline", icon=icon, hint=hint, size=15)
        is_grid = settings.deck_view == "grid"
        name, icon, hint = (
            ("list", "list", _("List")) if is_grid else ("grid", "layout-grid", _("Grid"))
        )
        switch = partial(self.arrange, deck_view=name)
        widgets.icon_button(ui, "view", view, icon, hint, switch, "outline")

    def _details(self, ui: Ui, rect: Rect, listed: Listed, verb: str) -> None:
        """Focus stays among the decks: a pad has a button for each thing here."""
        format, chosen = self._format(listed), self._list(listed)
        play, rect = rect.cut_bottom(52, gap=8)
        pair, rect = rect.cut_bottom(44, gap=8)
        rect = tiles.draw_portrait(ui, rect, listed)
        if self._is_fetching:
            row, rect = rect.cut_bottom(32, gap=6)
            self.desk.draw_progress(ui, row)
        if listed.deck.lists:
            row, rect = rect.cut_bottom(40, gap=6)
            self._list_chooser(ui, row, listed, chosen)
        faults = self._faults(listed)
        parts.draw_remarks(ui, "faults", rect, [*parts.verdict(faults), *_unknown(listed)])
        edit = partial(managing.edit, self.desk, listed)
        history = partial(self._app.show_history, kit=listed.deck.name)
        more = partial(managing.offer, self.desk, listed, format, history)
        left, right = pair.columns(2, gap=8)
        button = partial(widgets.button, ui, focusable=False)
        button("edit", left, _("Edit"), edit, icon="pencil")
        button("more", right, _("More"), more, icon="ellipsis")
        why_not = next((fault_text(it) for it in faults if it.blocks and self._table), None)
        if self._table and _wants_list(listed, faults):
            verb, why_not = _("Make a game list"), None
        pick = partial(self._pick, listed)
        button("play", play, verb, pick, "primary", icon="play", disabled=why_not, size=18)
        ui.hint(Action.SECONDARY, _("Edit"), edit)
        ui.hint(Action.TERTIARY, _("More"), more)

    def _list_chooser(self, ui: Ui, rect: Rect, listed: Listed, chosen: GameList | None) -> None:
        names = ["", *(it.name for it in listed.deck.lists)]
        at = names.index(chosen.name if chosen else "")

        def turn(by: int) -> None:
            self._lists[listed.ref] = names[(at + by) % len(names)]

        ui.panel(rect, theme.RAISED, 10)
        less, rest = rect.cut_left(40)
        more, words = rest.cut_right(40)
        parts.mouse_button(ui, "list:less", less, "chevron-left", partial(turn, -1))
        parts.mouse_button(ui, "list:more", more, "chevron-right", partial(turn, 1))
        ui.text(names[at] or _("The whole deck"), words, 15, 650, align="centre", min_size=13)
        ui.bind(Action.PREVIOUS, partial(turn, -1))
        ui.hint(Action.NEXT, _("Game list"), partial(turn, 1))

    def _nothing(self, ui: Ui, rect: Rect) -> None:
        mark, rest = rect.centred(rect.w, 180).cut_top(64, gap=8)
        words, rest = rest.cut_top(32, gap=16)
        ui.icon("search-x" if self.desk.decks else "layers", *mark.centre, 48, theme.MUTED)
        if self.desk.decks:
            ui.text(_("No deck was found."), words, 20, 700, align="centre")
            everything = partial(self.show, Query())
            widgets.button(ui, "everything", rest.centred(260, 48), _("Clear filters"), everything)
        else:
            ui.text(_("Drop a deck list on this window."), words, 20, 700, align="centre")

    def _format(self, listed: Listed) -> Format:
        return self._table.format if self._table else listed.format

    def _list(self, listed: Listed) -> GameList | None:
        if listed.ref in self._lists:
            return list_named(listed.deck, self._lists[listed.ref])
        return self.desk.usual_list(listed, self._format(listed))

    def _faults(self, listed: Listed) -> tuple[Fault, ...]:
        format = self._format(listed)
        return check_deck(self.desk.fitted(listed, format), format, self._list(listed))

    def _press(self, listed: Listed) -> None:
        """A click selects and a second plays. A key or a pad has selected already."""
        ref, at = self._clicked
        is_double = ref == listed.ref and self.shell.now - at < DOUBLE_CLICK_SECONDS
        self.selected, self._clicked = listed.ref, (listed.ref, self.shell.now)
        if is_double or self.shell.device.kind is not DeviceKind.MOUSE:
            self._clicked = "", 0.0
            self._pick(listed)

    def _pick(self, listed: Listed) -> None:
        format, chosen = self._format(listed), self._list(listed)
        faults = self._faults(listed)
        if self._table and _wants_list(listed, faults):
            offer_lists(self.desk, listed, format)
        elif fault := next((it for it in faults if it.blocks), None):
            self._cannot_start(listed, fault)
        else:
            self._start(listed, format, chosen)

    def _cannot_start(self, listed: Listed, fault: Fault) -> None:
        """Alone, an unfinished deck may still be tried in a format that takes it."""
        deck, chosen = listed.deck, self._list(listed)
        formats = (it for it in self.desk.library.sets.formats if not it.shared_deck)
        free = next(
            (it for it in formats if not any(f.blocks for f in check_deck(deck, it, chosen))), None
        )
        if self._table or free is None or not played(deck, chosen).count("main"):
            self.shell.cue("refuse")
            self.shell.toast(fault_text(fault), "warning")
            return
        yes = _("Play as {format}", format=in_language(free.name))
        start = partial(self._start, listed, free, chosen)
        title = _("This deck cannot start")
        self.shell.push(Confirm(title, fault_text(fault), yes, start, danger=False))

    def _start(self, listed: Listed, format: Format, chosen: GameList | None) -> None:
        choice = self.desk.choice(listed, format, chosen)
        with self.desk.changing() as library:
            library.use(listed.ref, choice.kit.list_name)
        if self._table:
            self.close()
        self._on_pick(choice)

    def _typed(self, text: str) -> None:
        """Several lines that are pasted into the search are a deck."""
        if self.shell.router.modifiers.ctrl and "\n" in self.shell.paste().strip():
            importing.paste(self.desk)
        else:
            self.show(replace(self.query, text=text))

    def _filter(self) -> None:
        self.shell.push(arranging.Filters(self.desk.decks, self.query, self.show))

    def _go_to(self, ref: str) -> None:
        self.selected, self._is_steered = ref, False
        self._shelf.reveal()
        if ref:
            self.focus(f"deck:{ref}")

    def _library_changed(self) -> None:
        if self._newest != self.desk.newest:
            self._newest, self.query = self.desk.newest, Query()
            self._go_to(self._newest)
        self.invalidate()


def _unknown(listed: Listed) -> list[parts.Remark]:
    n = len(unknown_names(listed.deck))
    words = ngettext(
        "{n} card is known by its name alone.", "{n} cards are known by their names alone.", n
    )
    return [parts.Remark("info", theme.FOCUS, words)] if n else []


def _wants_list(listed: Listed, faults: tuple[Fault, ...]) -> bool:
    return not listed.deck.lists and any(it.code == "needs_list" for it in faults)
