"""My estates: every tile of one's own, with what each action would cost and do."""

from functools import partial
from typing import NamedTuple, TypeAlias

from engine.estates import commands as cmd
from engine.estates import holdings, prices
from engine.estates.manage import MAX_BOOSTS
from game.i18n import N_, _, ngettext, number
from game.screens.estates.decisions import parts, rehearsal
from game.ui import Action, Rect, Ui, theme, widgets
from game.words.estates.terms import money, refusal, signed_money
from game.words.themed import name_of

WIDTH = 1160
ROW_HEIGHT = 56
ROW_GAP = 6
MIN_ROWS = 3
CHROME_HEIGHT = 168
TILE_WIDTH = 356

OBSTACLES = {
    "not_buildable": N_("Not on a utility"),
    "group_incomplete": N_("Needs the whole group"),
    "mortgaged_in_group": N_("Group has a mortgage"),
    "top_level": N_("Fully built"),
    "uneven_build": N_("Build evenly"),
    "uneven_sale": N_("Sell evenly"),
    "pool_exhausted": N_("The pool is short"),
    "build_limit": N_("More next turn"),
    "no_buildings": N_("Nothing built"),
    "buildings_in_group": N_("Group has buildings"),
    "mortgaged": N_("Mortgaged"),
    "boost_limit": N_("Fully boosted"),
}
"""Refusals in the few words that fit on a button. The footer gives the sentence."""

Manage: TypeAlias = cmd.Build | cmd.Sell | cmd.Boost | cmd.Mortgage | cmd.Redeem


class _Deal(NamedTuple):
    key: str
    icon: str
    label: str
    help: str


DEALS: dict[type[cmd.TileCommand], _Deal] = {
    cmd.Build: _Deal("build", "hammer", N_("Build"), N_("Raises the rent by one level.")),
    cmd.Sell: _Deal("sell", "coins", N_("Sell"), N_("Sells one building back to the bank.")),
    cmd.Boost: _Deal("boost", "zap", N_("Boost"), N_("Raises the next rent billed here, once.")),
    cmd.Mortgage: _Deal(
        "loan", "landmark", N_("Mortgage"), N_("Cash now, but no rent until you redeem it.")
    ),
    cmd.Redeem: _Deal("loan", "key-round", N_("Redeem"), N_("Repays the loan, so it earns again.")),
}
"""Mortgage and Redeem share a key, as one takes the other's place and the focus should stay."""


