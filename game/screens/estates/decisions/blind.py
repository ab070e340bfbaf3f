"""Bids and votes entered by several pads at once, with nothing shown unless a player peeks."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from engine.estates import commands as cmd
from engine.estates import legal
from engine.rules import Seat
from game.i18n import _
from game.screens.estates.decisions.auction import lander_rule
from game.screens.estates.decisions.desk import Board, Desk
from game.screens.estates.decisions.vote import draw_terms
from game.screens.estates.deed import draw_slim_deed
from game.ui import Action, DeviceKind, Dialog, Press, Rect, Ui, theme, widgets
from game.ui.guard import Guard
from game.words.estates.terms import money

SMALL_STEP = 5
LARGE_STEP = 50
STEPS = {
    Action.RIGHT: SMALL_STEP,
    Action.LEFT: -SMALL_STEP,
    Action.UP: LARGE_STEP,
    Action.DOWN: -LARGE_STEP,
}
TRIGGERS = (Action.LEFT_TRIGGER, Action.RIGHT_TRIGGER)
CELL_HEIGHT = 64
GAP = 8


class BlindEntry(Dialog):
    """Each pad speaks for its own seat, so there is no focus to share."""

    dismissable = False

    def __init__(self, board: Board, take_turns: Callable[[], object]) -> None:
        self._board, self._take_turns = board, take_turns
        self._raised: defaultdict[Seat, int] = defaultdict(int)
        """How far each bid is above the least."""
        self._accepts: defaultdict[Seat, bool] = defaultdict(bool)
        self._seats = [seat for seat in legal.waiting(board.view) if seat in board.couch.names]
        self._guards = {seat: Guard(board.shell) for seat in self._seats}
        self._seen: object = None

    def tick(self, dt: float) -> None:
        peeks = [self._is_peeking(seat) for seat in self._seats]
        seen = (legal.waiting(self._board.view), self._board.couch.padless, peeks)
        if seen != self._seen:
            self._seen = seen
            self.invalidate()

    def on_action(self, press: Press) -> bool:
        if press.action in (Action.MENU, Action.NEXT):
            return False
        seat = self._board.couch.seat_of(press.device)
        if seat in self._guards and (desk := Desk(self._board, seat)).is_wanted:
            self._enter(desk, press)
        return True

    def _enter(self, desk: Desk, press: Press) -> None:
        seat, action, auction = desk.seat, press.action, desk.view.auction
        if action is Action.CONFIRM:
            self._guards[seat](partial(desk.send, self._answer(desk)))()
        elif action is Action.TERTIARY and auction:
            self._guards[seat](partial(desk.send, cmd.Bid(0)))()
        elif action is Action.SECONDARY:
            self._raised[seat] = 0
        # Blind, one press must be one step, however long it is held.
        elif action in STEPS and (not press.repeats or self._is_peeking(seat)):
            if auction:
                wanted = self._raised[seat] + STEPS[action]
                self._raised[seat] = max(0, min(wanted, desk.cash - auction.price))
            else:
                self._accepts[seat] = STEPS[action] > 0
            self.shell.rumble(press.device, 0.15, 0.04)

    def _is_peeking(self, seat: Seat) -> bool:
        pad, holding = self._board.couch.pad_of(seat), self.shell.router.holding
        return pad is not None and any(holding(pad, trigger) for trigger in TRIGGERS)

    def _answer(self, desk: Desk) -> cmd.Bid | cmd.Vote:
        if (auction := desk.view.auction) is None:
            return cmd.Vote(self._accepts[desk.seat])
        bid = cmd.Bid(auction.price + self._raised[desk.seat])
        return cmd.Bid(0) if desk.why_not(bid) else bid

    def build(self, ui: Ui) -> None:
        onlooker = Desk(self._board, Desk.ONLOOKER)
        view, rows = onlooker.view, (len(self._seats) + 1) // 2
        cells = rows * (CELL_HEIGHT + GAP) - GAP
        if view.auction:
            body = self.frame(ui, _("Sealed auction"), 960, max(424, 276 + cells), icon="gavel")
            deed, body = body.cut_left(192, gap=24)
            draw_slim_deed(ui, deed.cut_top(320)[0], view, view.auction.tile)
            title = _("Every bid starts at {price}", price=money(view.auction.price))
            small, large = money(SMALL_STEP), money(LARGE_STEP)
            how = _("Right adds {small}, up adds {large}.", small=small, large=large)
            how += " " + _("Left and down take it off again.")
        elif view.ballot:
            body = self.frame(ui, _("Secret vote"), 760, 276 + cells, icon="vote")
            name, amount = onlooker.name(view.current), money(view.ballot.amount)
            title = _("{name} offers {amount} to leave jail", name=name, amount=amount)
            how = _("Right accepts, left refuses. Every vote starts as a refusal.")
        else:
            return
        heading, body = body.cut_top(30, gap=4)
        ui.text(title, heading, 22, 700, min_size=14)
        for words in (how, _("Nothing shows unless you hold a trigger to peek.")):
            line, body = body.cut_top(24)
            ui.text(words, line, 16, 500, theme.MUTED, min_size=13)
        terms, body = body.cut_bottom(56, gap=8)
        if view.ballot:
            draw_terms(ui, terms, onlooker, view.ballot.amount)
        else:
            ui.text(lander_rule(onlooker), terms.cut_bottom(24)[0], 14, 500, theme.MUTED)
        grid = body.centred(body.w, cells).rows(rows, GAP)
        places = [cell for row in grid for cell in row.columns(2, GAP)]
        for seat, cell in zip(self._seats, places, strict=False):
            self._cell(ui, cell, Desk(self._board, seat))
        self._hints(ui)

    def _hints(self, ui: Ui) -> None:
        if self.shell.device.kind is DeviceKind.PAD:
            ui.hint(Action.CONFIRM, _("Seal"))
            ui.hint(Action.RIGHT_TRIGGER, _("Peek"))
            if self._board.view.auction:
                ui.hint(Action.SECONDARY, _("Start again"))
                ui.hint(Action.TERTIARY, _("Pass"))
        ui.hint(Action.NEXT, _("Take turns"), self._take_turns)
        ui.hint(Action.MENU, _("Pause"), self._board.pause)

    def _cell(self, ui: Ui, rect: Rect, desk: Desk) -> None:
        colour, pad = self._board.colours[desk.seat], self._board.couch.pad_of(desk.seat)
        edge = theme.seat_style(colour).colour if desk.is_wanted and pad else None
        ui.panel(rect, theme.RAISED, 10, border=edge, border_width=2)
        token, rest = rect.inset(12, 10).cut_left(36, gap=10)
        widgets.seat_token(ui, colour, *token.centre, 18)
        state, rest = rest.cut_right(104, gap=8)
        name, detail = rest.rows(2)
        ui.text(desk.name(desk.seat), name, 17, 700, min_size=13)
        ui.text(_("Cash {cash}", cash=money(desk.cash)), detail, 13, 500, theme.MUTED)
        words, ink = "\N{BULLET} \N{BULLET} \N{BULLET}", theme.MUTED
        if not desk.is_wanted:
            words, ink = _("Sealed"), theme.GAIN
        elif pad is None:
            words = _("Goes next")
        elif self._is_peeking(desk.seat):
            words, ink = _answer_words(self._answer(desk)), theme.TEXT
        ui.text(words, state, 15, 700, ink, "right", min_size=13)


def _answer_words(answer: cmd.Bid | cmd.Vote) -> str:
    if isinstance(answer, cmd.Vote):
        return _("Accept") if answer.accept else _("Refuse")
    return money(answer.amount) if answer.amount else _("Pass")
