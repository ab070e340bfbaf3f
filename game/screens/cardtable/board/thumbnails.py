"""Small boards are drawn at most ten times a second, however fast their players act."""

from typing import NamedTuple

from engine.rules import Seat
from game.screens.cardtable.board.plan import Board
from game.screens.cardtable.board.spots import Spot

REFRESH_SECONDS = 0.1


class _Drawn(NamedTuple):
    board: Board
    spots: tuple[Spot, ...]
    until: float


class Thumbnails:
    def __init__(self) -> None:
        self._drawn: dict[Seat, _Drawn] = {}
        self._late: set[Seat] = set()

    def shown(self, board: Board, spots: tuple[Spot, ...], now: float) -> tuple[Spot, ...]:
        """What to draw now. A card that comes or goes does not wait, or it would be seen twice."""
        last = self._drawn.get(board.seat)
        self._late.discard(board.seat)
        if last and last.spots is spots:
            return spots
        if last and now < last.until and last.board == board and _same_cards(last.spots, spots):
            self._late.add(board.seat)
            return last.spots
        self._drawn[board.seat] = _Drawn(board, spots, now + REFRESH_SECONDS)
        return spots

    def is_due(self, now: float) -> bool:
        return any(self._drawn[seat].until <= now for seat in self._late)

    def forget(self, seat: Seat) -> None:
        self._drawn.pop(seat, None)
        self._late.discard(seat)

    def hurry(self) -> None:
        self._drawn = {seat: it._replace(until=0) for seat, it in self._drawn.items()}


def _same_cards(some: tuple[Spot, ...], others: tuple[Spot, ...]) -> bool:
    return {it.piece.id for it in some} == {it.piece.id for it in others}
