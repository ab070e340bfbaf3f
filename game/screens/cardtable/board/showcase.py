"""In the preview of a mod: its cards, page by page, until the bots begin to play with them."""

from functools import partial

from engine.cardtable.model.cards import Card
from game.i18n import _
from game.screens.cardtable import faces
from game.screens.cardtable.board.plan import card_size
from game.screens.cardtable.part import Part
from game.ui import Action, Rect, Ui, theme

ROW_HEIGHT = 230
GAP, HEADING = 12, 40
Z = 9


class Showcase(Part):
    _page = 0
    _wanted: bool | None = None
    """The player's choice. Until they make one, the cards show while the game has not begun."""

    @property
    def is_open(self) -> bool:
        view = self.table.view
        is_fresh = not (view.turn.number or view.everywhere("battlefield"))
        return is_fresh if self._wanted is None else self._wanted

    def draw(self, ui: Ui) -> None:
        if not (self.table.is_preview and self.is_open):
            return
        content, room = self.table.view.content, self.table.seating.area.inset(-3)
        # The last mod's cards come first, as they are those being written.
        cards = (*reversed(content.cards), *content.quick_tokens, *content.helper_tokens)
        heading, sheet = room.inset(GAP).cut_top(HEADING)
        rows = sheet.rows(max(1, round(sheet.h / ROW_HEIGHT)), GAP)
        size = card_size(rows[0].h)
        across = max(1, int((sheet.w + GAP) // (size[0] + GAP)))
        cells = [cell for row in rows for cell in row.columns(across)]
        pages = max(1, -(-len(cards) // len(cells)))
        self._page %= pages
        with ui.group("showcase", room, z=Z):
            ui.panel(room, theme.PANEL, 14)
            ui.control("showcase", room, focusable=False)
            ui.text(_("Cards: {n}", n=len(cards)), heading.inset(8, 0), 20, 700)
            where = _("Page {page} of {pages}", page=self._page + 1, pages=pages)
            ui.text(where, heading.inset(8, 0), 15, 600, theme.MUTED, "right")
            for index, (card, cell) in enumerate(
                zip(cards[self._page * len(cells) :], cells, strict=False)
            ):
                inputs = (f"showcase:{index}", card, cell.centred(*size))
                ui.section(inputs[0], inputs, partial(_draw_card, *inputs))
        ui.scroller(room, self._turn)

    def hints(self, ui: Ui) -> None:
        if not self.table.is_preview:
            return
        ui.hint(
            Action.SECONDARY,
            _("Show the table") if self.is_open else _("Show the cards"),
            self._switch,
        )
        if self.is_open:
            ui.hint(Action.PREVIOUS, _("Previous page"), partial(self._turn, -1))
            ui.hint(Action.NEXT, _("Next page"), partial(self._turn, 1))

    def _switch(self) -> None:
        self._wanted = not self.is_open

    def _turn(self, pages: int) -> bool:
        self._page += pages
        return True


def _draw_card(key: str, card: Card, rect: Rect, ui: Ui) -> None:
    ui.control(key, rect, radius=8)
    faces.draw_card(ui, card, rect)
    faces.previews(ui, rect, card)
