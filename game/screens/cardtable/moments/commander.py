"""The grid of commander damage, with each commander's casts and tax."""

from functools import partial

from engine.cardtable.flow import commander as rules
from engine.cardtable.flow.commander import CommanderDamage, SetCasts, WaiveTax
from engine.cardtable.flow.life import MAX_TOTAL
from engine.cardtable.model.state import State
from engine.rules import Seat
from game.i18n import _, number
from game.screens.cardtable.actions.dialog import CHROME
from game.screens.cardtable.actions.rows import Order
from game.screens.cardtable.moments.base import TotalsDialog, draw_player
from game.screens.cardtable.moments.tally import Total
from game.ui import Action, Colour, Rect, Ui, theme, widgets
from game.words.cards.terms import card_name

ACROSS = 5
NAME_WIDTH = 220
CELL_WIDTH = 168
HEADER = 56
GAP = 4
MOST_ROW = 48


def commanders(view: State) -> list[tuple[Seat, int]]:
    return [(seat, n) for seat, it in enumerate(view.players) for n in range(len(it.commanders))]


class CommanderGrid(TotalsDialog):
    """A row for each player and a column for each commander, five to a page."""

    _page = 0

    def build(self, ui: Ui) -> None:
        view, every = self.view, commanders(self.view)
        pages, count = max(1, -(-len(every) // ACROSS)), len(view.players) + 2
        shown = every[self._page % pages * ACROSS :][:ACROSS]
        across = max(2, min(ACROSS, len(every)))
        width = 56 + NAME_WIDTH + across * (CELL_WIDTH + GAP)
        height = CHROME + HEADER + 8 + count * (MOST_ROW + GAP)
        body = self.frame(ui, _("Commander damage"), width, height, icon="swords")
        header, body = body.cut_top(HEADER, gap=GAP)
        *rows, casts, tax = body.cut_bottom(8)[1].rows(count, GAP)
        casts, tax = casts.moved(dy=8), tax.moved(dy=8)
        self._draw_corner(ui, header.cut_left(NAME_WIDTH)[0], pages)
        for victim, row in enumerate(rows):
            life, name = row.cut_left(NAME_WIDTH - 12)[0].cut_right(56)
            draw_player(ui, self.table, victim, name)
            ui.text(
                number(view.players[victim].life), life, 16, 700, theme.MUTED, "right", min_size=13
            )
        for label, row in ((_("Casts"), casts), (_("Tax"), tax)):
            ui.text(label, row.cut_left(NAME_WIDTH)[0], 16, 600, theme.MUTED)
        columns = header.cut_left(NAME_WIDTH, gap=GAP)[1].columns(
            across if pages > 1 else len(shown) or 1, GAP
        )
        for (owner, index), column in zip(shown, columns, strict=False):
            self._draw_head(ui, column, owner, index)
            for victim, row in enumerate(rows):
                self._draw_damage(ui, _meet(column, row), victim, owner, index)
            self._draw_tax(ui, _meet(column, casts), _meet(column, tax), owner, index)

    def _draw_corner(self, ui: Ui, rect: Rect, pages: int) -> None:
        if pages == 1:
            limit = self.view.content.options.commander_damage_limit
            ui.text(_("{n} from one is lethal", n=limit), rect, 14, 500, theme.MUTED, min_size=13)
            return
        back, page, on = rect.cut_right(12)[1].inset(0, 8).split_x(1, 2, 1)
        for key, place, icon, step in (
            ("back", back, "chevron-left", -1),
            ("on", on, "chevron-right", 1),
        ):
            turn = partial(setattr, self, "_page", (self._page + step) % pages)
            widgets.icon_button(ui, f"page:{key}", place, icon, _("More commanders"), turn)
            ui.bind(Action.PREVIOUS if step < 0 else Action.NEXT, turn)
        ui.hint(Action.NEXT, _("More commanders"), turn)
        ui.text(f"{self._page % pages + 1} / {pages}", page, 16, 650, align="centre")

    def _draw_head(self, ui: Ui, rect: Rect, owner: Seat, index: int) -> None:
        colour = self.table.colours[owner]
        ui.panel(rect, theme.mix(theme.PANEL, theme.seat_style(colour).colour, 0.22), 8)
        token, words = rect.inset(8, 2).cut_left(22, gap=6)
        widgets.seat_token(ui, colour, *token.centre, 11, rim=False)
        name = card_name(self.view.players[owner].commanders[index].name)
        height = min(3, len(ui.wrap(name, words.w, 13, 650))) * 16
        ui.paragraph(name, words.centred(words.w, height), 13, 650, line_height=1.2)

    def _draw_damage(self, ui: Ui, rect: Rect, victim: Seat, owner: Seat, index: int) -> None:
        key = f"damage:{victim}:{owner}:{index}"
        order = partial(CommanderDamage, victim, owner, commander=index)
        total = self.total(key, lambda: rules.damage(self.view, victim, owner, index), order)
        value = self.tally.shown(total)
        share = min(1.0, value / self.view.content.options.commander_damage_limit)
        ui.panel(rect, theme.BACKGROUND if victim == owner else theme.RAISED, 8)
        if share:
            bar = rect.inset(8, 3).cut_bottom(3)[0]
            widgets.progress(ui, bar, share, theme.LOSS if share == 1 else theme.GOLD, track=None)
        ink = theme.LOSS if share == 1 else theme.TEXT if value else theme.MUTED
        self._count(ui, rect, total, ink, self.why_not(order(1)), MAX_TOTAL)

    def _draw_tax(self, ui: Ui, casts: Rect, tax: Rect, owner: Seat, index: int) -> None:
        def read() -> int:
            return sum(it.casts for it in self.view.players[owner].commanders[index : index + 1])

        def order(change: int) -> Order:
            return SetCasts(owner, max(0, min(read() + change, rules.MAX_CASTS)), index)

        ui.panel(casts, theme.RAISED, 8)
        total = self.total(f"casts:{owner}:{index}", read, order)
        self._count(ui, casts, total, theme.TEXT, self.why_not(order(1)), rules.MAX_CASTS)
        is_waived = self.view.players[owner].commanders[index].waived
        waive = WaiveTax(owner, index, not is_waived)
        label = _("Waived") if is_waived else f"+{number(rules.tax(self.view, owner, index))}"
        widgets.button(
            ui, f"tax:{owner}:{index}", tax, label, partial(self.send, waive), "outline",
            hint=_("Charge the tax") if is_waived else _("Waive the tax"),
            disabled=self.why_not(waive),
        )  # fmt: skip

    def _count(
        self, ui: Ui, rect: Rect, total: Total, ink: Colour, why_no_more: str | None, most: int
    ) -> None:
        """Unlike a stepper, it leaves the directions for moving about the grid."""
        key, value = str(total.key), self.tally.shown(total)

        def step(change: int, _repeats: int = 0) -> bool:
            if not (change > 0 and why_no_more):
                self.tally.set(total, max(0, min(self.tally.shown(total) + change, most)))
            return True

        is_first = not any(it.default for it in ui.layout.controls) and not why_no_more
        focused = ui.control(
            key, rect, partial(step, 1), hint=_("One more"), disabled=why_no_more, radius=8,
            default=is_first,
        )  # fmt: skip
        if focused:
            ui.hint(Action.SECONDARY, _("One fewer"), partial(step, -1))
            if not why_no_more:
                ui.hint(Action.TERTIARY, _("Five more"), partial(step, 5))
        less, rest = rect.cut_left(44)
        more, middle = rest.cut_right(44)
        for name, icon, place, change, usable in (
            ("less", "minus", less, -1, value > 0),
            ("more", "plus", more, 1, not why_no_more),
        ):
            ui.icon(icon, *place.centre, 16, theme.GOLD if usable else theme.fade(theme.MUTED, 0.3))
            ui.control(f"{key}:{name}", place, focusable=False, on_hold=partial(step, change))
        ui.text(number(value), middle, 20, 750, ink, "centre", min_size=13)

    def on_wheel(self, x: float, y: float, rows: int) -> bool:
        end = ":less" if rows > 0 else ":more"
        under = (it for it in self.mount.layout.controls if it.focusable and it.rect.contains(x, y))
        cell = next(under, None)
        button = self.mount.layout.control(cell.key + end) if cell else None
        if button and button.on_hold:
            button.on_hold(0)
            self.invalidate()
        return button is not None


def _meet(column: Rect, row: Rect) -> Rect:
    return Rect(column.x, row.y, column.w, row.h)
