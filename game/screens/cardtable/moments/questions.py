"""Opens the dialog that the view calls for, so that it is there again after a lost connection."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from engine.cardtable.flow.choices import ChoicesRevealed
from engine.cardtable.flow.knockouts import LethalReached
from engine.cardtable.flow.mulligan import undecided
from engine.cardtable.model.events import Event, Narration, UndoStepped
from engine.undo import AnswerUndo
from game.i18n import _
from game.screens.cardtable.actions.rows import Call
from game.screens.cardtable.moments.answers import KnockOut, UndoVote
from game.screens.cardtable.moments.base import Question
from game.screens.cardtable.moments.choices import Revealed
from game.screens.cardtable.moments.handover import Handover
from game.screens.cardtable.moments.mulligan import OpeningHand
from game.screens.cardtable.moments.sparring import PhantomPrompt
from game.screens.cardtable.part import Part
from game.words.cards.log import tell
from net.table import news

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen


class Questions(Part):
    """One opens at a time, and none in the middle of a drag. Only a vote covers another dialog."""

    def __init__(self, table: CardTableScreen) -> None:
        super().__init__(table)
        self._open: Question | None = None
        self._next: Question | None = None
        self._revealed: ChoicesRevealed | None = None
        self._telling: Narration | None = None
        self._undoable: dict[int, Narration] = {}
        """The first thing told of the latest action, by its entry."""
        self._is_asking = False
        """Whether a seat of this device waits for the others to agree to its undo."""

    def on_event(self, event: Event) -> float:
        if isinstance(event, Narration):
            self._telling = self._telling or event
        if isinstance(event, UndoStepped):
            self._is_asking = event.step in ("asked", "agreed") and (
                self._is_asking or (event.step == "asked" and event.seat in self.table.seats)
            )
        if isinstance(event, LethalReached) and event.player in self.table.seats:
            self._warn(event)
        if isinstance(event, ChoicesRevealed) and not self.table.transport:
            self._revealed = event
        return 0.0

    def on_refused(self, refused: news.Refused) -> None:
        self.on_view()

    def on_view(self) -> None:
        told, entry, self._telling = self._telling, self.table.view.undo.entry, None
        if told and not isinstance(told, UndoStepped) and entry not in self._undoable:
            self._undoable = {entry: told}
        if self._is_asking and not self.table.view.undo.agreed:
            self._is_asking = False
            self.table.shell.toast(_("The game has moved on, so nothing was undone."), "warning")
        self._choose()
        self._ask()

    def tick(self, dt: float) -> None:
        table = self.table
        if table.couch.is_shared and table.is_in_front and not table.busy and self._next is None:
            self._choose()  # The curtain may have been lifted.
        self._ask()

    def _warn(self, event: LethalReached) -> None:
        """The prompt waits for an open dialog, but the player's 15 seconds do not."""
        table = self.table
        if not table.is_in_front and (told := tell(table.view, event, table.names)):
            table.shell.toast(told.text, "warning")

    def _choose(self) -> None:
        self._next = None if self.table.transport else next(self._wanted(), None)
        if self._open and (self._next is None or self._next.key != self._open.key):
            self._open.close()
            self._open = None
        if self._open:
            self._next = None

    def _ask(self) -> None:
        table = self.table
        # A vote cannot wait: whatever is done in the open dialog would drop the request unseen.
        interrupts = isinstance(self._next, UndoVote) and table in table.shell.visible()
        if table.busy or table.held or not (table.is_in_front or interrupts):
            return
        if self._next:
            self._open, self._next = self._next, None
            table.shell.push(self._open)
        elif revealed := self._revealed:
            self._revealed = None
            table.shell.push(Revealed(Call(table, revealed.seat), revealed))

    def _wanted(self) -> Iterator[Question]:
        table, view = self.table, self.table.view
        for seat in table.seats if view.undo.agreed else ():
            if Call(table, seat).objection(AnswerUndo()) is None:
                yield UndoVote(table, seat, self._undoable.get(view.undo.entry))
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
