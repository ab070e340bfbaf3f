"""Every choice in Estates but the move and the end of the turn.

A board makes one `Decisions`, and in its `build` calls `draw`, `takeover` and `hints` for the seat
that it acts for. While `asking` is true, it shows no hand and no End turn.
"""

from collections import defaultdict
from functools import partial
from typing import Protocol

from engine.estates import legal
from engine.rules import Seat
from game.i18n import _
from game.screens.estates.decisions.auction import AuctionPrompt
from game.screens.estates.decisions.desk import Board, Desk
from game.screens.estates.decisions.draft import Draft
from game.screens.estates.decisions.jail import JailPrompt
from game.screens.estates.decisions.manage import ManageDialog
from game.screens.estates.decisions.offers import draw_notice, incoming
from game.screens.estates.decisions.secrets import Secrets
from game.screens.estates.decisions.takeover import draw_button, is_relevant
from game.screens.estates.decisions.trade import TradeDialog
from game.screens.estates.decisions.vote import VotePrompt
from game.screens.menus import Choices, Entry
from game.ui import Action, Rect, Ui
from game.ui.guard import Guard

__all__ = ["Board", "Decisions"]


class _Prompt(Protocol):
    guard: Guard

    def draw(self, ui: Ui, rect: Rect) -> None: ...


_Kind = type[AuctionPrompt] | type[VotePrompt] | type[JailPrompt]


class Decisions:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._prompts: dict[Seat, tuple[tuple[int, _Kind], _Prompt]] = {}
        self._drafts: defaultdict[Seat, Draft] = defaultdict(Draft)
        self.secrets = Secrets(board)

    def tick(self, seat: Seat | None) -> None:
        """A new prompt moves the focus. Opened here, it does not cost its frame a second build."""
        self.secrets.tick()
        self._prompt(seat)

    def asking(self, seat: Seat | None) -> bool:
        """Whether an auction, a vote or jail has the middle of the board. None is a spectator."""
        return self._prompt(seat) is not None

    def draw(self, ui: Ui, rect: Rect, seat: Seat | None) -> None:
        """The pending prompt at the foot of the rect, and any offer in its top left corner."""
        if prompt := self._prompt(seat):
            prompt.guard.watch(ui)
            prompt.draw(ui, rect)
        if seat is not None and (asked := self._offered(seat)) is not None:
            draw_notice(ui, rect, Desk(self._board, asked), partial(self.open_trade, asked))

    def can_consider_takeover(self, seat: Seat) -> bool:
        """Whether the seat has moved onto a rival's tile, at a table with takeovers."""
        return is_relevant(Desk(self._board, seat))

    def takeover(self, ui: Ui, rect: Rect, seat: Seat) -> None:
        """The button for a takeover, if there is one to consider. It asks before it spends."""
        if self.can_consider_takeover(seat):
            draw_button(ui, rect, Desk(self._board, seat))

    def hints(self, ui: Ui, seat: Seat | None) -> None:
        if seat is None or not self._plays(seat):
            return
        desk = Desk(self._board, seat)
        busy = _("Answer this first.") if desk.is_wanted else None
        trade = _("Trade") if self._offered(seat) is None else _("See offer")
        ui.hint(Action.SECONDARY, _("My estates"), partial(self._own_estates, seat), disabled=busy)
        ui.hint(Action.TERTIARY, trade, partial(self._own_trade, seat), disabled=busy)

    def open_estates(self, seat: Seat) -> None:
        self._board.shell.push(ManageDialog(Desk(self._board, seat)))

    def open_trade(self, seat: Seat) -> None:
        """The draft outlives the dialog, so an auction that interrupts it loses nothing."""
        self._board.shell.push(TradeDialog(Desk(self._board, seat), self._drafts[seat]))

    def _own_estates(self, acting: Seat) -> None:
        self.open_estates(self._board.couch.seat_for(self._board.shell.device, acting))

    def _own_trade(self, acting: Seat) -> None:
        """Anyone may trade out of turn, so controls that are shared ask whose hands they are in."""
        board, couch = self._board, self._board.couch
        seats = [seat for seat in self._players(acting) if couch.may_act(board.shell.device, seat)]
        if len(seats) == 1:
            self.open_trade(seats[0])
        elif seats:
            seats.sort(key=lambda seat: not incoming(Desk(board, seat)))
            board.shell.push(Choices(_("Who is trading?"), list(map(self._trader, seats))))

    def _trader(self, seat: Seat) -> Entry:
        desk = Desk(self._board, seat)
        detail = _("An offer is waiting") if incoming(desk) else None
        choose = partial(self.open_trade, seat)
        return Entry(f"trader:{seat}", "handshake", desk.name(seat), detail, choose)

    def _players(self, acting: Seat) -> list[Seat]:
        """This device's seats that are still in the game, the acting one first."""
        return list(filter(self._plays, dict.fromkeys((acting, *self._board.couch.names))))

    def _offered(self, acting: Seat) -> Seat | None:
        return next((s for s in self._players(acting) if incoming(Desk(self._board, s))), None)

    def _plays(self, seat: Seat) -> bool:
        view = self._board.view
        return view.outcome is None and not view.players[seat].out

    def _prompt(self, seat: Seat | None) -> _Prompt | None:
        """One prompt lives as long as its decision, and none begins in a half-shown update."""
        view = self._board.view
        sitter = Desk.ONLOOKER if seat is None else seat
        kind = self._kind(sitter)
        if kind is None:
            return None
        if kind is not JailPrompt and self._board.couch.is_shared and self.secrets.alone != sitter:
            sitter = Desk.ONLOOKER
        kept = self._prompts.get(sitter)
        if kept is None or kept[0] != (view.decision, kind):
            if self._board.busy:
                return None
            kept = self._prompts[sitter] = (view.decision, kind), kind(Desk(self._board, sitter))
        return kept[1]

    def _kind(self, seat: Seat) -> _Kind | None:
        view = self._board.view
        if view.outcome is not None:
            return None
        if view.auction is not None:
            return AuctionPrompt
        if view.ballot is not None:
            return VotePrompt
        on_turn = seat in legal.waiting(view) and view.phase == "before_move"
        return JailPrompt if on_turn and view.players[seat].jailed else None
