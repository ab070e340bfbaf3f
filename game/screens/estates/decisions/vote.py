"""The secret vote on a prisoner's bribe."""

from functools import partial

from engine.estates import commands as cmd
from engine.estates import jail
from game.i18n import _
from game.screens.estates.decisions import parts
from game.screens.estates.decisions.desk import Desk
from game.ui import Rect, Ui, theme, widgets
from game.ui.guard import Guard
from game.words.estates.terms import money, signed_money

WIDTH = 560
HEIGHT = 260


class VotePrompt:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.guard = Guard(desk.board.shell)
        if desk.is_wanted:
            desk.board.focus(None)

    def draw(self, ui: Ui, rect: Rect) -> None:
        desk, view, ballot = self._desk, self._desk.view, self._desk.view.ballot
        if ballot is None or not (voters := jail.voters(view)):
            return
        panel = parts.prompt_rect(rect, HEIGHT, WIDTH)
        with parts.prompt_group(ui, "vote", panel):
            title, body = parts.prompt_panel(ui, panel).cut_top(28, gap=16)
            title = parts.answers(ui, title, desk, voters, ballot.votes)
            parts.heading(ui, title, "vote", desk.sitter or _("Secret vote"))
            buttons, body = body.cut_bottom(parts.BUTTON_HEIGHT, gap=16)
            offer, body = body.cut_top(40, gap=12)
            mark, offer = offer.cut_left(40, gap=12)
            widgets.seat_token(ui, desk.board.colours[view.current], mark.cx, mark.cy, 18)
            name, amount = desk.name(view.current), money(ballot.amount)
            words = _("{name} offers {amount} to leave jail", name=name, amount=amount)
            ui.text(words, offer, 20, 650, min_size=14)
            draw_terms(ui, body, desk, ballot.amount)
            if not desk.is_wanted:
                parts.park_focus(ui, buttons)
                ui.panel(buttons, theme.BACKGROUND, 10)
                ui.text(
                    parts.waiting_for(desk), buttons.inset(12, 0), 15, 500, theme.MUTED, "centre"
                )
                return
            no, yes = buttons.columns(2, gap=12)
            refuse, accept = (self.guard(partial(desk.send, cmd.Vote(v))) for v in (False, True))
            widgets.button(ui, "vote:no", no, _("Refuse"), refuse, icon="lock", default=True)
            widgets.button(ui, "vote:yes", yes, _("Accept"), accept, "primary", icon="hand-coins")


def draw_terms(ui: Ui, rect: Rect, desk: Desk, amount: int) -> None:
    """What a bribe pays each opponent, and how many of them must accept it."""
    view = desk.view
    share, votes = rect.rows(2, gap=4, height=26)
    paid = signed_money(jail.bribe_share(view, amount))
    parts.ledger(ui, share, _("Each opponent gets, if it passes"), paid, theme.GAIN)
    needed = _("{some} of {all}", some=jail.votes_needed(view), all=len(jail.voters(view)))
    parts.ledger(ui, votes, _("Votes needed"), needed)
