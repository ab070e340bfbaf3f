"""The sealed bid."""

from functools import partial

from engine.estates import commands as cmd
from engine.estates import holdings, prices
from engine.estates.state import Auction
from game.i18n import _
from game.screens.estates.decisions import parts, rehearsal
from game.screens.estates.decisions.desk import Desk
from game.screens.estates.deed import draw_slim_deed
from game.ui import Colour, Rect, Ui, theme, widgets
from game.ui.guard import Guard
from game.words.estates.terms import money, percent
from game.words.themed import name_of

HEIGHT = 360
DEED_WIDTH = 192
STEP = 5
QUICK_PERCENTS = (100, 110, 125, 150, 200)
MAX_NEIGHBOURS = 3


class AuctionPrompt:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.guard = Guard(desk.board.shell)
        self._amount = 0
        # A field remembers what was typed, which the next player on a couch must not inherit.
        self._amount_key = f"auction:amount:{desk.seat}" if desk.sitter else "auction:amount"
        if desk.is_wanted:
            desk.board.focus(None)

    def draw(self, ui: Ui, rect: Rect) -> None:
        desk, auction = self._desk, self._desk.view.auction
        if auction is None:
            return
        panel = parts.prompt_rect(rect, HEIGHT)
        with parts.prompt_group(ui, "auction", panel):
            deed, body = parts.prompt_panel(ui, panel).cut_left(DEED_WIDTH, gap=20)
            draw_slim_deed(ui, deed, desk.view, auction.tile)
            title, body = body.cut_top(28, gap=12)
            title = parts.answers(ui, title, desk, holdings.survivors(desk.view), auction.bids)
            parts.heading(ui, title, "gavel", desk.sitter or _("Sealed auction"))
            neighbours, body = body.cut_top(32, gap=6)
            self._neighbours(ui, neighbours, auction.tile)
            line, body = body.cut_top(22, gap=10)
            words, colour = self._stake(auction.tile)
            ui.text(words, line, 14, 600, colour, min_size=13)
            if not desk.is_wanted:
                self._wait(ui, body, auction)
            elif desk.why_not(cmd.Bid(auction.price)):
                self._cannot_afford(ui, body, auction)
            else:
                self._bid(ui, body, auction)

    def _neighbours(self, ui: Ui, rect: Rect, tile: int) -> None:
        """The rest of the group, each with its owner."""
        view = self._desk.view
        others = [other for other in view.content.group_of[tile] if other != tile][:MAX_NEIGHBOURS]
        for other, cell in zip(others, rect.columns(max(2, len(others)), gap=8), strict=False):
            estate = view.estates.get(other)
            ui.panel(cell, theme.RAISED, 8)
            mark, words = cell.inset(6, 0).cut_left(22, gap=8)
            owner = self._desk.board.colours[estate.owner] if estate else None
            widgets.seat_token(ui, owner, mark.cx, mark.cy, 11, rim=False)
            name = name_of(view.content.tiles[other])
            label = name if estate else _("{tile} · free", tile=name)
            ui.text(label, words, 14, 600, theme.TEXT if estate else theme.MUTED, min_size=13)

    def _stake(self, tile: int) -> tuple[str, Colour]:
        desk, view = self._desk, self._desk.view
        size = len(view.content.group_of[tile])
        for seat in sorted(holdings.survivors(view), key=lambda seat: seat != desk.seat):
            if holdings.owned_in_group(view, seat, tile) < size - 1:
                continue
            if seat != desk.seat:
                return _("It would complete a group for {name}.", name=desk.name(seat)), theme.LOSS
            won = rehearsal.after_winning(view, seat, tile)
            points = parts.change(holdings.points(view, seat), holdings.points(won, seat))
            return _("It would complete your group. Points {change}", change=points), theme.GAIN
        return _("The highest bid wins, and is paid in full."), theme.MUTED

    def _bid(self, ui: Ui, rect: Rect, auction: Auction) -> None:
        desk = self._desk
        amount = max(auction.price, min(self._amount, desk.cash))
        place = self.guard(partial(desk.send, cmd.Bid(amount)))
        label = _("Bid {amount}", amount=money(amount))
        stepper, rest = rect.cut_top(52, gap=8)
        widgets.stepper(
            ui,
            self._amount_key,
            stepper,
            amount,
            self._set,
            low=auction.price,
            high=desk.cash,
            step=STEP,
            show=money,
            on_press=place,
            hint=label,
            size=28,
            default=True,
        )
        quick, rest = rest.cut_top(36, gap=10)
        for share, cell in zip(QUICK_PERCENTS, quick.columns(len(QUICK_PERCENTS), 8), strict=True):
            offer = auction.price * share // 100
            widgets.button(
                ui,
                f"auction:quick:{share}",
                cell,
                money(offer),
                partial(self._pick, offer),
                "quiet" if offer == amount else "outline",
                disabled=desk.why_not(cmd.Bid(offer)),
                size=14,
            )
        buttons, note = rest.cut_bottom(parts.BUTTON_HEIGHT, gap=8)
        landed = desk.seat == desk.view.current
        left = desk.cash - amount + (prices.lander_rebate(amount) if landed else 0)
        line, note = note.cut_top(20, gap=2)
        parts.ledger(ui, line, _("Cash left if you win"), money(left))
        ui.paragraph(lander_rule(desk), note, 13, colour=theme.MUTED, line_height=1.2)
        bound = _("You landed here, so your least bid is {price}.", price=money(auction.price))
        no, yes = buttons.split_x(2, 3, gap=12)
        decline = self.guard(partial(desk.send, cmd.Bid(0)))
        widgets.button(
            ui, "auction:pass", no, _("Pass"), decline, disabled=bound if landed else None
        )
        widgets.button(ui, "auction:bid", yes, label, place, "primary", icon="gavel")

    def _cannot_afford(self, ui: Ui, rect: Rect, auction: Auction) -> None:
        desk = self._desk
        button, rest = rect.cut_bottom(parts.BUTTON_HEIGHT, gap=12)
        price, cash = money(auction.price), money(desk.cash)
        detail = _("Bids start at {price}, and you have {cash}.", price=price, cash=cash)
        _placard(ui, rest, "wallet", _("Out of your reach"), detail)
        decline = self.guard(partial(desk.send, cmd.Bid(0)))
        widgets.button(ui, "auction:pass", button, _("Pass"), decline, "primary", default=True)

    def _wait(self, ui: Ui, rect: Rect, auction: Auction) -> None:
        # The amount is not repeated: on a shared screen it would not stay sealed.
        if self._desk.seat in auction.bids:
            title = _("Your answer is sealed")
        else:
            title = _("Bids start at {price}", price=money(auction.price))
        parts.park_focus(ui, rect)
        _placard(ui, rect, "mail", title, parts.waiting_for(self._desk))

    def _set(self, amount: int) -> None:
        self._amount = amount

    def _pick(self, amount: int) -> None:
        self._amount = amount
        self._desk.board.focus(self._amount_key)


def lander_rule(desk: Desk) -> str:
    share = percent(prices.LANDER_REBATE_PCT)
    if desk.seat == desk.view.current:
        return _("You landed here: you must bid, win ties and get {share} back.", share=share)
    name = desk.name(desk.view.current)
    return _("{name} landed here, so wins ties and gets {share} back.", name=name, share=share)


def _placard(ui: Ui, rect: Rect, icon: str, title: str, detail: str) -> None:
    ui.panel(rect, theme.BACKGROUND, 10)
    line = rect.inset(16, 0).centred(rect.w - 32, 24)
    ui.icon(icon, rect.cx, rect.cy - 34, 32, theme.FOCUS)
    ui.text(title, line.moved(dy=6), 18, 700, align="centre", min_size=14)
    ui.text(detail, line.moved(dy=32), 14, 500, theme.MUTED, "centre", min_size=13)
