"""The trade dialog: one page to make an offer, and one to answer or withdraw the open ones."""

from functools import partial

from engine.estates import commands as cmd
from engine.estates import holdings, trade
from engine.estates.state import Proposal, State
from engine.rules import Seat
from game.i18n import _
from game.screens.estates.decisions import offers, parts, rehearsal
from game.screens.estates.decisions.desk import Desk
from game.screens.estates.decisions.draft import Draft, Stake
from game.ui import Colour, Rect, Ui, theme, widgets
from game.words.estates.terms import money, refusal

SIZE = (1120, 700)
CASH_STEP = 10
BUTTON_WIDTH = 164
NEW, OPEN = range(2)


class TradeDialog(parts.LiveDialog):
    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__(desk)
        self._draft = draft
        self._page = OPEN if offers.incoming(desk) else NEW
        self._shown: int | None = None

    def build(self, ui: Ui) -> None:
        if self.obsolete:
            return
        tabs, body = self.live_frame(ui, _("Trade"), "handshake", *SIZE).cut_top(44, gap=10)
        listed = offers.listed(self.desk)
        labels = [_("New offer"), _("Open offers ({n})", n=len(listed))]
        widgets.tabs(ui, "trade:page", tabs, labels, self._page, self._turn_to)
        footer, body = body.cut_bottom(parts.BUTTON_HEIGHT, gap=12)
        if self._page == NEW:
            self._compose(ui, body, footer)
        elif listed:
            self._review(ui, body, footer, listed)
        else:
            ui.text(_("No offer is open."), body, 18, 500, theme.MUTED, "centre")

    def _turn_to(self, page: int) -> None:
        self._page = page
        self.focus(f"trade:page:{page}")

    def _compose(self, ui: Ui, body: Rect, footer: Rect) -> None:
        desk, draft = self.desk, self._draft
        offer = draft.follow(desk.view, desk.seat)
        rivals = [seat for seat in holdings.survivors(desk.view) if seat != desk.seat]
        if len(rivals) > 1:
            row, body = body.cut_top(40, gap=10)
            for seat, cell in zip(rivals, row.columns(len(rivals), gap=8), strict=True):
                self._partner(ui, cell, seat)
        after = self._after(trade.proposal(desk.view, desk.seat, offer))
        sides = (("give", desk.seat, draft.give), ("ask", offer.to, draft.ask))
        for (key, seat, stake), column in zip(sides, body.columns(2, gap=12), strict=True):
            self._stake(ui, offers.draw_side(ui, column, desk, seat, after), key, seat, stake)
        why_not = desk.why_not(offer)
        send, footer = footer.cut_right(BUTTON_WIDTH + 40, gap=12)
        clear, footer = footer.cut_right(BUTTON_WIDTH - 40, gap=12)
        widgets.button(ui, "trade:clear", clear, _("Clear"), draft.clear)
        widgets.button(
            ui,
            "trade:send",
            send,
            _("Send offer"),
            partial(self._send, offer),
            "primary",
            icon="send",
            disabled=why_not,
        )
        private = _("Only {name} will see this offer.", name=desk.name(offer.to))
        self._advise(ui, footer, why_not, after, "" if desk.sitter else private)

    def _partner(self, ui: Ui, rect: Rect, seat: Seat) -> None:
        chosen, colour = seat == self._draft.partner, self.desk.board.colours[seat]
        pick = partial(self._draft.turn_to, seat)
        ui.control(f"trade:with:{seat}", rect, pick, hint=_("Choose"), default=chosen, radius=10)
        border = theme.seat_style(colour).colour if chosen else None
        ui.panel(rect, theme.LINE if chosen else theme.RAISED, 10, border=border)
        mark, words = rect.inset(10, 0).cut_left(24, gap=10)
        widgets.seat_token(ui, colour, mark.cx, mark.cy, 12, rim=False)
        ink = theme.TEXT if chosen else theme.MUTED
        ui.text(self.desk.name(seat), words, 15, 650, ink, min_size=13)

    def _stake(self, ui: Ui, rect: Rect, key: str, seat: Seat, stake: Stake) -> None:
        desk, view = self.desk, self.desk.view
        cash, grid = rect.cut_bottom(44, gap=8)
        widgets.stepper(
            ui,
            f"trade:{key}:cash",
            cash,
            stake.cash,
            partial(setattr, stake, "cash"),
            high=view.players[seat].cash,
            step=CASH_STEP,
            label=_("Cash"),
            show=money,
        )

        def draw(tile: int, cell: Rect) -> None:
            chosen, code = tile in stake.tiles, rehearsal.untradable(view, seat, tile)
            offers.draw_tile(ui, cell, desk, tile, chosen=chosen, locked=bool(code))
            ui.control(
                f"trade:tile:{view.content.tiles[tile].id}",
                cell,
                partial(stake.toggle, tile),
                hint=_("Take out") if chosen else _("Put in"),
                radius=8,
                disabled=refusal(code) if code and not chosen else None,
            )

        tiles = sorted(holdings.tiles_of(view, seat), key=view.content.group_of.__getitem__)
        offers.tile_grid(ui, f"trade:{key}:{seat}", grid, tiles, draw)

    def _send(self, offer: cmd.Offer) -> None:
        desk, answered = self.desk, self._draft.answers
        if answered is not None and not desk.why_not(cmd.Decline(answered)):
            desk.send(cmd.Decline(answered))
        desk.send(offer)
        self._draft.clear()
        self.close()

    def _review(self, ui: Ui, body: Rect, footer: Rect, listed: list[Proposal]) -> None:
        desk = self.desk
        index = next((i for i, offer in enumerate(listed) if offer.id == self._shown), 0)
        offer = listed[index]
        if offer.id != self._shown:
            # Another offer has slid under the finger.
            self._shown = offer.id
            self.guard.restart()
        if len(listed) > 1:
            row, body = body.cut_top(40, gap=10)
            titles = [self._title(each, n, len(listed)) for n, each in enumerate(listed, 1)]
            widgets.chooser(
                ui,
                "trade:which",
                row,
                "",
                titles,
                index,
                lambda i: setattr(self, "_shown", listed[i].id),
            )
        after, mine = self._after(offer), offer.sender == desk.seat
        sides = [
            (offer.sender, offer.give_cash, offer.give_tiles),
            (offer.to, offer.ask_cash, offer.ask_tiles),
        ]
        draw = partial(offers.draw_tile, ui)
        for (seat, cash, tiles), column in zip(
            sides if mine else sides[::-1], body.columns(2, gap=12), strict=True
        ):
            line, grid = offers.draw_side(ui, column, desk, seat, after).cut_bottom(44, gap=8)
            ui.panel(line, theme.RAISED, 10)
            parts.ledger(ui, line.inset(16, 0), _("Cash"), money(cash))
            offers.tile_grid(
                ui,
                f"trade:terms:{seat}",
                grid,
                tiles,
                lambda tile, cell: draw(cell, desk, tile, chosen=True, locked=False),
            )
        if mine:
            self._own_footer(ui, footer, offer, after)
        else:
            self._answer_footer(ui, footer, offer, after)

    def _title(self, offer: Proposal, n: int, count: int) -> str:
        if offer.to == self.desk.seat:
            return _(
                "From {name} · {n} of {all}", name=self.desk.name(offer.sender), n=n, all=count
            )
        return _("To {name} · {n} of {all}", name=self.desk.name(offer.to), n=n, all=count)

    def _own_footer(self, ui: Ui, rect: Rect, offer: Proposal, after: State | None) -> None:
        button, rest = rect.cut_right(BUTTON_WIDTH, gap=12)
        withdraw = self.guard(partial(self._answer, cmd.Withdraw(offer.id)))
        widgets.button(ui, "trade:withdraw", button, _("Withdraw"), withdraw, icon="undo-2")
        waiting = _("Waiting for {names}", names=self.desk.name(offer.to))
        self._advise(ui, rest, self._stale(offer), after, waiting)

    def _answer_footer(self, ui: Ui, rect: Rect, offer: Proposal, after: State | None) -> None:
        buttons, rest = rect.cut_right(3 * BUTTON_WIDTH, gap=12)
        no, other, yes = buttons.columns(3, gap=12)
        decline = self.guard(partial(self._answer, cmd.Decline(offer.id)))
        accept = self.guard(partial(self._answer, cmd.Accept(offer.id)))
        why_not = self._stale(offer) or self.desk.why_not(cmd.Accept(offer.id))
        counter = partial(self._counter, offer)
        widgets.button(ui, "trade:decline", no, _("Decline"), decline, icon="x")
        widgets.button(
            ui, "trade:counter", other, _("Counter"), counter, icon="repeat", default=True
        )
        widgets.button(
            ui, "trade:accept", yes, _("Accept"), accept, "primary", icon="check", disabled=why_not
        )
        self._advise(
            ui, rest, why_not, after, _("Offer from {name}", name=self.desk.name(offer.sender))
        )

    def _answer(self, command: cmd.Accept | cmd.Decline | cmd.Withdraw) -> None:
        last = len(offers.listed(self.desk)) == 1
        self.desk.send(command)
        if last or isinstance(command, cmd.Accept):
            self.close()

    def _counter(self, offer: Proposal) -> None:
        self._draft.counter(offer)
        self._turn_to(NEW)

    def _stale(self, offer: Proposal) -> str | None:
        code = trade.check_terms(self.desk.view, offer)
        return _("Out of date. {reason}", reason=refusal(code)) if code else None

    def _after(self, offer: Proposal) -> State | None:
        view = self.desk.view
        return None if trade.check_terms(view, offer) else rehearsal.after_trade(view, offer)

    def _advise(
        self, ui: Ui, rect: Rect, why_not: str | None, after: State | None, otherwise: str
    ) -> None:
        advice: tuple[str, Colour] = (
            (why_not, theme.FOCUS)
            if why_not
            else offers.victory_warning(self.desk, after) or (otherwise, theme.MUTED)
        )
        ui.text(advice[0], rect, 15, 600, advice[1], min_size=13)