class ManageDialog(parts.LiveDialog):
    def build(self, ui: Ui) -> None:
        tiles = self._tiles()
        height = CHROME_HEIGHT + max(MIN_ROWS, len(tiles)) * (ROW_HEIGHT + ROW_GAP)
        body = self.live_frame(ui, _("My estates"), "building-2", WIDTH, height)
        footer, body = body.cut_bottom(44, gap=12)
        ui.bind(Action.SECONDARY, self.close)
        self._advice = "", theme.MUTED
        if tiles:
            row = partial(self._row, ui)
            widgets.scroll_list(ui, "estates", body, tiles, ROW_HEIGHT, row, gap=ROW_GAP)
        else:
            words = _("You own nothing yet. Win an auction, or make a trade.")
            ui.text(words, body, 18, 500, theme.MUTED, "centre")
        self._footer(ui, footer)

    def _tiles(self) -> list[int]:
        """Whole groups come first, as that is where there is most to do."""
        view, seat = self.desk.view, self.desk.seat
        return sorted(
            holdings.tiles_of(view, seat),
            key=lambda tile: (
                not holdings.owns_group(view, seat, tile),
                view.content.group_of[tile],
            ),
        )

    def _row(self, ui: Ui, tile: int, rect: Rect) -> None:
        view = self.desk.view
        label, rest = rect.cut_left(TILE_WIDTH, gap=ROW_GAP)
        self._tile(ui, label, tile)
        loan: type[Manage] = cmd.Redeem if view.estates[tile].mortgaged else cmd.Mortgage
        boost = [cmd.Boost] if view.content.rules.rent_boost else []
        kinds: list[type[Manage]] = [cmd.Build, cmd.Sell, *boost, loan]
        for kind, cell in zip(kinds, rest.columns(len(kinds), ROW_GAP), strict=True):
            self._deal(ui, cell, tile, kind(view.content.tiles[tile].id))

    def _tile(self, ui: Ui, rect: Rect, tile: int) -> None:
        desk, view = self.desk, self.desk.view
        estate, size = view.estates[tile], len(view.content.group_of[tile])
        ui.panel(rect, theme.RAISED, 10)
        mark, rest = rect.inset(8).cut_left(28, gap=12)
        parts.swatch(ui, mark, desk, tile)
        top, bottom = rest.cut_right(4)[1].rows(2)
        rent = ui.text(money(prices.rent(view, tile)), top, 17, 700, align="right")
        ui.text(
            name_of(view.content.tiles[tile]), top.cut_right(rent.w + 8)[1], 17, 650, min_size=14
        )
        caption = ui.text(_("rent"), bottom, 13, 500, theme.MUTED, "right")
        owned = holdings.owned_in_group(view, desk.seat, tile)
        facts = [_("Whole group") if owned == size else _("{some} of {all}", some=owned, all=size)]
        if estate.level == view.content.rules.max_houses_per_property:
            facts.append(_("tower"))
        elif estate.level:
            facts.append(ngettext("{n} house", "{n} houses", estate.level))
        if estate.boosts:
            facts.append(_("boost {some}/{all}", some=estate.boosts, all=MAX_BOOSTS))
        if estate.mortgaged:
            facts.append(_("mortgaged"))
        colour = theme.LOSS if estate.mortgaged else theme.GAIN if owned == size else theme.MUTED
        ui.text(" · ".join(facts), bottom.cut_right(caption.w + 8)[1], 13, 500, colour)

    def _deal(self, ui: Ui, rect: Rect, tile: int, command: Manage) -> None:
        desk, view, deal = self.desk, self.desk.view, DEALS[type(command)]
        obstacle = rehearsal.obstacle(view, desk.seat, command)
        why_not = refusal(obstacle) if obstacle else desk.why_not(command)
        focused = ui.control(
            f"{deal.key}:{command.tile}",
            rect,
            self.guard(partial(desk.send, command), repeatable=True),
            hint=_(deal.label),
            disabled=why_not,
            default=not why_not and deal.key == "build",
            radius=10,
        )
        if focused:
            self._advice = (why_not, theme.FOCUS) if why_not else (_(deal.help), theme.TEXT)
        if why_not:
            ui.panel(rect, theme.RAISED if focused else None, 10, border=theme.RAISED)
        else:
            ui.panel(rect, theme.mix(theme.LINE, theme.MUTED, 0.15 if focused else 0), 10)
        top, bottom = rect.inset(12, 8).rows(2)
        ink = theme.MUTED if why_not else theme.TEXT
        if obstacle:
            ui.text(_(OBSTACLES.get(obstacle, "")), bottom, 13, 500, theme.MUTED)
        else:
            after = rehearsal.after(view, desk.seat, command)
            cash = after.players[desk.seat].cash - desk.cash
            tone = theme.GAIN if cash > 0 and not why_not else ink
            taken = ui.text(signed_money(cash), top, 14, 700, tone, "right")
            top = top.cut_right(taken.w + 4)[1]
            rents = parts.change(money(prices.rent(view, tile)), money(prices.rent(after, tile)))
            soft = theme.MUTED if why_not else theme.mix(theme.MUTED, theme.TEXT, 0.5)
            ui.text(_("Rent {amount}", amount=rents), bottom, 13, 500, soft)
        mark, words = top.cut_left(16, gap=6)
        ui.icon(deal.icon, mark.cx, mark.cy, 15, theme.MUTED if why_not else theme.FOCUS)
        ui.text(_(deal.label), words, 15, 650, ink, min_size=13)

    def _footer(self, ui: Ui, rect: Rect) -> None:
        view = self.desk.view
        ui.panel(rect, theme.BACKGROUND, 10)
        room = rect.inset(16, 0)
        if view.subsidiaries is not None or view.conglomerates is not None:
            houses, towers = (
                _("any number") if left is None else number(left)
                for left in (view.subsidiaries, view.conglomerates)
            )
            pools = _("Houses left: {houses} · Towers left: {towers}", houses=houses, towers=towers)
            room = room.cut_right(ui.text(pools, room, 14, 500, theme.MUTED, "right").w + 16)[1]
        words, colour = self._advice
        ui.text(words, room, 15, 600, colour, min_size=13)
