"""Taking over the rival's tile that one stands on. It is dear, so it asks first."""

from functools import partial

from engine.estates import commands as cmd
from engine.estates import holdings, legal, prices
from game.i18n import _
from game.screens.estates.decisions import parts, rehearsal
from game.screens.estates.decisions.desk import Desk
from game.screens.estates.deed import draw_slim_deed
from game.ui import Action, Rect, Ui, theme, widgets
from game.words.estates.terms import money, signed_money

REASONS_WORTH_SHOWING = (None, "insufficient_funds", "just_auctioned", "truce")


def _command(desk: Desk) -> cmd.TakeOver:
    return cmd.TakeOver(desk.view.content.tiles[desk.view.players[desk.seat].position].id)


def is_relevant(desk: Desk) -> bool:
    return legal.check(desk.view, desk.seat, _command(desk)) in REASONS_WORTH_SHOWING


def draw_button(ui: Ui, rect: Rect, desk: Desk) -> None:
    cost = prices.takeover_cost(desk.view, desk.view.players[desk.seat].position)
    widgets.button(
        ui,
        "takeover",
        rect,
        _("Take over · {cost}", cost=money(cost)),
        lambda: ui.shell.push(TakeoverDialog(desk)),
        icon="swords",
        disabled=desk.why_not(_command(desk)),
    )


class TakeoverDialog(parts.LiveDialog):
    @property
    def obsolete(self) -> bool:
        return super().obsolete or not is_relevant(self.desk)

    def build(self, ui: Ui) -> None:
        if self.obsolete:
            return
        desk, view, command = self.desk, self.desk.view, _command(self.desk)
        tile = view.players[desk.seat].position
        estate, cost = view.estates[tile], prices.takeover_cost(view, tile)
        taken = rehearsal.after(view, desk.seat, command)
        name = desk.name(estate.owner)
        frame = self.live_frame(ui, _("Take over?"), "swords", 760, 436)
        deed, body = frame.cut_left(212, gap=28)
        draw_slim_deed(ui, deed, desk.view, tile)
        buttons, body = body.cut_bottom(parts.BUTTON_HEIGHT, gap=12)

        def points(seat: int) -> str:
            return parts.change(holdings.points(view, seat), holdings.points(taken, seat))

        compensation = signed_money(prices.takeover_compensation(view, tile))
        lines = [
            (_("You pay"), money(-cost), theme.LOSS),
            (_("{name} gets", name=name), compensation, theme.TEXT),
            (_("Cash left"), money(taken.players[desk.seat].cash), theme.TEXT),
            (_("Rent once it is yours"), money(prices.rent(taken, tile)), theme.TEXT),
            (_("Your points"), points(desk.seat), theme.FOCUS),
            (_("{name}’s points", name=name), points(estate.owner), theme.FOCUS),
        ]
        note, body = body.cut_bottom(24, gap=4)
        for line, row in zip(lines, body.rows(len(lines)), strict=True):
            parts.ledger(ui, row, *line)
            ui.fill(Rect(row.x, row.bottom - 1, row.w, 1), theme.RAISED)
        if estate.mortgaged:
            ui.text(_("It stays mortgaged."), note, 14, 600, theme.FOCUS)
        elif estate.level:
            ui.text(_("Its buildings are pulled down."), note, 14, 600, theme.FOCUS)
        no, yes = buttons.split_x(2, 3, gap=12)
        widgets.button(ui, "no", no, _("Cancel"), self.close, default=True)
        widgets.button(
            ui,
            "yes",
            yes,
            _("Pay {cost}", cost=money(cost)),
            self.guard(partial(self._agree, command)),
            "primary",
            icon="swords",
            disabled=desk.why_not(command),
        )
        ui.hint(Action.BACK, _("Cancel"), self.close)

    def _agree(self, command: cmd.TakeOver) -> None:
        self.close()
        self.desk.send(command)
