"""Several players at one screen: whose hand is open, and handing over behind the curtain."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from engine.cardtable.flow.mulligan import undecided
from engine.rules import Seat
from game.i18n import _
from game.screens.cardtable.faces import settings_of
from game.screens.cardtable.part import Part
from game.screens.couch import Curtain
from game.ui import Action, DeviceKind, Press

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen


class Handover(Part):
    """On a shared device one hand at most is open, and only once its player has the screen."""

    def __init__(self, table: CardTableScreen) -> None:
        super().__init__(table)
        self.sitter: Seat | None = None
        """Whose hand is open."""
        self._responder: Seat | None = None
        self._turn: tuple[int, int] | None = None
        self._curtain: Curtain | None = None

    @property
    def is_shared(self) -> bool:
        return self.table.couch.is_shared and not self.table.transport

    @property
    def responder(self) -> Seat | None:
        return self._responder if self._responder == self.sitter else None

    @property
    def wanted(self) -> Seat | None:
        """Who should have the screen now."""
        view, ours = self.table.view, self.table.seats
        if view.phase == "over":
            return None
        if not view.table.started:
            waiting = [seat for seat in undecided(view) if seat in ours]
            return self.sitter if self.sitter in waiting else next(iter(waiting), None)
        if self._responder is not None:
            return self._responder
        return view.turn.active if view.turn.active in ours else None

    @property
    def responders(self) -> list[Seat]:
        """This device's other players, from the one after whoever has the screen."""
        view = self.table.view
        now = view.turn.active if self.sitter is None else self.sitter
        others = [it for it in view.standing() if it in self.table.seats and it != self.sitter]
        return sorted(others, key=lambda seat: (seat - now) % view.seats)

    def respond(self, seat: Seat | None = None) -> None:
        """Hand over to a player, by default the one on show or else the next."""
        table, others = self.table, self.responders
        if seat is None:
            seat = table.viewed if table.viewed in others else next(iter(others), None)
        self._responder = None if seat == table.view.turn.active else seat
        self.on_view()

    def back_to_turn(self) -> None:
        self._responder = None
        self.table.show_board(self.table.view.turn.active)
        self.on_view()

    def on_view(self) -> None:
        if not self.is_shared:
            return
        view = self.table.view
        turn = view.table.deals, view.turn.number
        if turn != self._turn or self._responder not in view.standing():
            self._turn, self._responder = turn, None
        wanted = self.wanted
        if self._curtain and self._curtain.seat != wanted:
            self._curtain.close()
            self._curtain = None
        if (
            wanted is not None
            and self.sitter is not None
            and self._shares_hand(wanted, self.sitter)
        ):
            self.hand_to(wanted)
        if wanted != self.sitter:
            self.sitter = None
        self._cover()
        self.tick(0)

    def tick(self, dt: float) -> None:
        table = self.table
        if self._turn is None or table.busy or not table.is_in_front or self.sitter is not None:
            return
        seat = self.wanted
        follows = settings_of(table.shell).follow_turn or not table.view.table.started
        if seat is not None and (follows or seat in (table.viewed, self._responder)):
            lift, why = partial(self.hand_to, seat), self._why(seat)
            self._curtain = Curtain(table.couch, seat, table.colours[seat], why, lift, table.pause)
            table.shell.push(self._curtain)
            table.rumble(seat)

    def on_event(self, event: object) -> float:
        """A hand is covered before the next player's draw lands in it."""
        if self.is_shared and self.table.view.turn.number != (self._turn or (0, 0))[1]:
            self.table.covered = set(self.table.seats)
        return 0.0

    def on_action(self, press: Press) -> bool:
        """Another player's pad can only ask for the screen, or for the menu."""
        table = self.table
        if not self.is_shared or press.device.kind is not DeviceKind.PAD:
            return False
        acting = table.seat if self.sitter is None else self.sitter
        if acting is None or press.action is Action.MENU:
            return False
        own = table.couch.seat_of(press.device)
        if own is None or table.couch.may_act(press.device, acting):
            return table.is_out_of_turn(press, acting)
        if press.action is Action.TERTIARY and own in self.responders and table.view.table.started:
            self.respond(own)
            return True
        table.is_out_of_turn(press, acting)  # It says who has the controls.
        return True

    def _shares_hand(self, seat: Seat, other: Seat) -> bool:
        return seat != other and bool(self.table.view.players[seat].allies >> other & 1)

    def hand_to(self, seat: Seat) -> None:
        """The curtain has been lifted."""
        self.sitter, self._curtain = seat, None
        self.table.show_board(seat)
        self._cover()

    def _cover(self) -> None:
        table, view = self.table, self.table.view
        seen = 0 if self.sitter is None else 1 << self.sitter
        hidden = (
            it for it in table.seats if it != self.sitter and not view.players[it].allies & seen
        )
        table.covered = set() if view.phase == "over" else set(hidden)
        table.invalidate()

    def _why(self, seat: Seat) -> str:
        if not self.table.view.table.started:
            return _("Your opening hand is next.")
        return _("You may respond.") if seat == self._responder else _("It is your turn.")
