"""Every action in one list, to search by its words or to page through."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from engine.cardtable.model.cards import name_key
from game.i18n import N_, _
from game.screens.cardtable.actions import lines, offers
from game.screens.cardtable.actions.asking import Errand
from game.screens.cardtable.actions.groups import GROUPS
from game.screens.cardtable.actions.offers import Offer
from game.screens.cardtable.actions.rows import Call
from game.ui import Action, DeviceKind, Prompt, Rect, Ui, theme, widgets
from game.ui.focus import Typing
from game.ui.widgets.lists import ScrollState

ROW, GAP = 36, 2
SHOWN = 11
MAX_QUERY = 40
PAGES = (N_("All"), N_("Card"), N_("Library"), N_("Zones"), N_("Player"), N_("Table"))
_PAGE_OF = {"card": 1, "library": 2, "player": 4, "table": 5, "marker": 5, "note": 5}
_ZONES_PAGE = 3


class Found(NamedTuple):
    offer: Offer
    label: str
    place: str
    """Where the menus have it."""
    reason: str | None


def listed(offer: Offer) -> Found:
    row, call = offer
    is_idle = row.context == "card" and not call.cards
    place = offers.heading(call, row.context)
    if row.group and row.context != "card":
        place = f"{place} › {_(GROUPS[row.group].label)}"
    if is_idle:
        return Found(offer, _(row.label), place, _("Point at a card, or select one, first."))
    return Found(offer, row.words(call), place, row.obstacle(call))


def search(found: Iterable[Found], query: str, recent: Sequence[str]) -> list[Found]:
    """Those with every word. What can be used comes first, then the best match, then the recent."""
    words, ranked = name_key(query).split(), []
    for each in found:
        row, label = each.offer.row, name_key(each.label)
        group = _(GROUPS[row.group].label) if row.group else ""
        # The English words count too, as players know the game's terms by them.
        text = name_key(f"{label} {each.place} {group} {_(row.label)} {row.label}")
        if all(word in text for word in words):
            starts = sum(any(it.startswith(word) for it in label.split()) for word in words)
            age = recent.index(row.id) if row.id in recent else len(recent)
            fit = 0 if row.context == "card" else 1 if label.startswith(" ".join(words)) else 2
            ranked.append(((bool(each.reason), -starts, age, fit), each))
    return [each for _rank, each in sorted(ranked, key=lambda pair: pair[0])]


class Palette(Errand):
    def __init__(self, call: Call, recent: Sequence[str], run: Callable[[Offer], object]) -> None:
        super().__init__(call)
        self._recent, self._run = recent, run
        self._query, self._page = "", 0
        self._scroll = ScrollState()
        self._all: list[Found] | None = None

    def opened(self) -> None:
        if self.shell.device.kind is not DeviceKind.PAD:
            self.focus("query")

    def on_view(self) -> None:
        self._all = None

    def found(self) -> list[Found]:
        if self._all is None:
            self._all = [listed(offer) for offer in offers.everything(self.call)]
        pages = ((_PAGE_OF.get(it.offer.row.context, _ZONES_PAGE), it) for it in self._all)
        wanted = (each for page, each in pages if self._page in (0, page))
        return search(wanted, self._query, self._recent)

    def build(self, ui: Ui) -> None:
        body = self.frame(ui, _("All actions"), 820, 214 + SHOWN * (ROW + GAP), icon="search")
        field, body = body.cut_top(48, gap=10)
        pages, body = body.cut_top(40, gap=10)
        found = self.found()
        widgets.text_field(
            ui, "query", field, self._query, self._ask, placeholder=_("Search the actions"),
            limit=MAX_QUERY, on_submit=self._submit,
        )  # fmt: skip
        widgets.tabs(ui, "page", pages, [_(it) for it in PAGES], self._page, self._turn, size=15)
        self._scroll = ui.state("found", ScrollState)
        draw = partial(self._line, ui, found[0] if found else None)
        widgets.scroll_list(ui, "found", body, found, ROW, draw, gap=GAP)
        if not found:
            words = _("No action has those words.")
            ui.text(words, body.cut_top(120)[0], 16, 500, theme.MUTED, "centre")
        if self.shell.device.kind is DeviceKind.PAD:
            ui.hint(Action.SECONDARY, _("Search"), self._spell)
            ui.bind(Action.LEFT_TRIGGER, self.close)

    def _line(self, ui: Ui, first: Found | None, each: Found, rect: Rect) -> None:
        row, is_first = each.offer.row, each is first
        is_pad = self.shell.device.kind is DeviceKind.PAD
        lit = ui.control(
            row.id, rect, partial(self._choose, each), disabled=each.reason, default=is_first,
            ring=False, typing=Typing(self._write, self._erase, digits_only=is_pad),
        )  # fmt: skip
        if lit or (is_first and ui.focused("query")):
            edge = theme.FOCUS if lit else theme.LINE
            ui.panel(rect, theme.RAISED, 8, border=edge, border_width=2)
        rect = lines.draw_cap(ui, "" if is_pad else lines.shortcut(row), rect.cut_right(8)[1])
        place, rect = rect.cut_right(min(rect.w * 0.45, ui.measure(each.place, 13) + 4), gap=12)
        ui.text(each.place, place, 13, 500, theme.MUTED, "right")
        lines.draw_line(ui, rect, row.icon, each.label, lit=lit, greyed=bool(each.reason))

    def _ask(self, query: str) -> None:
        self._query, self._scroll.first = query[:MAX_QUERY], None

    def _write(self, text: str) -> None:
        """Typing goes on in the field, wherever the focus has been taken."""
        self._ask(self._query + text)
        self.focus("query")

    def _erase(self) -> None:
        self._ask(self._query[:-1])
        self.focus("query")

    def _turn(self, page: int) -> None:
        self._page, self._scroll.first = page, None
        self.focus(None if self.shell.device.kind is DeviceKind.PAD else "query")

    def _spell(self) -> None:
        def finish(query: str) -> None:
            self._ask(query)
            self.focus(None)

        self.shell.push(Prompt(_("Search the actions"), finish, value=self._query, limit=MAX_QUERY))

    def _submit(self) -> None:
        """Enter runs the best match. After the on-screen keyboard it only gets the focus."""
        found = self.found()
        if self.shell.device.kind is not DeviceKind.KEYBOARD or not found:
            self.focus(None)
        elif found[0].reason:
            self.shell.toast(found[0].reason, "warning")
        else:
            self._choose(found[0])

    def _choose(self, each: Found) -> None:
        self.reply(self._run, each.offer)
