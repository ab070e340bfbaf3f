"""Life by buttons and wheel. Clicks that follow each other are shown at once and sent as one."""

from typing import NamedTuple

from engine.cardtable.events import Event
from engine.cardtable.flow.life import ChangeLife, LifeChanged
from engine.rules import Seat
from game.screens.cardtable.part import Part
from net.table import news

MERGE_SECONDS = 0.7
REPLY_SECONDS = 3.0


class _Sum(NamedTuple):
    by: Seat
    player: Seat
    change: int
    at: float


class Life(Part):
    _open: _Sum | None = None
    _sent: _Sum | None = None
    """Still shown, so that the total does not jump back while the table answers."""

    @property
    def pending(self) -> dict[Seat, int]:
        sums: dict[Seat, int] = {}
        for each in filter(None, (self._open, self._sent)):
            sums[each.player] = sums.get(each.player, 0) + each.change
        return sums

    def change(self, player: Seat, step: int) -> None:
        table = self.table
        if (seat := table.seat) is None:
            return
        if self._open and self._open[:2] != (seat, player):
            self.flush()
        if reason := table.why_not(ChangeLife(step, player)):
            table.shell.toast(reason, "warning")
            return
        so_far = self._open.change if self._open else 0
        self._open = _Sum(seat, player, so_far + step, table.shell.now)
        table.invalidate()

    def flush(self) -> None:
        """Any other command calls this first, so that the log and undo keep the player's order."""
        due, self._open = self._open, None
        if due and due.change:
            self._sent = due._replace(at=self.table.shell.now)
            self.table.send(ChangeLife(due.change, due.player), due.by)

    def tick(self, dt: float) -> None:
        now = self.table.shell.now
        if self._open and now - self._open.at >= MERGE_SECONDS:
            self.flush()
        if self._sent and now - self._sent.at >= REPLY_SECONDS:
            self._sent = None
            self.table.invalidate()

    def on_wheel(self, x: float, y: float, rows: int) -> bool:
        player = self.table.places.at(x, y).player
        if player is not None and rows:
            self.change(player, -rows)
        return player is not None

    def on_event(self, event: Event) -> float:
        if isinstance(event, LifeChanged) and self._sent and self._sent.by == event.seat:
            self._sent = None
        return 0.0

    def on_refused(self, refused: news.Refused) -> None:
        self._sent = None

    def closed(self) -> None:
        self.flush()
