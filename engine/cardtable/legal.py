"""What a seat might do. A free-form table has no end of commands, so these are the plain ones."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import fields

from engine.cardtable.catalogue import HANDLERS, check
from engine.cardtable.handlers import Command
from engine.cardtable.moving import Move
from engine.cardtable.state import State
from engine.rules import Option, Seat
from engine.undo import AnswerUndo, Redo, Undo


def _needing(*names: str) -> list[Callable[..., Command]]:
    """The players' commands that cannot be made without exactly these fields."""
    return [
        kind
        for kind, handler in HANDLERS.items()
        if handler.sender != "table"
        and tuple(field.name for field in fields(kind) if field.required) == names
    ]


_BARE, _ON_CARDS, _ON_A_CARD = _needing(), _needing("cards"), _needing("card")


def legal(view: State, seat: Seat) -> list[Option[Any]]:
    """Each command that needs nothing said, and each that needs only one of the seat's cards."""
    return [Option(command, check(view, seat, command)) for command in _plain(view, seat)]


def _plain(view: State, seat: Seat) -> Iterator[Any]:
    yield from (make() for make in _BARE)
    yield from (Undo(), Redo(), AnswerUndo(agree=True), AnswerUndo(agree=False))
    for kind in ("hand", "command", "battlefield", "stack"):
        for key in view.ids(kind, seat):
            yield from (make((key,)) for make in _ON_CARDS)
            yield from (make(key) for make in _ON_A_CARD)
            yield Move((key,), "graveyard")
