"""The market's panel: what is in force, the forecast, and what is left in the building pools."""

from typing import NamedTuple

from engine.estates.content import MarketEvent
from engine.estates.state import State
from game.i18n import _, ngettext, number
from game.ui import Colour, Rect, Ui, theme
from game.words.estates.terms import market_effect

HEADING = 30
ROWS = 4


class Row(NamedTuple):
    icon: str
    what: str
    when: str
    colour: Colour = theme.TEXT


class Outlook(NamedTuple):
    rows: tuple[Row, ...]
    houses: int | None
    towers: int | None


def market_icon(event: MarketEvent) -> str:
    if event.effect == "rent_multiplier":
        return "trending-down" if event.magnitude_pct < 0 else "trending-up"
    return "tag" if event.effect == "acquisition_multiplier" else "landmark"


def outlook(view: State) -> Outlook:
    events, rows = view.content.events, [Row("minus", _("Steady"), _("now"), theme.MUTED)]
    if view.market:
        event, turns = events[view.market.event], max(1, view.market.turn - view.turn)
        left = ngettext("{n} turn left", "{n} turns left", turns)
        rows = [Row(market_icon(event), market_effect(event), left, theme.LOSS)]
    for due in view.forecast[: ROWS - 1]:
        event, turns = events[due.event], due.turn - view.turn
        when = ngettext("in {n} turn", "in {n} turns", turns) if turns > 0 else _("next")
        rows.append(Row(market_icon(event), market_effect(event), when))
    return Outlook(tuple(rows), view.subsidiaries, view.conglomerates)


def draw_market(ui: Ui, rect: Rect, market: Outlook) -> None:
    ui.panel(rect, theme.PANEL)
    head, body = rect.inset(16, 5).cut_top(HEADING)
    for icon, count in (("building-2", market.towers), ("house", market.houses)):
        if count is not None:
            taken = ui.text(number(count), head, 14, 700, align="right")
            ui.icon(icon, taken.x - 13, head.cy, 16, theme.MUTED)
            head = head.cut_right(taken.w + 40)[1]
    ui.text(_("Market").upper(), head, 13, 700, theme.MUTED)
    for row, cell in zip(market.rows, body.rows(len(market.rows)), strict=True):
        mark, words = cell.cut_left(20, gap=10)
        ui.icon(row.icon, mark.cx, mark.cy, 18, row.colour)
        taken = ui.text(row.when, words, 14, 500, theme.MUTED, "right")
        ui.text(row.what, words.cut_right(taken.w + 8)[1], 15, 600, row.colour, min_size=13)
