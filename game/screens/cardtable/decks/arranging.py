"""Which decks the library shows, and in what order."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from engine.cardtable.model.cards import COLOURS, in_order, name_key
from game.decks.listing import Grouping, Listed, Order, Query
from game.i18n import N_, _, language_name, ngettext
from game.screens.cardtable.decks.parts import choose_among, draw_pips
from game.store.profile import Profile
from game.store.settings import DECK_SIZES
from game.ui import Dialog, Rect, Ui, theme, widgets
from game.words.themed import in_language

ORDERS: Mapping[Order, str] = {
    "name": N_("Name"),
    "last_used": N_("Last played"),
    "added": N_("Newest"),
    "size": N_("Size"),
    "format": N_("Format"),
}
GROUPINGS: Mapping[Grouping, str] = {
    "none": N_("No groups"),
    "format": N_("Format"),
    "colours": N_("Colours"),
    "tag": N_("Tag"),
    "language": N_("Language"),
    "source": N_("Source"),
}
MANA_NAMES = {
    "W": N_("White"), "U": N_("Blue"), "B": N_("Black"), "R": N_("Red"), "G": N_("Green"),
}  # fmt: skip
_CODES = {"zhs": "zh_Hans", "zht": "zh_Hant"}
"""Where the card service's code for a language is its own."""
ROW = 48


def tongue(code: str) -> str:
    return language_name(_CODES.get(code, code))


def heading(by: Grouping, value: str) -> str:
    if not value:
        return _("Your decks") if by == "source" else _("Others")
    if by == "colours":
        return " · ".join(_(MANA_NAMES[colour]) for colour in value)
    return tongue(value) if by == "language" else in_language(value)


def filters_in(query: Query) -> int:
    chosen = (query.format, query.tags, query.colours, query.language, query.favourites)
    return sum(map(bool, chosen)) + (query.own is not None)


class Filters(Dialog):
    def __init__(
        self, decks: Sequence[Listed], query: Query, on_change: Callable[[Query], object]
    ) -> None:
        self._decks, self._query, self._on_change = decks, query, on_change

    def build(self, ui: Ui) -> None:
        query, decks = self._query, self._decks
        rows = self.frame(ui, _("Filters"), 600, 488, icon="funnel").rows(7, 8, ROW)
        every = {"": _("Any")}
        formats = {it.format.id: in_language(it.format.name) for it in decks}
        tags = {tag: tag for tag in sorted({t for it in decks for t in it.tags}, key=name_key)}
        languages = {it.language: tongue(it.language) for it in decks if it.language}
        sources = {None: _("Any"), True: _("Your decks"), False: _("From a mod")}

        def show(**values: object) -> None:
            self._show(replace(self._query, **values))  # type: ignore[arg-type]

        def setter(field: str) -> Callable[[object], None]:
            return lambda value: show(**{field: value})

        def tagged(tag: str) -> None:
            show(tags=(tag,) if tag else ())

        among = partial(choose_among, ui)
        among("format", rows[0], _("Format"), every | formats, query.format, setter("format"))
        among("tag", rows[1], _("Tag"), every | tags, "".join(query.tags), tagged)
        spoken = every | languages
        among("language", rows[2], _("Language"), spoken, query.language, setter("language"))
        among("source", rows[3], _("Source"), sources, query.own, setter("own"))
        only = _("Only favourites")
        widgets.toggle(ui, "favourites", rows[4], only, query.favourites, setter("favourites"))
        for colour, cell in zip(COLOURS, rows[5].columns(5, gap=8), strict=True):
            self._colour(ui, cell, colour, setter("colours"))
        clear, done = rows[6].columns(2, gap=12)
        reset = partial(self._show, Query(query.text))
        widgets.button(ui, "clear", clear, _("Clear filters"), reset, "outline")
        label = ngettext("Show {n} deck", "Show {n} decks", sum(map(query.accepts, decks)))
        widgets.button(ui, "done", done, label, self.close, "primary")

    def _show(self, query: Query) -> None:
        self._query = query
        self._on_change(query)

    def _colour(self, ui: Ui, rect: Rect, colour: str, on_change: Callable[[str], None]) -> None:
        colours, name = self._query.colours, _(MANA_NAMES[colour])
        flip = partial(on_change, in_order(set(colours) ^ {colour}))
        ui.control(f"colour:{colour}", rect, flip, hint=name, radius=10)
        is_on = colour in colours
        ui.panel(rect, theme.PAPER if is_on else theme.RAISED, 10)
        mark, words = rect.inset(8, 0).cut_left(22, gap=6)
        draw_pips(ui, colour, mark.right, mark.cy, 11)
        ui.text(name, words, 15, 650, theme.INK if is_on else theme.TEXT, min_size=13)


class Arrangement(Dialog):
    def __init__(self, profile: Profile, arrange: Callable[..., object]) -> None:
        self._profile, self._arrange = profile, arrange

    def build(self, ui: Ui) -> None:
        settings = self._profile.settings
        rows = self.frame(ui, _("Sort and view"), 600, 376, icon="arrow-up-down").rows(5, 8, ROW)

        def setter(field: str) -> Callable[[object], object]:
            return lambda value: self._arrange(**{field: value})

        orders = {order: _(name) for order, name in ORDERS.items()}
        groups = {by: _(name) for by, name in GROUPINGS.items()}
        views = {"grid": _("Grid"), "list": _("List")}
        among = partial(choose_among, ui)
        among("order", rows[0], _("Sort by"), orders, settings.deck_order, setter("deck_order"))
        backwards = _("In reverse"), settings.deck_reverse, setter("deck_reverse")
        widgets.toggle(ui, "reverse", rows[1], *backwards)
        among("group", rows[2], _("Group by"), groups, settings.deck_groups, setter("deck_groups"))
        among("view", rows[3], _("Show as"), views, settings.deck_view, setter("deck_view"))
        size = settings.deck_size, setter("deck_size")
        widgets.stepper(
            ui, "size", rows[4], *size, low=DECK_SIZES[0], high=DECK_SIZES[-1], label=_("Size")
        )
