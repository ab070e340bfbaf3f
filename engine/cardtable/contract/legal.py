"""What a seat might do. A free-form table has no end of commands, so these are the plain ones."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from msgspec.structs import fields

from engine.cardtable.actions.moving import Move
from engine.cardtable.catalogue import HANDLERS, check
from engine.cardtable.core.handlers import Command
from engine.cardtable.model.state import State
from engine.rules import Option, Seat
from engine.undo import AnswerUndo, Redo, Undo


@cache
def _needing(*names: str) -> list[Callable[..., Command]]:
    """The players' commands that cannot be made without exactly these fields."""
    return [
        kind
        for kind, handler in HANDLERS.items()
        if handler.sender != "table"
        and tuple(field.name for field in fields(kind) if field.required) == names
    ]


def legal(view: State, seat: Seat) -> list[Option[Any]]:
    """Each command that needs nothing said, and each that needs only one of the seat's cards."""
    return [Option(command, check(view, seat, command)) for command in _plain(view, seat)]


def _plain(view: State, seat: Seat) -> Iterator[Any]:
    yield from (make() for make in _needing())
    yield from (Undo(), Redo(), AnswerUndo(agree=True), AnswerUndo(agree=False))
    for kind in ("hand", "command", "battlefield", "stack"):
        for key in view.ids(kind, seat):
            yield from (make((key,)) for make in _needing("cards"))
            yield from (make(key) for make in _needing("card"))
            yield Move((key,), "graveyard")
