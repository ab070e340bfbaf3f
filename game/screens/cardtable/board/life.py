"""Life by buttons and wheel. Clicks that follow each other are shown at once and sent as one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.cardtable.flow.life import ChangeLife
from engine.rules import Seat
from game.screens.cardtable.moments.tally import Tally, Total
from game.screens.cardtable.part import Part
from net.table import news

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen


class Life(Part):
    def __init__(self, table: CardTableScreen) -> None:
        super().__init__(table)
        self._tally = Tally()

    @property
    def pending(self) -> dict[Seat, int]:
        places = range(len(self.table.view.players))
        return {it: change for it in places if (change := self._tally.pending(it))}

    def change(self, player: Seat, step: int) -> None:
        table = self.table
        if (seat := table.seat) is None:
            return
        if reason := table.why_not(ChangeLife(step, player)):
            table.shell.toast(reason, "warning")
            return
        life = Total(
            player,
            lambda: table.view.players[player].life,
            lambda change: table.send(ChangeLife(change, player), seat),
        )
        self._tally.add(life, step)
        table.invalidate()

    def flush(self) -> None:
        """Any other command calls this first, so that the log and undo keep the player's order."""
        self._tally.flush()

    def tick(self, dt: float) -> None:
        if self._tally.tick(dt):
            self.table.invalidate()

    def on_wheel(self, x: float, y: float, rows: int) -> bool:
        player = self.table.places.at(x, y).player
        if player is not None and rows:
            self.change(player, -rows)
        return player is not None

    def on_refused(self, refused: news.Refused) -> None:
        self._tally.forget()

    def closed(self) -> None:
        self.flush()
