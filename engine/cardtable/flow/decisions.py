"""Whom the game waits for, and what is played for them when they cannot answer."""

from engine.cardtable.core.handlers import Command
from engine.cardtable.flow.mulligan import plain_keep, undecided
from engine.cardtable.flow.series import ReadyForNext, unready
from engine.cardtable.flow.turns import PassTurn
from engine.cardtable.model.state import State
from engine.rules import Decision, Seat

DECISIONS_PER_DEAL = 2**24


def waiting(state: State) -> list[Seat]:
    if state.phase == "mulligan":
        return undecided(state)
    return [state.turn.active] if state.phase == "play" else unready(state)


def decision(state: State) -> Decision:
    started = state.table.started
    number = state.table.deals * DECISIONS_PER_DEAL + state.turn.number + started
    return Decision(number, "turn" if started else "mulligan")


def answers_decision(command: Command) -> bool:
    """A pass that is sent twice must not also end an extra turn."""
    return isinstance(command, PassTurn)


def fallback(state: State, seat: Seat) -> Command:
    if state.phase == "over":
        return ReadyForNext()
    return PassTurn() if state.table.started else plain_keep(state, seat)
