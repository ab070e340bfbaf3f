"""The base of every dialog that acts on the table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.cardtable.model.state import State
from engine.rules import Seat
from game.screens.cardtable.actions.rows import Call, Order
from game.ui import Dialog, Prompt

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

ROW, BUTTON, GAP = 44, 48, 8
CHROME = 104
"""The height of a dialog's title and margins."""


class TableDialog(Dialog):
    """It speaks for one seat. Others play on, so it holds ids and reads the view in each build."""

    _is_answered = False

    def __init__(self, call: Call) -> None:
        self.call = call

    @property
    def table(self) -> CardTableScreen:
        return self.call.table

    @property
    def seat(self) -> Seat:
        return self.call.seat

    @property
    def view(self) -> State:
        return self.call.view

    @property
    def is_moot(self) -> bool:
        """Whether it must close: by default, when another player has taken the screen."""
        return self.table.seat not in (None, self.seat)

    def on_view(self) -> None:
        """The view has settled after a change, or a command was refused."""

    def follow(self) -> None:
        """Catch up with the view. An on-screen keyboard that is open for it closes with it."""
        stack = self.table.shell.stack
        if not self.is_moot:
            self._is_answered = False
            self.on_view()
            self.invalidate()
        elif self in stack:
            for above in stack[stack.index(self) + 1 :][:1]:
                if isinstance(above, Prompt):
                    above.close()
            self.close()

    def why_not(self, order: Order) -> str | None:
        return self.call.objection(order)

    def send(self, order: Order) -> bool:
        """Play a command, or say why not."""
        if objection := self.why_not(order):
            self.call.refuse(objection)
        else:
            self.call.send(order)
        return objection is None

    def finish(self, order: Order) -> None:
        if self.send(order):
            self.close()

    def answer(self, order: Order) -> None:
        """A second press, before the table has replied, must not answer the next question too."""
        self._is_answered = self._is_answered or self.send(order)
