"""Choosing the dice to roll or the coins to flip."""

from functools import partial
from operator import setitem

from engine.cardtable.actions import dice as rules
from engine.cardtable.actions.dice import FlipCoins, RollDice
from game.i18n import _
from game.screens.cardtable.actions.dialog import BUTTON, GAP, ROW, TableDialog
from game.screens.cardtable.actions.rows import Call
from game.screens.cardtable.moments.dice import Dice, style_of
from game.ui import Rect, Ui, theme, widgets

SHAPES = {
    4: "triangle", 6: "square", 8: "diamond", 10: "gem", 12: "pentagon", 20: "hexagon",
    100: "percent",
}  # fmt: skip


class Roller(TableDialog):
    """A press on a die rolls so many of it. It opens as it was last used."""

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._dice = self.table.part(Dice)
        roll, flip = self._dice.last_roll, self._dice.last_flip
        self._numbers = {"count": roll.count, "flips": flip.count or 1, "thumbs": flip.thumbs}

    def build(self, ui: Ui) -> None:
        body = self.frame(ui, _("Dice and coins"), 720, 456, icon="dices")
        count, body = body.cut_top(ROW, gap=GAP)
        self._stepper(ui, "count", count, _("Dice to roll"), 1, rules.MAX_DICE)
        dice, body = body.cut_top(100, gap=20)
        for sides, cell in zip(rules.SIDES, dice.columns(len(rules.SIDES), GAP), strict=True):
            self._draw_die(ui, cell, sides)
        rule, body = body.cut_top(1, gap=19)
        ui.fill(rule, theme.LINE)
        flips, thumbs = body.rows(2, GAP, ROW)
        self._stepper(ui, "flips", flips, _("Coins to flip"), 1, rules.MAX_FLIPS)
        self._stepper(ui, "thumbs", thumbs, _("Krark’s Thumbs"), 0, rules.MAX_THUMBS)
        left, right = body.cut_bottom(BUTTON)[0].columns(2, gap=12)
        for key, rect, label, icon, times in (
            ("flip", left, _("Flip"), "coins", self._numbers["flips"]),
            ("streak", right, _("Flip until one is lost"), "repeat", None),
        ):
            flip = FlipCoins(times, self._numbers["thumbs"], style_of(self.shell))
            throw = partial(self._throw, flip)
            widgets.button(ui, key, rect, label, throw, icon=icon, disabled=self.why_not(flip))

    def _stepper(self, ui: Ui, key: str, rect: Rect, label: str, low: int, high: int) -> None:
        value, change = self._numbers[key], partial(setitem, self._numbers, key)
        widgets.stepper(ui, key, rect, value, change, low=low, high=high, label=label)

    def _draw_die(self, ui: Ui, rect: Rect, sides: int) -> None:
        roll = RollDice(sides, self._numbers["count"], style_of(self.shell))
        is_usual, throw = sides == self._dice.last_roll.sides, partial(self._throw, roll)
        focused = ui.control(
            f"d{sides}", rect, throw, hint=_("Roll"), default=is_usual, disabled=self.why_not(roll)
        )
        ui.panel(rect, theme.LINE if focused else theme.RAISED)
        shape, label = rect.inset(4, 10).cut_top(54)
        colour = theme.seat_style(self.table.colours[self.seat]).colour
        ui.icon(SHAPES[sides], *shape.centre, 44, colour, stroke=1.6)
        name = f"{roll.count}d{sides}" if roll.count > 1 else f"d{sides}"
        ui.text(name, label, 17, 700, align="centre", min_size=13)

    def _throw(self, order: RollDice | FlipCoins) -> None:
        if isinstance(order, RollDice):
            self._dice.last_roll = order
        else:
            self._dice.last_flip = order
        self.finish(order)
