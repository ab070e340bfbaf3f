"""Opens the dialog for the acting player's look, search or dig, which is part of the state."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.cardtable.actions.looking import SEARCHES
from game.screens.cardtable.actions.rows import Call
from game.screens.cardtable.dialogs.base import Answering
from game.screens.cardtable.dialogs.dig import FIRST_DIG, DigDialog, DigSetup
from game.screens.cardtable.dialogs.look import LookDialog
from game.screens.cardtable.dialogs.search import SearchDialog
from game.screens.cardtable.part import Part
from net.table import news

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen


class CardDialogs(Part):
    def __init__(self, table: CardTableScreen) -> None:
        super().__init__(table)
        self._prompt: Answering | None = None
        self._dig: DigSetup | None = None

    @property
    def has_set_aside(self) -> bool:
        return self._prompt is not None and self._prompt.is_set_aside

    def resume(self) -> None:
        if self._prompt:
            self._prompt.is_set_aside = False

    def open_dig(self, call: Call) -> None:
        """As it was last left, since a deck digs the same way again and again."""
        self._dig = DigSetup(call, self._dig.dig if self._dig else FIRST_DIG)
        call.open(self._dig)

    def on_view(self) -> None:
        if self._prompt:  # One that is set aside is not on the stack, where the others are told.
            self._prompt.follow()
            self._prompt = None if self._prompt.is_moot else self._prompt

    def on_refused(self, refused: news.Refused) -> None:
        self.on_view()

    def tick(self, dt: float) -> None:
        table, view, seat = self.table, self.table.view, self.table.seat
        if seat is None or seat in table.covered or table.busy or not table.is_in_front:
            return
        if (look := view.players[seat].look) is None or view.phase != "play":
            return
        if self._prompt is None:
            kind = SearchDialog if look.kind in SEARCHES else LookDialog
            self._prompt = (DigDialog if look.kind == "dig" else kind)(Call(table, seat))
        if not self._prompt.is_set_aside:
            table.shell.push(self._prompt)
