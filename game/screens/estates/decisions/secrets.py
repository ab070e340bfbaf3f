"""Sealed answers on a shared screen: at once by those with pads, and then the rest in turn."""

from functools import partial

from engine.estates import legal
from engine.rules import Seat
from game.i18n import _
from game.screens.couch import Curtain
from game.screens.estates.decisions.blind import BlindEntry
from game.screens.estates.decisions.desk import Board, Desk
from game.words.themed import name_of


class Secrets:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._decision: int | None = None
        self._cover: BlindEntry | Curtain | None = None
        self._lifted: Seat | None = None
        self._takes_turns = False

    @property
    def alone(self) -> Seat | None:
        """The seat that has lifted the curtain, and has yet to answer."""
        seat = self._lifted if self._decision == self._board.view.decision else None
        return seat if seat is not None and Desk(self._board, seat).is_wanted else None

    def tick(self) -> None:
        board, couch = self._board, self._board.couch
        if not couch.is_shared:
            return
        if self._decision != board.view.decision:
            self._decision, self._lifted, self._takes_turns = board.view.decision, None, False
            self._uncover()
        waiting = (seat for seat in legal.waiting(board.view) if seat in couch.names)
        wanted = [seat for seat in waiting if Desk(board, seat).is_wanted]
        has_pads = len(couch.names) - len(couch.padless) > 1 or isinstance(self._cover, BlindEntry)
        at_once = has_pads and not self._takes_turns and any(map(couch.pad_of, wanted))
        if isinstance(self._cover, Curtain):
            if at_once or self._cover.seat not in wanted:
                self._uncover()
        elif not at_once:
            self._uncover()
        is_free = board.is_in_front and not board.busy
        if wanted and is_free and self.alone is None:
            self._cover = BlindEntry(board, self._take_turns) if at_once else self._drawn(wanted[0])
            board.shell.push(self._cover)
            for pad in filter(None, map(couch.pad_of, wanted if at_once else wanted[:1])):
                board.shell.rumble(pad)

    def _drawn(self, seat: Seat) -> Curtain:
        board = self._board
        why = _("It is your turn to vote in secret.")
        if auction := board.view.auction:
            tile = name_of(board.view.content.tiles[auction.tile])
            why = _("It is your turn to bid in secret for {tile}.", tile=tile)
        lift = partial(self._lift, seat)
        return Curtain(board.couch, seat, board.colours[seat], why, lift, board.pause)

    def _lift(self, seat: Seat) -> None:
        self._lifted, self._cover = seat, None

    def _take_turns(self) -> None:
        self._takes_turns = True

    def _uncover(self) -> None:
        if self._cover:
            self._cover.close()
        self._cover = None
