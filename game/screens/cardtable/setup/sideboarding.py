"""Swapping cards between a deck and its sideboard. Nothing changes until the swap is even."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from engine.cardtable.flow import series
from engine.cardtable.model.cards import Card, Deck, Section, name_key, symbols
from engine.rules import Seat
from game.i18n import _, ngettext, number
from game.screens.cardtable import faces
from game.ui import Action, Dialog, Rect, Ui, theme, widgets
from game.words.cards import terms

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

SIZE = (1200, 700)
CARD_WIDTH = 264
ROW_HEIGHT = 36
SYMBOL_PITCH = 18
SECTIONS: tuple[Section, Section] = ("main", "sideboard")


class Sideboarding(Dialog):
    """`then` is called once the player is done, and not if they go back."""

    def __init__(self, table: "CardTableScreen", seat: Seat, then: Callable[[], object]) -> None:
        self._table, self._seat, self._then = table, seat, then
        deck = table.view.decks[seat] or Deck()
        self._cards = {card.key: card for section in SECTIONS for card in deck.cards(section)}
        self._was = {it: Counter(card.key for card in deck.cards(it)) for it in SECTIONS}
        self._now = {section: counts.copy() for section, counts in self._was.items()}
        self._shown: Card | None = None

    def build(self, ui: Ui) -> None:
        title = _("{name}’s sideboard", name=self._table.names[self._seat])
        footer, body = self.frame(ui, title, *SIZE, icon="arrow-left-right").cut_bottom(48, gap=16)
        pane, lists = body.cut_right(CARD_WIDTH, gap=20)
        headings = (_("Deck"), _("Sideboard"))
        for section, heading, column in zip(SECTIONS, headings, lists.columns(2, 16), strict=True):
            self._column(ui, column, section, heading)
        if self._shown:
            faces.draw_card(ui, self._shown, faces.card_rect(pane))
        self._footer(ui, footer)

    def _column(self, ui: Ui, rect: Rect, section: Section, heading: str) -> None:
        ui.panel(rect, theme.BACKGROUND, 12)
        top, rows = rect.inset(12).cut_top(28, gap=8)
        now, was = self._now[section], self._was[section]
        ui.text(heading, top.inset(4, 0), 18, 700)
        count = _("{n} of {all}", n=number(now.total()), all=number(was.total()))
        ink = theme.MUTED if now.total() == was.total() else theme.FOCUS
        ui.text(count, top.inset(4, 0), 15, 650, ink, "right")
        # A name that has left keeps its row, so that nothing moves under the pointer.
        cards = sorted((self._cards[key] for key in was), key=_order)
        cards += [self._cards[key] for key in now if key not in was and now[key]]
        draw = partial(self._row, ui, section)
        widgets.scroll_list(ui, section, rows, cards, ROW_HEIGHT, draw, gap=4)

    def _row(self, ui: Ui, section: Section, card: Card, rect: Rect) -> None:
        count = self._now[section][card.key]
        change, is_main = count - self._was[section][card.key], section == "main"
        hint = _("Take one out") if is_main else _("Put one in")
        move = partial(self._move, section, card.key)
        lacking = None if count else _("No copy is left here.")
        key = f"{section}:{card.key}"
        if ui.control(key, rect, move, hint=hint, disabled=lacking, radius=8):
            self._shown = card
            if change < 0:
                back = partial(self._move, SECTIONS[is_main], card.key)
                ui.hint(Action.SECONDARY, _("Bring one back"), back)
        ui.panel(rect, theme.RAISED if count else theme.PANEL, 8)
        ink = theme.TEXT if count else theme.MUTED
        figure, rest = rect.inset(10, 0).cut_left(28, gap=6)
        ui.text(number(count), figure, 16, 800, ink, min_size=13)
        arrow, rest = rest.cut_right(16, gap=8)
        ui.icon("arrow-right" if is_main else "arrow-left", *arrow.centre, 16, theme.MUTED)
        if change:
            moved, rest = rest.cut_right(28, gap=6)
            sign, tint = ("+", theme.GAIN) if change > 0 else ("−", theme.LOSS)
            ui.text(f"{sign}{abs(change)}", moved, 15, 800, tint, "right")
        cost, name = rest.cut_right(min(6, len(symbols(card.front.cost))) * SYMBOL_PITCH, gap=4)
        faces.draw_cost(ui, card.front.cost, cost, 16)
        ui.text(terms.card_name(card.front.name), name, 15, 600, ink, min_size=13)

    def _footer(self, ui: Ui, rect: Rect) -> None:
        done, rest = rect.cut_right(240, gap=12)
        again, status = rest.cut_right(180, gap=16)
        going, coming = self._was["main"] - self._now["main"], self._now["main"] - self._was["main"]
        owed, uneven = going.total() - coming.total(), None
        if owed > 0:
            uneven = ngettext("Put in {n} more card.", "Put in {n} more cards.", owed)
        elif owed < 0:
            uneven = ngettext("Take out {n} more card.", "Take out {n} more cards.", -owed)
        words = _("Choose cards to take out, and as many to put in.")
        if going:
            words = ngettext("{n} card is swapped.", "{n} cards are swapped.", going.total())
        ui.text(uneven or words, status, 16, 600, theme.FOCUS if uneven else theme.MUTED)
        untouched = None if going or coming else _("Nothing has changed.")
        widgets.button(
            ui, "reset", again, _("Start over"), self._reset, "outline", disabled=untouched
        )
        finish = partial(self._finish, going, coming)
        widgets.button(
            ui, "done", done, _("Done"), finish, "primary", icon="check", disabled=uneven
        )
        ui.hint(Action.MENU, _("Done"), finish, disabled=uneven)

    def _move(self, section: Section, key: str) -> None:
        self._now[section][key] -= 1
        self._now[SECTIONS[section == "main"]][key] += 1

    def _reset(self) -> None:
        self._now = {section: counts.copy() for section, counts in self._was.items()}

    def _finish(self, going: Counter[str], coming: Counter[str]) -> None:
        self.close()
        out, put = (tuple(self._cards[key].name for key in it.elements()) for it in (going, coming))
        if out:
            self._table.send(series.Sideboard(out, put), self._seat)
        if self._seat not in self._table.view.series.ready:
            self._table.send(series.ReadyForNext(), self._seat)
        self._then()


def _order(card: Card) -> tuple[bool, int, str]:
    return card.is_land, card.mana_value, name_key(card.name)
