"""Choosing among cards by their looks: a printing, or a deck's commanders."""

from collections.abc import Callable, Sequence

from engine.cardtable.decks.commanders import candidates
from engine.cardtable.model.cards import Card, Deck, Entry
from game.i18n import _
from game.screens.cardtable.decks.desk import Desk
from game.screens.cardtable.decks.parts import printing_of
from game.screens.cardtable.faces.grid import Tile, card_grid
from game.store.cards.catalogue import Results
from game.ui import Action, Dialog, Rect, Ui, theme, widgets
from game.words.cards.terms import card_name

ACROSS = 4
CARD_HEIGHT, ROW_HEIGHT = 168, 196
SIZE = 600, 572
"""Narrow enough to leave the large preview its place."""


def draw_grid(
    ui: Ui,
    rect: Rect,
    cards: Sequence[Card],
    caption: Callable[[Card], str],
    marked: Sequence[int],
    on_press: Callable[[int], object],
) -> None:
    keys = [f"card:{index}" for index in range(len(cards))]
    tiles = [
        Tile(keys[index], card, caption=caption(card), picked=index in marked)
        for index, card in enumerate(cards)
    ]
    first = f"card:{next(iter(marked), 0)}"
    card_grid(
        ui, "cards", rect, tiles, lambda tile: on_press(keys.index(tile.key)), hint=_("Choose"),
        smallest=CARD_HEIGHT, default=first, reveal=None if ui.focus else first, is_previewed=bool,
    )  # fmt: skip


class Printings(Dialog):
    def __init__(self, desk: Desk, card: Card, on_pick: Callable[[Card], object]) -> None:
        self._card, self._on_pick = card, on_pick
        self._asked = desk.fetcher.ask(lambda it: it.printings(card, card.language or "en"))
        self._found: Results | None = None

    def tick(self, dt: float) -> None:
        if self._found is None and self._asked.done():
            self._found = Results() if self._asked.exception() else self._asked.result()
            self.invalidate()

    def build(self, ui: Ui) -> None:
        title = _("Printings of {name}", name=_short_name(self._card))
        note, body = self.frame(ui, title, *SIZE, icon="images").cut_bottom(44, gap=8)
        if self._found is None:
            ui.text(_("Looking up cards…"), body, 18, 600, theme.MUTED, "centre")
            return
        cards = self._found.cards or (self._card,)
        marked = [index for index, it in enumerate(cards) if it.id == self._card.id]
        draw_grid(ui, body, cards, printing_of, marked, lambda index: self._pick(cards[index]))
        alone = _("No other printing is known.") if len(cards) == 1 else ""
        ui.paragraph(next(iter(self._found.notices), alone), note, 14, 500, theme.MUTED)

    def _pick(self, card: Card) -> None:
        self.close()
        self._on_pick(card)


class Commanders(Dialog):
    """Calls back at each change, with the ids of the entries that lead."""

    def __init__(
        self,
        deck: Deck,
        leading: Sequence[int],
        most: int,
        on_change: Callable[[list[int]], object],
    ) -> None:
        self._deck, self._most, self._on_change = deck, most, on_change
        self._leading = list(leading)
        self._shows_all = not candidates(deck)

    def build(self, ui: Ui) -> None:
        entries, (width, height) = self._entries(), SIZE
        height -= 0 if len(entries) > ACROSS else ROW_HEIGHT + 12
        body = self.frame(ui, _("Choose the commander"), width, height, icon="crown")
        foot, body = body.cut_bottom(48, gap=12)
        marked = [index for index, entry in enumerate(entries) if entry.id in self._leading]
        cards = [entry.card for entry in entries]
        draw_grid(
            ui,
            body,
            cards,
            _short_name,
            marked,
            lambda at: self._flip(entries[at]),
        )
        done, switch = foot.cut_right(160, gap=12)
        widgets.toggle(ui, "all", switch, _("Show every card"), self._shows_all, self._show_all)
        widgets.button(ui, "done", done, _("Done"), self.close, "primary")
        ui.hint(Action.BACK, _("Done"), self.close)

    def _entries(self) -> list[Entry]:
        likely = candidates(self._deck)
        others = (
            it
            for it in self._deck.entries
            if it.section in ("main", "sideboard") and (self._shows_all or it.id in self._leading)
        )
        return list(dict.fromkeys((*likely, *others)))

    def _show_all(self, on: bool) -> None:
        self._shows_all = on

    def _flip(self, entry: Entry) -> None:
        """One too many replaces the last."""
        if entry.id in self._leading:
            self._leading.remove(entry.id)
        else:
            self._leading = [*self._leading[: self._most - 1], entry.id]
        self._on_change(list(self._leading))


def _short_name(card: Card) -> str:
    return card_name(card.front.name).partition(",")[0]
