"""One player's life, poison, trackers and titles, and life for several at once."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Literal

from engine.cardtable.flow import teams
from engine.cardtable.flow.life import MAX_TOTAL, ChangeLife, Drain, foreseen
from engine.cardtable.flow.trackers import (
    MAX_SPEED,
    MAX_TRACKER_NAME,
    STANDARD_TRACKERS,
    ChangePoison,
    ChangeTracker,
    SetDaytime,
    SetTitle,
    Title,
    holds,
)
from engine.rules import Seat
from game.i18n import N_, _, number
from game.screens.cardtable.actions.rows import Order
from game.screens.cardtable.moments.base import (
    BUTTON,
    CHROME,
    GAP,
    ROW,
    TableDialog,
    TotalsDialog,
    cells,
    tall,
)
from game.screens.cardtable.moments.ending import ask_to_eliminate
from game.ui import Action, Prompt, Rect, Ui, theme, widgets
from game.words.cards.players import tracker_name

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

TITLES: Mapping[Title, str] = {
    "monarch": N_("Monarch"),
    "initiative": N_("Initiative"),
    "blessing": N_("City’s blessing"),
}
DAYTIMES: Mapping[Literal["day", "night"] | None, str] = {
    None: N_("Neither"),
    "day": N_("Day"),
    "night": N_("Night"),
}
EVERYONE, OPPONENTS, DRAIN = range(3)
LINE = 30
TRACKER_ROW = 51


class PlayerDialog(TotalsDialog):
    def __init__(self, table: CardTableScreen, seat: Seat, player: Seat) -> None:
        super().__init__(table, seat)
        self._player = player

    def opened(self) -> None:
        self.focus("life")

    def build(self, ui: Ui) -> None:
        view, who = self.view, self._player
        player = view.players[who]
        body = self.frame(ui, self.table.names[who], 900, 504, icon="heart-pulse")
        left, right = body.columns(2, gap=24)
        life, left = left.cut_top(88, gap=GAP)
        change: Callable[[int], Order] = partial(ChangeLife, player=who)
        self._total(ui, "life", life, _("Life"), player.life, change, low=-MAX_TOTAL, size=40)
        poison, *titles, daytime, out = left.rows(6, GAP)
        change = partial(ChangePoison, player=who)
        self._total(ui, "poison", poison, _("Poison"), player.poison, change)
        for (title, label), row in zip(TITLES.items(), titles, strict=True):
            order = SetTitle(title, who, held=not holds(view, who, title))
            flip = partial(self._send_regardless, order)
            widgets.toggle(
                ui, title, row, _(label), not order.held, flip, disabled=self.why_not(order)
            )
        times = list(DAYTIMES)
        widgets.chooser(
            ui,
            "daytime",
            daytime,
            _("Day or night"),
            [_(label) for label in DAYTIMES.values()],
            times.index(view.table.daytime),
            lambda index: self.send(SetDaytime(times[index])),
        )
        eliminate = partial(ask_to_eliminate, self.table, self.seat, who)
        widgets.button(
            ui,
            "eliminate",
            out,
            _("Eliminate…"),
            eliminate,
            "outline",
            icon="skull",
            disabled=self._obstacle,
        )
        self._draw_trackers(ui, right)
        if (count := len(view.players)) > 1:
            ui.bind(Action.PREVIOUS, partial(self._show, (who - 1) % count))
            ui.hint(Action.NEXT, _("Next player"), partial(self._show, (who + 1) % count))

    @property
    def _obstacle(self) -> str | None:
        return self.why_not(ChangeLife(1, self._player))

    @property
    def _trackers(self) -> list[str]:
        held = self.view.players[self._player].trackers
        return list(dict.fromkeys([*STANDARD_TRACKERS, *(it.name for it in held)]))

    def _draw_trackers(self, ui: Ui, rect: Rect) -> None:
        who = self._player
        player = self.view.players[who]
        more, rect = rect.cut_bottom(ROW, gap=GAP)

        def draw(name: str, row: Rect) -> None:
            label, high = tracker_name(name), MAX_SPEED if name == "speed" else MAX_TOTAL
            change = partial(ChangeTracker, name, player=who)
            shown = label[:1].upper() + label[1:]
            self._total(ui, f"tracker:{name}", row, shown, player.tracker(name), change, high=high)

        widgets.scroll_list(ui, "trackers", rect, self._trackers, TRACKER_ROW, draw)
        label = _("Another tracker…")
        widgets.button(
            ui, "new", more, label, self._ask_name, "outline", icon="plus", disabled=self._obstacle
        )

    def _total(
        self,
        ui: Ui,
        key: str,
        rect: Rect,
        label: str,
        actual: int,
        order: Callable[[int], Order],
        *,
        low: int = 0,
        high: int = MAX_TOTAL,
        size: float = 18,
    ) -> None:
        cell = (key, self._player)
        value, change = self.tally.shown(cell, actual), partial(self.tally.set, cell, actual, order)
        widgets.stepper(
            ui,
            key,
            rect,
            value,
            change,
            low=low,
            high=high,
            label=label,
            size=size,
            disabled=self._obstacle,
        )
        # A stepper keeps left and right, so a button crosses between the two columns.
        if ui.focused(key):
            is_tracker = key.startswith("tracker:")
            label, other = (
                (_("Life"), "life")
                if is_tracker
                else (_("Trackers"), "tracker:" + self._trackers[0])
            )
            ui.hint(Action.TERTIARY, label, partial(self.focus, other))

    def _send_regardless(self, order: Order, _value: object) -> None:
        self.send(order)

    def _show(self, player: Seat) -> None:
        self._player = player

    def _ask_name(self) -> None:
        def order(name: str) -> ChangeTracker:
            return ChangeTracker(name, 1, self._player)

        prompt = Prompt(
            _("What does it count?"),
            lambda name: self.send(order(name)),
            limit=MAX_TRACKER_NAME,
            check=lambda name: self.why_not(order(name)),
        )
        self.shell.push(prompt)


class LifeForMany(TableDialog):
    """It shows every total as it would be."""

    def __init__(self, table: CardTableScreen, seat: Seat, scope: int) -> None:
        super().__init__(table, seat)
        self._scope, self._amount, self._gains = scope, 1, False

    def build(self, ui: Ui) -> None:
        players = teams.remaining(self.view)
        height = CHROME + 2 * (BUTTON + 12) + tall(len(players), 2, LINE) + 24 + BUTTON
        body = self.frame(ui, _("Life for several"), 680, height, icon="heart-pulse")
        row, body = body.cut_bottom(BUTTON, gap=24)
        scopes, body = body.cut_top(BUTTON, gap=12)
        labels = [_("Everyone"), _("Opponents"), _("Drain")]
        widgets.tabs(ui, "scope", scopes, labels, self._scope, partial(setattr, self, "_scope"))
        amount, body = body.cut_top(BUTTON, gap=12)
        order = self._order
        apply, why_not = partial(self.finish, order), self.why_not(order)
        widgets.stepper(
            ui,
            "amount",
            amount,
            self._amount,
            partial(setattr, self, "_amount"),
            low=1,
            high=MAX_TOTAL,
            label=_("Life each"),
            on_press=apply,
            hint=_("Apply"),
            default=True,
        )
        changes = foreseen(self.view, self.seat, order)
        for seat, cell in zip(players, cells(body, len(players), 2, LINE), strict=True):
            figures, name = cell.inset(8, 0).cut_right(130, gap=4)
            self.player(ui, seat, name, 15)
            life, change = self.view.players[seat].life, changes.get(seat, 0)
            words = f"{number(life)} → {number(life + change)}" if change else number(life)
            ink = theme.MUTED if not change else theme.GAIN if change > 0 else theme.LOSS
            ui.text(words, figures, 16, 700, ink, "right", min_size=13)
        left, right = row.columns(2, gap=12)
        if self._scope != DRAIN:
            change_way = partial(setattr, self, "_gains")
            widgets.toggle(ui, "gains", left, _("They gain it"), self._gains, change_way)
        widgets.button(ui, "apply", right, _("Apply"), apply, "primary", disabled=why_not)

    @property
    def _order(self) -> ChangeLife | Drain:
        if self._scope == DRAIN:
            return Drain(self._amount)
        change = self._amount if self._gains else -self._amount
        return ChangeLife(change, scope="everyone" if self._scope == EVERYONE else "opponents")
