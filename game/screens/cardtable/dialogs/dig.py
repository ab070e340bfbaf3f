"""Setting up a dig, and routing the cards that it reveals."""

from functools import partial
from typing import get_args

from msgspec.structs import replace

from engine.cardtable.actions.dig import MAX_REPEATS, Dig, Outlet, Route
from engine.cardtable.actions.looking import CloseLook, looked_at
from engine.cardtable.model.cards import MAX_DECK_CARDS
from engine.cardtable.model.filters import REPEATABLE, Filter, Preset
from engine.cardtable.model.pieces import PieceId, PieceIds
from engine.cardtable.model.state import Look
from game.i18n import N_, _, ngettext, number
from game.screens.cardtable.actions.dialog import BUTTON, ROW
from game.screens.cardtable.actions.rows import Call
from game.screens.cardtable.dialogs.base import HEIGHT, WIDTH, Answering, CardDialog
from game.screens.cardtable.dialogs.browser import WAYS, Browser
from game.screens.cardtable.dialogs.filters import colour_switches, word_chooser
from game.screens.cardtable.faces.grid import Tile
from game.ui import Action, Rect, Ui, theme, widgets
from game.ui.widgets.buttons import ButtonKind

PRESETS: dict[Preset, tuple[str, str]] = {
    "discover": (N_("Discover"), N_("Reveal until a nonland card of this mana value or less.")),
    "cascade": (N_("Cascade"), N_("Reveal until a nonland card of a lower mana value.")),
    "reveal_until": (N_("Reveal until"), N_("Reveal until so many cards match.")),
    "reveal_n": (N_("Reveal some"), N_("Reveal so many cards, and find those that match.")),
    "jodah": (N_("Jodah"), N_("Reveal until a legendary nonland card of a lower mana value.")),
    "sunbird": (
        N_("Sunbird’s"),
        N_("Reveal so many cards, and find a nonland card of that mana value or less."),
    ),
    "custom": (N_("Custom"), N_("Reveal until so many cards match, or only to a depth.")),
}
"""Each dig's name, and what it does."""
FILTERED = ("reveal_until", "reveal_n", "custom")
OUTLETS: tuple[Outlet, ...] = get_args(Outlet)
BY_HAND: tuple[Outlet, ...] = (
    "hand", "battlefield", "stack", "graveyard", "exile", "top", "bottom",
)  # fmt: skip
SHORT: dict[Outlet, str] = {
    "battlefield": N_("In play"),
    "random_bottom": N_("To the bottom"),
    "stay": N_("Found"),
}
"""What fits on a small card."""
MAX_VALUE = 99
FIRST_DIG = Dig(preset="discover", number=4)


class DigSetup(CardDialog):
    def __init__(self, call: Call, dig: Dig = FIRST_DIG) -> None:
        super().__init__(call)
        self.dig = replace(dig, player=call.player)
        self._subtype = ""

    def build(self, ui: Ui) -> None:
        dig, presets = self.dig, list(PRESETS)
        names, room = self.frame(ui, _("Dig"), 1000, 600, icon="shovel").cut_left(220, gap=24)
        for preset, row in zip(presets, names.rows(len(presets), 8, ROW + 4), strict=True):
            kind: ButtonKind = "primary" if preset == dig.preset else "outline"
            choose = partial(self._choose, preset)
            widgets.button(ui, f"preset:{preset}", row, _(PRESETS[preset][0]), choose, kind)
        at = presets.index(dig.preset)
        following = presets[(at + 1) % len(presets)]
        ui.bind(Action.PREVIOUS, partial(self._choose, presets[at - 1]))
        ui.hint(Action.NEXT, _(PRESETS[following][0]), partial(self._choose, following))
        words, room = room.cut_top(48, gap=4)
        ui.paragraph(_(PRESETS[dig.preset][1]), words, 17)
        foot, room = room.cut_bottom(48, gap=12)
        rows = room.rows(7, 8, ROW)
        self._numbers(ui, rows[0], rows[1])
        if dig.preset in FILTERED:
            self._filter(ui, rows[2:] if dig.preset == "custom" else rows[1:])
        go, note = foot.cut_right(220, gap=12)
        ui.text(_("Everyone sees what is revealed."), note, 15, 500, theme.MUTED, min_size=13)
        widgets.button(ui, "dig", go, _("Dig"), self._dig, "primary", icon="shovel")
        ui.hint(Action.MENU, _("Dig"), self._dig)

    def _numbers(self, ui: Ui, first: Rect, second: Rect) -> None:
        dig = self.dig
        widgets.stepper(
            ui, "number", first, dig.number, lambda n: self._set(number=n), high=MAX_VALUE,
            label=_("Cards") if dig.preset in FILTERED else _("Mana value"), default=True,
            low=int(dig.preset not in REPEATABLE), on_press=self._dig, hint=_("Dig"),
        )  # fmt: skip
        if dig.preset in REPEATABLE:
            widgets.stepper(
                ui, "repeats", second, dig.repeats, lambda n: self._set(repeats=n), low=1,
                high=MAX_REPEATS, label=_("Times"), on_press=self._dig, hint=_("Dig"),
            )  # fmt: skip
        elif dig.preset == "custom":
            widgets.stepper(
                ui, "depth", second, dig.depth or 0, lambda n: self._set(depth=n or None),
                high=MAX_DECK_CARDS, label=_("Depth"),
                show=lambda n: number(n) if n else _("No limit"),
            )  # fmt: skip

    def _filter(self, ui: Ui, rows: list[Rect]) -> None:
        wanted = self.dig.wanted

        def want(**parts: object) -> None:
            self._set(wanted=replace(wanted, **parts))

        def bound(part: str, value: int) -> None:
            want(**{part: None if value < 0 else value})

        nonland, colours = rows[0].columns(2, gap=8)
        label = _("Nonland")
        widgets.toggle(ui, "nonland", nonland, label, wanted.nonland, lambda on: want(nonland=on))
        colour_switches(ui, colours, wanted.colours, lambda lit: want(colours=lit))
        for field, cell in zip(("supertypes", "types"), rows[1].columns(2, gap=8), strict=True):
            word_chooser(ui, cell, field, wanted, lambda new: self._set(wanted=new))
        for part, value, label, row in (
            ("min_value", wanted.min_value, _("Lowest mana value"), rows[2]),
            ("max_value", wanted.max_value, _("Highest mana value"), rows[3]),
        ):
            widgets.stepper(
                ui, part, row, -1 if value is None else value, partial(bound, part), low=-1,
                high=MAX_VALUE, label=label, show=lambda n: _("No limit") if n < 0 else number(n),
            )  # fmt: skip
        name, subtype = rows[4].columns(2, gap=8)
        widgets.text_field(
            ui, "name", name, wanted.name, lambda text: want(name=text), label=_("Name"), limit=60
        )
        widgets.text_field(
            ui, "subtype", subtype, self._subtype, partial(setattr, self, "_subtype"),
            label=_("Subtype"), limit=60,
        )  # fmt: skip

    def _set(self, **parts: object) -> None:
        self.dig = replace(self.dig, **parts)

    def _choose(self, preset: Preset) -> None:
        is_alike = (preset in FILTERED) == (self.dig.preset in FILTERED)
        usual = 1 if preset in FILTERED else FIRST_DIG.number
        amount = max(1, self.dig.number) if is_alike else usual
        self._set(preset=preset, number=amount, repeats=1, depth=None)

    def _dig(self) -> None:
        """A subtype joins the supertypes, as those are all required."""
        wanted = self.dig.wanted if self.dig.preset in FILTERED else Filter()
        also = self._subtype.split()[:4] if self.dig.preset in FILTERED else []
        wanted = replace(wanted, supertypes=(*wanted.supertypes, *also))
        self.finish(replace(self.dig, wanted=wanted))


