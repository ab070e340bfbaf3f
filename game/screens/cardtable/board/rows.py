"""The top bar's own actions: choosing a layout, seen in little, and the list of the rarer ones."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from game.i18n import N_, _
from game.screens.cardtable.actions.part import Actions
from game.screens.cardtable.actions.rows import Call, Row
from game.screens.cardtable.board.layouts import Layout
from game.screens.cardtable.board.top_bar import offered_rows
from game.ui import Dialog, Rect, Ui, theme, widgets

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

CHOICES = {
    Layout("single"): N_("One board"),
    Layout("split"): N_("Two, one above"),
    Layout("split", "right"): N_("Two, side by side"),
    Layout("grid"): N_("Grid"),
    Layout("focus"): N_("Others above"),
    Layout("focus", "right"): N_("Others at the right"),
    Layout("focus", "bottom"): N_("Others below"),
    Layout("teams"): N_("Teams"),
}
ACROSS, TILE_HEIGHT, GAP = 4, 160, 12
MORE = (
    "spectators", "mat", "fullscreen", "help", "pause_game", "restart", "end", "edit_deck", "leave",
)  # fmt: skip
BUTTON_HEIGHT = 48


class LayoutDialog(Dialog):
    def __init__(self, table: CardTableScreen) -> None:
        self._table = table

    def build(self, ui: Ui) -> None:
        seating = self._table.seating
        body = self.frame(ui, _("Layout"), 900, 2 * TILE_HEIGHT + 120)
        tiles = [tile for row in body.rows(2, GAP) for tile in row.columns(ACROSS, GAP)]
        for (layout, label), tile in zip(CHOICES.items(), tiles, strict=True):
            if layout.name not in seating.offered:
                continue
            now = seating.layout
            is_chosen = now.name == layout.name and (
                now.side == layout.side or now.name not in ("split", "focus")
            )
            key, choose = f"{layout.name}:{layout.side}", partial(self._choose, layout)
            focused = ui.control(key, tile, choose, hint=_("Choose"), default=is_chosen)
            ui.panel(tile, theme.LINE if focused else theme.RAISED)
            words, picture = tile.inset(12, 10).cut_bottom(24, 6)
            self._draw_little(ui, picture, layout)
            ink = theme.GOLD if is_chosen else theme.TEXT
            ui.text(_(label), words, 15, 700, ink, "centre", min_size=13)

    def _draw_little(self, ui: Ui, rect: Rect, layout: Layout) -> None:
        table = self._table
        area, colours = table.seating.area, table.colours
        across, down = rect.w / area.w, rect.h / area.h
        for seat, (x, y, w, h) in table.seating.cells(layout).cells.items():
            cell = Rect(
                rect.x + (x - area.x) * across, rect.y + (y - area.y) * down, w * across, h * down
            )
            colour = theme.seat_style(colours[seat]).colour
            ui.panel(cell.inset(0.5), theme.fade(colour, 0.9 if seat == table.viewed else 0.5), 3)

    def _choose(self, layout: Layout) -> None:
        self.close()
        self._table.choose_layout(layout.name, layout.side)


class MoreDialog(Dialog):
    def __init__(self, table: CardTableScreen) -> None:
        self._actions = table.part(Actions)

    def build(self, ui: Ui) -> None:
        call = self._actions.call()
        rows = offered_rows(call, MORE)
        down = -(-len(rows) // 2)
        body = self.frame(ui, _("More"), 720, down * (BUTTON_HEIGHT + GAP) + 96)
        cells = (it for side in body.columns(2, GAP) for it in side.rows(down, GAP, BUTTON_HEIGHT))
        for row, cell in zip(rows, cells, strict=False):
            run, why_not = partial(self._run, row.id), row.obstacle(call)
            widgets.button(ui, row.id, cell, row.words(call), run, icon=row.icon, disabled=why_not)

    def _run(self, row: str) -> None:
        self.close()
        self._actions.run(row)


def _has_choice(call: Call) -> bool:
    return len(call.table.seating.offered) > 1


def _is_elsewhere(call: Call) -> bool:
    return call.player != call.table.viewed


ROWS = [
    Row(
        "layout",
        N_("Layout…"),
        "layout-dashboard",
        "table",
        run=lambda call: call.open(LayoutDialog(call.table)),
        group="view",
        when=_has_choice,
        anyone=True,
    ),
    Row(
        "more",
        N_("More…"),
        "ellipsis",
        "table",
        run=lambda call: call.open(MoreDialog(call.table)),
        group="view",
        rank=99,
        anyone=True,
    ),
    Row(
        "view_board",
        N_("View this board"),
        "scan-eye",
        "player",
        run=lambda call: call.table.show_board(call.player),
        rank=10,
        when=_is_elsewhere,
        anyone=True,
    ),
]
