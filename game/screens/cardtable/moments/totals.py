"""One player's life, poison, trackers and titles, and life for several at once."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal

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
from engine.cardtable.model.state import Player
from game.i18n import N_, _, number
from game.screens.cardtable.actions.dialog import BUTTON, CHROME, GAP, ROW, TableDialog
from game.screens.cardtable.actions.rows import Call, Order
from game.screens.cardtable.moments.base import TotalsDialog, cells, draw_player, tall
from game.screens.cardtable.moments.ending import ask_to_eliminate
from game.screens.cardtable.moments.tally import Total
from game.ui import Action, Prompt, Rect, Ui, theme, widgets
from game.words.cards.players import tracker_name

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
LINE = 36
TRACKER_ROW = 51


class PlayerDialog(TotalsDialog):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._player = call.player

    def opened(self) -> None:
        self.focus("life")

    def build(self, ui: Ui) -> None:
        view, who = self.view, self._player
        body = self.frame(ui, self.table.names[who], 900, 504, icon="heart-pulse")
        left, right = body.columns(2, gap=24)
        life, left = left.cut_top(88, gap=GAP)
        poison, *titles, daytime, out = left.rows(6, GAP)
        total = self._total("life", lambda it: it.life, ChangeLife)
        self._stepper(ui, "life", life, _("Life"), total, low=-MAX_TOTAL, size=40)
        total = self._total("poison", lambda it: it.poison, ChangePoison)
        self._stepper(ui, "poison", poison, _("Poison"), total)
        for title, row in zip(TITLES, titles, strict=True):
            self._draw_title(ui, row, title)
        times, labels = list(DAYTIMES), [_(label) for label in DAYTIMES.values()]
        widgets.chooser(
            ui, "daytime", daytime, _("Day or night"), labels, times.index(view.table.daytime),
            lambda index: self.send(SetDaytime(times[index])),
        )  # fmt: skip
        widgets.button(
            ui, "eliminate", out, _("Eliminate…"), partial(ask_to_eliminate, self.call, who),
            "outline", icon="skull", disabled=self._obstacle,
        )  # fmt: skip
        self._draw_trackers(ui, right)
        if (count := len(view.players)) > 1:
            show = partial(setattr, self, "_player")
            ui.bind(Action.PREVIOUS, partial(show, (who - 1) % count))
            ui.hint(Action.NEXT, _("Next player"), partial(show, (who + 1) % count))
            self._draw_players(ui, body)

    @property
    def _obstacle(self) -> str | None:
        return self.why_not(ChangeLife(1, self._player))

    @property
    def _trackers(self) -> list[str]:
        held = self.view.players[self._player].trackers
        return list(dict.fromkeys([*STANDARD_TRACKERS, *(it.name for it in held)]))

    def _total(self, key: str, read: Callable[[Player], int], order: Callable[..., Order]) -> Total:
        who = self._player
        return self.total(
            (key, who), lambda: read(self.view.players[who]), partial(order, player=who)
        )

    def _draw_players(self, ui: Ui, body: Rect) -> None:
        """In the title's line, for a mouse. The shoulders do the same."""
        table, count = self.table, len(self.view.players)
        strip = Rect(body.right - 48 - 36 * count, body.y - 48, 36 * count, 32)
        for seat, cell in enumerate(strip.columns(count)):
            show = partial(setattr, self, "_player", seat)
            ui.control(f"player:{seat}", cell, show, hint=table.names[seat], focusable=False)
            radius = 16 if seat == self._player else 11
            widgets.seat_token(ui, table.colours[seat], *cell.centre, radius, rim=radius > 11)

    def _draw_title(self, ui: Ui, rect: Rect, title: Title) -> None:
        is_held = holds(self.view, self._player, title)
        order = SetTitle(title, self._player, held=not is_held)
        widgets.toggle(
            ui, title, rect, _(TITLES[title]), is_held, lambda _on: self.send(order),
            disabled=self.why_not(order),
        )  # fmt: skip

    def _draw_trackers(self, ui: Ui, rect: Rect) -> None:
        more, rect = rect.cut_bottom(ROW, gap=GAP)

        def draw(name: str, row: Rect) -> None:
            key, label = f"tracker:{name}", tracker_name(name)
            total = self._total(key, lambda it: it.tracker(name), partial(ChangeTracker, name))
            high = MAX_SPEED if name == "speed" else MAX_TOTAL
            self._stepper(ui, key, row, label[:1].upper() + label[1:], total, high=high)

        widgets.scroll_list(ui, "trackers", rect, self._trackers, TRACKER_ROW, draw)
        label = _("Another tracker…")
        widgets.button(
            ui, "new", more, label, self._ask_name, "outline", icon="plus", disabled=self._obstacle
        )

    def _stepper(
        self,
        ui: Ui,
        key: str,
        rect: Rect,
        label: str,
        total: Total,
        *,
        low: int = 0,
        high: int = MAX_TOTAL,
        size: float = 18,
    ) -> None:
        widgets.stepper(
            ui, key, rect, self.tally.shown(total), partial(self.tally.set, total), low=low,
            high=high, label=label, size=size, disabled=self._obstacle,
        )  # fmt: skip
        # A stepper keeps left and right, so a button crosses between the two columns.
        if ui.focused(key) and key.startswith("tracker:"):
            ui.hint(Action.TERTIARY, _("Life"), partial(self.focus, "life"))
        elif ui.focused(key):
            first = f"tracker:{self._trackers[0]}"
            ui.hint(Action.TERTIARY, _("Trackers"), partial(self.focus, first))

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

    def __init__(self, call: Call, scope: int) -> None:
        super().__init__(call)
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
            ui, "amount", amount, self._amount, partial(setattr, self, "_amount"), low=1,
            high=MAX_TOTAL, label=_("Life each"), on_press=apply, hint=_("Apply"), default=True,
        )  # fmt: skip
        changes = foreseen(self.view, self.seat, order)
        for seat, cell in zip(players, cells(body, len(players), 2, LINE), strict=True):
            ui.panel(cell, theme.BACKGROUND, 8)
            figures, name = cell.inset(10, 0).cut_right(130, gap=4)
            draw_player(ui, self.table, seat, name, 15)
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