class DigDialog(Answering, Browser):
    """The buttons only say where cards will go. Nothing moves until Done."""

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._routes: dict[PieceId, Outlet] = {}
        self._usual: dict[str, Outlet] = {"hits": "stack", "rest": "random_bottom"}
        self._repeats = self.look.repeats

    def suits(self, look: Look) -> bool:
        return look.kind == "dig"

    def on_view(self) -> None:
        if self.look.repeats != self._repeats:
            self._routes, self.picked, self._repeats = {}, [], self.look.repeats

    def dismiss(self) -> None:
        self.answer(CloseLook())

    def build(self, ui: Ui) -> None:
        look = self.look
        title = self.of_whom(_(PRESETS[look.quest.preset][0]) if look.quest else _("Dig"))
        if look.repeats:
            title += " · " + ngettext("{n} more time", "{n} more times", look.repeats)
        room, pane = self.split(self.frame(ui, title, WIDTH, HEIGHT, icon="shovel"))
        foot, room = room.cut_bottom(2 * ROW + 8, gap=12)
        pieces = sorted(looked_at(self.view, self.seat), key=lambda it: it.id not in look.hits)
        self.browse(ui, "grid", room, [self._routed(self.tile(piece)) for piece in pieces])
        buttons, pane = pane.cut_bottom(BUTTON, gap=12)
        labels = [_(WAYS[outlet].label) for outlet in OUTLETS]
        headings = {"hits": _("Found"), "rest": _("The rest")}
        for (part, label), row in zip(headings.items(), foot.rows(2, gap=8), strict=True):
            index = OUTLETS.index(self._usual[part])
            widgets.chooser(ui, part, row, label, labels, index, partial(self._choose, part))
        cancel, done = buttons.columns(2, gap=6)
        widgets.button(ui, "cancel", cancel, _("Cancel"), self.dismiss)
        widgets.button(ui, "done", done, _("Done"), self._done, "primary", default=True)
        ui.hint(Action.BACK, _("Cancel"), self.dismiss)
        self.pane(ui, pane, BY_HAND)
        ui.hint(Action.MENU, _("Done"), self._done)
        self.offer_peek(ui)

    def opened(self) -> None:
        self.focus("done")

    def dispatch(self, way: str, cards: PieceIds) -> bool:
        for key in cards:
            self._routes.pop(key, None)
        self._routes |= {key: it for key in cards for it in BY_HAND if it == way}
        return True

    def _routed(self, tile: Tile) -> Tile:
        is_hit, route = tile.ids[0] in self.look.hits, self._routes.get(tile.ids[0])
        outlet = route or (self._usual["hits"] if is_hit else None)
        return tile._replace(
            note=_(SHORT.get(outlet, WAYS[outlet].label)) if outlet else "",
            tone=theme.GOLD if is_hit else theme.GAIN,
        )

    def _choose(self, part: str, index: int) -> None:
        self._usual[part] = OUTLETS[index]

    def _done(self) -> None:
        routes = {key: it for key, it in self._routes.items() if key in self.look.cards}
        listed = {way: tuple(key for key in routes if routes[key] == way) for way in BY_HAND}
        self.answer(replace(Route(hits=self._usual["hits"], rest=self._usual["rest"]), **listed))
