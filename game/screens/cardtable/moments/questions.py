"""Opens the dialog that the view calls for, so that it is there again after a lost connection."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from engine.cardtable.flow.choices import ChoicesRevealed
from engine.cardtable.flow.mulligan import undecided
from engine.undo import AnswerUndo
from game.screens.cardtable.moments.answers import KnockOut, UndoVote
from game.screens.cardtable.moments.base import Question, TableDialog, objection
from game.screens.cardtable.moments.choices import Revealed
from game.screens.cardtable.moments.handover import Handover
from game.screens.cardtable.moments.mulligan import OpeningHand
from game.screens.cardtable.moments.sparring import PhantomPrompt
from game.screens.cardtable.part import Part
from net.table import news

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen


class Questions(Part):
    """One opens at a time, and none in the middle of a drag or over another dialog."""

    def __init__(self, table: CardTableScreen) -> None:
        super().__init__(table)
        self._open: Question | None = None
        self._next: Question | None = None
        self._revealed: ChoicesRevealed | None = None

    def on_event(self, event: object) -> float:
        if isinstance(event, ChoicesRevealed) and not self.table.transport:
            self._revealed = event
        return 0.0

    def on_refused(self, refused: news.Refused) -> None:
        self.on_view()

    def on_view(self) -> None:
        for screen in self.table.shell.stack[:]:
            if isinstance(screen, TableDialog) and screen.table is self.table:
                screen.on_view()
        self._choose()
        self._ask()

    def tick(self, dt: float) -> None:
        table = self.table
        if table.couch.is_shared and table.is_in_front and not table.busy and self._next is None:
            self._choose()  # The curtain may have been lifted.
        self._ask()

    def _choose(self) -> None:
        self._next = None if self.table.transport else next(self._wanted(), None)
        if self._open and (self._next is None or self._next.key != self._open.key):
            self._open.close()
            self._open = None
        if self._open:
            self._next = None

    def _ask(self) -> None:
        table = self.table
        if table.busy or table.held or not table.is_in_front:
            return
        if self._next:
            self._open, self._next = self._next, None
            table.shell.push(self._open)
        elif revealed := self._revealed:
            self._revealed = None
            table.shell.push(Revealed(table, revealed))

    def _wanted(self) -> Iterator[Question]:
        table, view = self.table, self.table.view
        for seat in table.seats if view.undo.agreed else ():
            if objection(view, seat, AnswerUndo()) is None:
                yield UndoVote(table, seat, view.undo.entry)
        if view.phase == "mulligan":
            handover = table.part(Handover)
            for seat in undecided(view):
                if seat in table.seats and (not handover.is_shared or seat == handover.sitter):
                    yield OpeningHand(table, seat)
        elif view.phase == "play":
            for prompt in view.prompts:
                if (
                    prompt.kind == "knock_out"
                    and prompt.asked in table.seats
                    and not prompt.silenced
                ):
                    yield KnockOut(table, prompt)
            if view.sparring.pending and table.seats:
                yield PhantomPrompt(table, view.sparring.pending)
