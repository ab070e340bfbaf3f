"""The three ways out of jail: a card, a bribe or a route; with dice, a card, a fine or doubles."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate

from engine.estates import commands as cmd
from engine.estates import dice, prices
from engine.estates.content import GoToJail
from engine.estates.holdings import tiles_of
from game.i18n import _, ngettext, number
from game.screens.estates.decisions import parts
from game.screens.estates.decisions.desk import Desk
from game.screens.estates.decisions.vote import draw_terms
from game.screens.estates.hand import TONES
from game.screens.estates.prospects import Prospect, prospect
from game.ui import Action, Rect, Ui, theme, widgets
from game.ui.guard import Guard
from game.words.estates.terms import money

WIDTH = 600
HEIGHT = 380
BRIBE_STEP = 5
FIRST_BRIBE = 60

_Page = Callable[[Ui, Rect], None]


class JailPrompt:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.guard = Guard(desk.board.shell)
        self._page: _Page = self._ways
        self._bribe = FIRST_BRIBE
        self._order = list(desk.view.content.full_hand)
        self._tries = dice.tries_left(desk.view, desk.seat)
        desk.board.focus(None)

    def draw(self, ui: Ui, rect: Rect) -> None:
        if dice.tries_left(self._desk.view, self._desk.seat) != self._tries:
            return  # The roll is made, and its dice need the room.
        panel = parts.prompt_rect(rect, HEIGHT, WIDTH)
        with parts.prompt_group(ui, "jail", panel):
            self._page(ui, parts.prompt_panel(ui, panel))

    def _turn_to(self, page: _Page, focus: str | None = None) -> None:
        self._page = page
        self.guard.restart()
        self._desk.board.focus(focus)

    def _ways(self, ui: Ui, rect: Rect) -> None:
        desk = self._desk
        body = _titled(ui, rect, "lock", _("You are in jail"), _("Choose a way out."))
        card, second, third = body.rows(3, gap=10)
        held = desk.view.players[desk.seat].jail_cards
        detail = ngettext(
            "Leave and move. You hold {n} card.", "Leave and move. You hold {n} cards.", held
        )
        no_card = desk.why_not(cmd.UseJailCard())
        widgets.menu_card(
            ui,
            "jail:card",
            card,
            "ticket",
            _("Use a jail card"),
            no_card or detail,
            self.guard(partial(desk.send, cmd.UseJailCard())),
            disabled=no_card,
            default=not no_card,
            fill=theme.RAISED,
        )
        others = (
            self._fine_or_doubles if desk.view.content.rules.movement_dice else self._bribe_or_route
        )
        others(ui, second, third, default=bool(no_card))

    def _fine_or_doubles(self, ui: Ui, fine: Rect, doubles: Rect, *, default: bool) -> None:
        desk = self._desk
        amount, no_fine = money(desk.view.content.rules.jail_fine), desk.why_not(cmd.PayFine())
        widgets.menu_card(
            ui,
            "jail:fine",
            fine,
            "hand-coins",
            _("Pay a fine of {amount}", amount=amount),
            no_fine or _("Leave now, and roll as usual."),
            self.guard(partial(desk.send, cmd.PayFine())),
            disabled=no_fine,
            fill=theme.RAISED,
        )
        detail = ngettext(
            "{n} try left. If it fails, you pay {amount} and move.",
            "{n} tries left. If the last fails, you pay {amount} and move.",
            dice.tries_left(desk.view, desk.seat),
            amount=amount,
        )
        widgets.menu_card(
            ui,
            "jail:roll",
            doubles,
            "dices",
            _("Roll for a double"),
            detail,
            self.guard(partial(desk.send, cmd.Roll())),
            default=default,
            fill=theme.RAISED,
        )

    def _bribe_or_route(self, ui: Ui, bribe: Rect, route: Rect, *, default: bool) -> None:
        no_bribe = self._desk.why_not(cmd.Bribe(1))
        widgets.menu_card(
            ui,
            "jail:bribe",
            bribe,
            "hand-coins",
            _("Offer a bribe"),
            no_bribe or _("The others vote. If they refuse, you miss your move."),
            partial(self._turn_to, self._bribery),
            disabled=no_bribe,
            fill=theme.RAISED,
        )
        widgets.menu_card(
            ui,
            "jail:route",
            route,
            "route",
            _("Take a Legal Route"),
            _("Free, but your moves are fixed and you earn no rent on the way."),
            partial(self._turn_to, self._route),
            default=default,
            fill=theme.RAISED,
        )

    def _bribery(self, ui: Ui, rect: Rect) -> None:
        desk = self._desk
        note = _("If they refuse, you keep the money and miss your move.")
        body = _titled(ui, rect, "hand-coins", _("Offer a bribe"), note)
        amount = max(1, min(self._bribe, desk.cash))
        label = _("Offer {amount}", amount=money(amount))
        body = self._footer(ui, body, "jail:bribe", label, cmd.Bribe(amount), default=False)
        stepper, body = body.cut_top(72, gap=20)
        widgets.stepper(
            ui,
            "jail:amount",
            stepper,
            amount,
            partial(setattr, self, "_bribe"),
            low=1,
            high=max(1, desk.cash),
            step=BRIBE_STEP,
            show=money,
            size=32,
            hint=label,
            on_press=self.guard(partial(desk.send, cmd.Bribe(amount))),
            default=True,
        )
        terms, body = body.cut_top(56, gap=4)
        draw_terms(ui, terms, desk, amount)
        parts.ledger(ui, body.cut_top(26)[0], _("Your cash"), money(desk.cash))

    def _route(self, ui: Ui, rect: Rect) -> None:
        desk, view = self._desk, self._desk.view
        rents = [prices.rent(view, tile) for tile in tiles_of(view, desk.seat)]
        if any(rents):
            note = _(
                "One step a turn. Until the last, you give up rents of up to {rent}.",
                rent=money(max(rents)),
            )
        else:
            note = _("One step a turn. Your tiles earn nothing until the last.")
        body = _titled(ui, rect, "route", _("Plan a Legal Route"), note)
        route = cmd.Route(tuple(self._order))
        body = self._footer(ui, body, "jail:route", _("Take this route"), route, default=True)
        stops: list[Prospect | None] = []
        arrested = False
        for distance in accumulate(self._order):
            stop = prospect(view, desk.seat, distance)
            stops.append(None if arrested else stop)
            arrested = arrested or isinstance(view.content.tiles[stop.tile], GoToJail)

        def draw_step(index: int, row: Rect) -> None:
            self._step(ui, row, index, stops[index])

        widgets.scroll_list(ui, "jail:steps", body, range(len(stops)), 38, draw_step, gap=5)

    def _step(self, ui: Ui, rect: Rect, index: int, stop: Prospect | None) -> None:
        value = self._order[index]
        arrows, rect = rect.cut_right(96, gap=6)
        ui.panel(rect, theme.RAISED, 8)
        when, rest = rect.inset(12, 4).cut_left(60, gap=4)
        turn = _("Turn {n}", n=index + 1) if index else _("Now")
        ui.text(turn, when, 14, 600, theme.MUTED, min_size=13)
        card, rest = rest.cut_left(36, gap=12)
        ui.panel(card, theme.PAPER, 6)
        ui.text(number(value), card, 18, 800, theme.INK, "centre", min_size=13)
        if stop is None:
            ui.text(_("Not reached: the route ends in jail"), rest, 14, 500, theme.MUTED)
        else:
            outcome = ui.text(stop.outcome, rest, 14, 650, TONES[stop.tone][0], "right")
            ui.text(stop.name, rest.cut_right(outcome.w + 8)[1], 16, 600, min_size=13)
        moves = (("up", -1, _("Play earlier")), ("down", 1, _("Play later")))
        for (way, by, hint), cell in zip(moves, arrows.columns(2, gap=6), strict=True):
            at_end = not 0 <= index + by < len(self._order)
            widgets.icon_button(
                ui,
                f"jail:{way}:{value}",
                cell,
                f"chevron-{way}",
                hint,
                partial(self._swap, index, by),
                disabled=_("That card can go no further.") if at_end else None,
            )

    def _swap(self, index: int, by: int) -> None:
        self._order.insert(index + by, self._order.pop(index))

    def _footer(
        self, ui: Ui, rect: Rect, origin: str, label: str, command: cmd.Command, *, default: bool
    ) -> Rect:
        """Back, and the button that commits. Returns the room above them."""
        row, rest = rect.cut_bottom(parts.BUTTON_HEIGHT, gap=12)
        left, right = row.split_x(2, 3, gap=12)
        back = partial(self._turn_to, self._ways, origin)
        widgets.button(ui, "jail:back", left, _("Back"), back, icon="arrow-left")
        widgets.button(
            ui,
            "jail:commit",
            right,
            label,
            self.guard(partial(self._desk.send, command)),
            "primary",
            disabled=self._desk.why_not(command),
            default=default,
        )
        ui.hint(Action.BACK, _("Back"), back)
        return rest


def _titled(ui: Ui, rect: Rect, icon: str, title: str, note: str) -> Rect:
    top, rest = rect.cut_top(28, gap=4)
    parts.heading(ui, top, icon, title)
    line, rest = rest.cut_top(22, gap=12)
    ui.text(note, line, 14, 500, theme.MUTED, min_size=13)
    return rest
