"""The opening hand: keep it, or take another."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.cardtable.flow import teams
from engine.cardtable.flow.mulligan import Keep, Mulligan, to_bottom, undecided
from engine.cardtable.model.pieces import PieceId
from engine.rules import Seat
from game.i18n import N_, _, ngettext
from game.screens.cardtable.actions.dialog import BUTTON, GAP
from game.screens.cardtable.moments.base import Question, draw_player
from game.screens.cardtable.moments.picking import pick_from
from game.ui import Action, Rect, Ui, theme, widgets
from game.words.cards.terms import choice_label

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

RULES = {
    "london": N_("Each mulligan costs one card, which goes to the bottom."),
    "first_free": N_("Each mulligan after the first costs one card."),
    "friendly": N_("Mulligans cost nothing."),
    "free": N_("Put as many cards on the bottom as you like."),
}


def starter_words(table: CardTableScreen) -> str:
    first = table.view.turn.first
    return (
        _("You start") if table.seats == (first,) else _("{name} starts", name=table.names[first])
    )


class OpeningHand(Question):
    def __init__(self, table: CardTableScreen, seat: Seat) -> None:
        super().__init__(table, seat, table.view.table.deals)
        self._bottom: list[PieceId] = []

    def opened(self) -> None:
        self.guard.lift()

    def on_view(self) -> None:
        hand = self.view.ids("hand", self.seat)
        self._bottom = [key for key in self._bottom if key in hand]

    def build(self, ui: Ui) -> None:
        view, table = self.view, self.table
        title = _("Your opening hand")
        if table.couch.is_shared:
            title = _("{name}’s opening hand", name=table.names[self.seat])
        body = self.frame(ui, title, 1200, 540, icon="hand")
        facts, body = body.cut_top(28, gap=12)
        buttons, body = body.cut_bottom(BUTTON, gap=12)
        advice, body = body.cut_bottom(28, gap=4)
        self._draw_facts(ui, facts)
        ui.text(self._situation(), body.cut_top(20)[0].moved(dy=-10), 16, 500, theme.MUTED)
        body = body.cut_top(12)[1]
        allowed = to_bottom(view, self.seat)
        pick = self._toggle if allowed.stop > 1 else None
        pick_from(
            ui, "hand", body, view.at("hand", self.seat), pick, _("To the bottom, or back"),
            picked=self._bottom, mark="arrow-down-to-line",
        )  # fmt: skip
        owed = allowed.start - len(self._bottom)
        ink = theme.GOLD if owed > 0 else theme.MUTED
        ui.text(self._advice(owed), advice, 17, 600, ink, "centre")
        self._draw_buttons(ui, buttons)
        self.table_hints(ui)

    def _draw_facts(self, ui: Ui, rect: Rect) -> None:
        table, rule = self.table, self.view.content.options.mulligan
        words = starter_words(table)
        starter, rest = rect.cut_right(min(340, ui.measure(words, 16, 650) + 36), gap=16)
        token, name = starter.cut_left(26, gap=GAP)
        widgets.seat_token(ui, table.colours[self.view.turn.first], *token.centre, 13, rim=False)
        ui.text(words, name, 16, 650, min_size=13)
        label = ui.text(choice_label("mulligan", rule), rest, 16, 700, theme.GOLD)
        if rule in RULES:
            ui.text(_(RULES[rule]), rest.cut_left(label.w, gap=12)[1], 16, 500, theme.MUTED)

    def _situation(self) -> str:
        view, names = self.view, self.table.names
        said = []
        if taken := view.players[self.seat].mulligans:
            said.append(
                ngettext("You have taken {n} mulligan.", "You have taken {n} mulligans.", taken)
            )
        if (archenemy := view.table.archenemy) == self.seat:
            said.append(_("You are the archenemy."))
        elif archenemy is not None:
            said.append(_("{name} is the archenemy.", name=names[archenemy]))
        elif mates := [names[it] for it in teams.side(view, self.seat) if it != self.seat]:
            said.append(_("You play with {names}.", names=", ".join(mates)))
        return " ".join(said)

    def _advice(self, owed: int) -> str:
        if owed > 0:
            return ngettext(
                "To keep, choose {n} card for the bottom of your library.",
                "To keep, choose {n} cards for the bottom of your library.",
                owed,
            )
        kept = [it for it in self.view.at("hand", self.seat) if it.id not in self._bottom]
        if not all(it.card and (it.card.is_known or it.card.is_basic) for it in kept):
            return ""  # A card that is known by its name alone may be a land.
        lands = sum(
            bool(it.card and (it.card.is_basic or it.card.face(0).has_type("land"))) for it in kept
        )
        return ngettext("{n} land in this hand", "{n} lands in this hand", lands)

    def _draw_buttons(self, ui: Ui, rect: Rect) -> None:
        view, keep = self.view, Keep(tuple(self._bottom))
        row, rest = rect.cut_right(2 * 220 + 12, gap=16)
        left, right = row.columns(2, gap=12)
        again, why_not = self.guarded(Mulligan()), self.why_not(Mulligan())
        label = _("Mulligan again") if view.players[self.seat].mulligans else _("Mulligan")
        widgets.button(ui, "mulligan", left, label, again, icon="refresh-cw", disabled=why_not)
        ui.hint(Action.SECONDARY, label, again, disabled=why_not)
        going = max(len(self._bottom), to_bottom(view, self.seat).start)
        label = _("Keep {n}", n=len(view.ids("hand", self.seat)) - going)
        widgets.button(
            ui, "keep", right, label, lambda: self.answer(keep), "primary", icon="check",
            disabled=self.why_not(keep), default=True,
        )  # fmt: skip
        if view.seats > 1:
            self._draw_others(ui, rest)

    def _draw_others(self, ui: Ui, rect: Rect) -> None:
        waited = [seat for seat in undecided(self.view) if seat != self.seat]
        words = _("Also deciding:") if waited else _("Everyone else has kept.")
        rest = rect.cut_left(ui.text(words, rect, 15, 500, theme.MUTED).w, gap=12)[1]
        is_named = len(waited) <= 3
        for seat, cell in zip(waited, rest.columns(3 if is_named else 12, GAP), strict=False):
            if is_named:
                draw_player(ui, self.table, seat, cell, 15)
            else:
                widgets.seat_token(
                    ui, self.table.colours[seat], cell.x + 13, cell.cy, 13, rim=False
                )

    def _toggle(self, key: PieceId) -> None:
        """One card too many takes the place of the one that was chosen first."""
        allowed = to_bottom(self.view, self.seat)
        if key in self._bottom:
            self._bottom.remove(key)
            return
        self._bottom = [*self._bottom, key][1 - allowed.stop :]
        if len(self._bottom) == allowed.start:
            self.focus("keep")
