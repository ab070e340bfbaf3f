"""The actions of a match that can be taken back, and the rules for doing so.

An undo is a new entry, whose events lead back to the earlier state. So a journal only grows, and
opens by `apply` alone. The history is rebuilt from the entries, and is never stored or sent.
"""

from collections.abc import Callable
from copy import copy
from typing import Generic, Self, cast

from msgspec import Struct
from msgspec.structs import replace

from engine import undo
from engine.chance import Chance
from engine.rules import Command, Content, Event, Refusal, Rules, Seat, State
from engine.undo import AnswerUndo, Redo, Undo, Undoable, UndoCommand, Undoing


class Action(Struct, Generic[Command, Event], frozen=True, gc=False):
    seq: int
    seat: Seat
    command: Command
    inverses: tuple[Event, ...]
    sensitive: bool


class History(Generic[Content, State, Command, Event]):
    def __init__(
        self, rules: Rules[Content, State, Command, Event], undoing: Undoing[State, Command, Event]
    ) -> None:
        self._rules = rules
        self._undoing = undoing
        self._done: list[Action[Command, Event]] = []
        self._undone: list[Action[Command, Event]] = []
        # The entry that is being made.
        self._inverses: list[Event] = []
        self._revealed = False

    def fork(self) -> Self:
        twin = copy(self)
        twin._done, twin._undone, twin._inverses = list(self._done), list(self._undone), []
        return twin

    def play(
        self,
        state: State,
        seq: int,
        seat: Seat | None,
        command: Command,
        chance: Chance,
        emit: Callable[[Event], None],
    ) -> None:
        """Do as `Rules.handle` does, and then say what can be undone."""
        undoing = self._undoing
        before = undoing.status(state)
        if isinstance(command, undo.UNDO_COMMANDS):
            if seat is None or not 0 <= seat < self._rules.seats(state):
                raise Refusal("no_such_seat")
            free, voters = undoing.is_free(state), undoing.voters(state)
            if code := undo.check(before, free, voters, seat, command):
                raise Refusal(code)
            status = self._step(state, seq, seat, command, chance, emit)
        else:
            self._rules.handle(state, seat, command, chance, emit)
            sensitive = self._revealed or chance.draws > 0
            weight = undoing.weight(command)
            if weight == "barrier":
                status = Undoable()
            elif weight == "aside":
                status = before
            elif seat is None:
                status = replace(before, sensitive=True) if sensitive and before.entry else before
            else:
                status = Undoable(seq, seat, sensitive)
        if status != before:
            emit(undoing.set_status(status))

    def watch(self, state: State, event: Event) -> None:
        """Note an event that is about to apply."""
        if (inverse := self._undoing.inverse(state, event)) is not None:
            self._inverses.append(inverse)
            self._revealed = self._revealed or self._undoing.reveals(state, event)

    def close(self, state: State, seq: int, seat: Seat | None, command: Command | None) -> None:
        """Follow an entry, new or stored, to where the status that it left says the history is."""
        inverses, self._inverses, self._revealed = tuple(self._inverses), [], False
        status, done = self._undoing.status(state), self._done
        if status.entry == seq:
            if isinstance(command, Redo):
                command = self._undone.pop().command
            if not self._undoing.is_free(state):
                done.clear()
            who, what = cast(Seat, status.seat), cast(Command, command)
            done.append(Action(seq, who, what, inverses, status.sensitive))
        while done and done[-1].seq > status.entry:
            self._undone.append(replace(done.pop(), inverses=()))
        if not status.redoable:
            self._undone.clear()
        # What the table does by itself is part of the action that it follows.
        if done and seat is None and command and self._undoing.weight(command) == "action":
            joined = done[-1].inverses + inverses
            done[-1] = replace(done[-1], inverses=joined, sensitive=status.sensitive)

    def _step(
        self,
        state: State,
        seq: int,
        seat: Seat,
        command: UndoCommand,
        chance: Chance,
        emit: Callable[[Event], None],
    ) -> Undoable:
        undoing = self._undoing
        status = undoing.status(state)
        match command:
            case Redo():
                action = self._undone[-1]
                self._rules.handle(state, action.seat, action.command, chance, emit)
                emit(undoing.tell(seat, "redone", action.seq))
                sensitive = self._revealed or chance.draws > 0
                return Undoable(seq, action.seat, sensitive, len(self._undone) > 1)
            case Undo(to=to) if undoing.is_free(state) or not status.sensitive:
                return self._take_back(state, seat, status.entry if to is None else to, emit)
            case AnswerUndo(agree=False):
                withdrawn = seat == status.seat
                emit(undoing.tell(seat, "withdrawn" if withdrawn else "refused", status.entry))
                return replace(status, agreed=()) if withdrawn else Undoable()
        agreed = (*status.agreed, seat)
        if all(voter in agreed for voter in undoing.voters(state)):
            return self._take_back(state, agreed[0], status.entry, emit)
        emit(undoing.tell(seat, "agreed" if status.agreed else "asked", status.entry))
        return replace(status, agreed=agreed)

    def _take_back(
        self, state: State, seat: Seat, since: int, emit: Callable[[Event], None]
    ) -> Undoable:
        done, kept = self._done, len(self._done)
        while kept and done[kept - 1].seq >= since:
            kept -= 1
        inverses = (it for action in reversed(done[kept:]) for it in reversed(action.inverses))
        for event in self._undoing.rewind(state, inverses):
            emit(event)
        emit(self._undoing.tell(seat, "undone", done[kept].seq))
        if not kept:
            return Undoable(redoable=self._undoing.is_free(state))
        latest = done[kept - 1]
        return Undoable(latest.seq, latest.seat, latest.sensitive, redoable=True)
