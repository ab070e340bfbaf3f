"""The whole of the rules, joined from their areas."""

from typing import Any

from engine import undo
from engine.cardtable.actions import (
    attachments,
    control,
    counters,
    dice,
    dig,
    entering,
    library,
    looking,
    marks,
    moving,
    piles,
    showing,
    stack,
    stats,
    status,
    tidying,
    tokens,
)
from engine.cardtable.core import permissions
from engine.cardtable.core.handlers import TABLE, Area, Command, Handler
from engine.cardtable.core.play import Play
from engine.cardtable.decks import kit
from engine.cardtable.flow import (
    absence,
    choices,
    commander,
    dealing,
    endings,
    hand,
    knockouts,
    life,
    mulligan,
    progress,
    prompts,
    series,
    talk,
    teams,
    trackers,
    turns,
    upkeep,
    variants,
)
from engine.cardtable.model.events import UndoStepped
from engine.cardtable.model.state import State
from engine.cardtable.sparring import prompt as sparring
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

_MODULES = (
    *(permissions, kit, series, moving),
    *(status, counters, stats, piles, attachments, control, showing, stack),
    *(dig, tidying, tokens, marks, dice),
    *(teams, dealing, mulligan, turns, upkeep, entering, variants),
    *(life, commander, trackers, choices, hand, talk),
    *(prompts, knockouts, endings, absence, sparring, progress),
    # After all that might draw or shuffle. A look ends before a new top is revealed.
    *(looking, library),
)
AREAS: list[Area] = [_GENERAL, *(module.AREA for module in _MODULES)]
"""After a command, they settle in this order."""

HANDLERS: dict[type[Command], Handler[Any]] = {
    command: handler for area in AREAS for command, handler in area.handlers.items()
}
NARRATIONS = tuple(event for area in AREAS for event in area.events)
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
