"""The whole of the rules, joined from their areas."""

from typing import Any

from engine import undo
from engine.cardtable import kit, moving, permissions, progress, series
from engine.cardtable.actions import areas as actions
from engine.cardtable.apply import CHANGES
from engine.cardtable.events import UndoStepped
from engine.cardtable.flow.areas import AREAS as FLOW
from engine.cardtable.handlers import TABLE, Area, Command, Handler
from engine.cardtable.play import Play
from engine.cardtable.sparring import prompt as sparring
from engine.cardtable.state import State
from engine.rules import Seat

_GENERAL = Area(
    events=[UndoStepped],
    refusals={
        **undo.REFUSALS,
        "no_such_seat": "There is no such seat.",
        "table_only": "Only the table can do that.",
        "out": "You are out of the game.",
        "game_over": "The game is over.",
        "paused": "The game is paused.",
        "still_choosing_hands": "Play begins once everyone has kept a hand.",
        "wrong_phase": "That cannot be done at this point of the game.",
    },
)
_OUT_OF_PHASE = {
    "mulligan": "still_choosing_hands",
    "play": "wrong_phase",
    "paused": "paused",
    "over": "game_over",
}

AREAS: list[Area] = [
    _GENERAL,
    permissions.AREA,
    kit.AREA,
    series.AREA,
    moving.AREA,
    *actions.AREAS,
    *FLOW,
    sparring.AREA,
    progress.AREA,
    *actions.LAST,
]
"""After a command, they settle in this order."""

HANDLERS: dict[type[Command], Handler[Any]] = {
    command: handler for area in AREAS for command, handler in area.handlers.items()
}
NARRATIONS = tuple(event for area in AREAS for event in area.events)
EVENTS = (*CHANGES, *NARRATIONS)
REFUSALS = {code: sentence for area in AREAS for code, sentence in area.refusals.items()}
_SETTLERS = tuple(settle for area in AREAS for settle in area.settlers)


def check(state: State, seat: Seat | None, command: Command | undo.UndoCommand) -> str | None:
    """The refusal that a command would meet. The sender's own view is enough to tell."""
    if not isinstance(command, Command):
        if seat is None or not 0 <= seat < state.seats:
            return "no_such_seat"
        return undo.check(state.undo, state.table.one_device, state.standing(), seat, command)
    handler = HANDLERS[type(command)]
    if seat is None:
        if handler.sender == "player":
            return "no_such_seat"
    elif not 0 <= seat < state.seats:
        return "no_such_seat"
    elif handler.sender == "table":
        return "table_only"
    if (phase := state.phase) not in handler.phases:
        return _OUT_OF_PHASE[phase]
    if seat is not None and state.players[seat].out and not handler.when_out:
        return "out"
    return handler.check(state, TABLE if seat is None else seat, command) if handler.check else None


def carry_out(play: Play, command: Command) -> None:
    handler = HANDLERS[type(command)]
    handler.carry_out(play, command)
    if handler.weight != "aside":
        for settle in _SETTLERS:
            settle(play, command)
