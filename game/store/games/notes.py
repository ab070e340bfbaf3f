"""Private notes at the Card Table. They never leave the device, and last as long as a game may."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from engine.cardtable.flow.talk import MAX_NOTE_TEXT
from engine.cardtable.model.pieces import NO_PIECE, Colour, Coordinate, PieceId, Place
from game.store.document import Versioned, read_document, write_document
from game.store.files import set_aside

FILE_NAME = "private-notes.json"
VERSION = 1
MAX_GAMES = 50
MAX_FILE_BYTES = 32 * 1024 * 1024


class PrivateNote(Struct, frozen=True, omit_defaults=True):
    id: Annotated[int, Meta(lt=0)]
    """Negative, so that it is never that of a public note."""
    author: Place
    text: Annotated[str, Meta(max_length=MAX_NOTE_TEXT)]
    board: Place = 0
    x: Coordinate = 0
    y: Coordinate = 0
    colour: Colour = 0
    pinned: PieceId = NO_PIECE
    turn: int | None = None
    """For a temporary note, the number of the turn that it lasts for."""


class _Notes(Versioned, frozen=True):
    games: dict[str, tuple[PrivateNote, ...]]


def read_notes(path: Path) -> dict[str, tuple[PrivateNote, ...]]:
    """By game, oldest first. Raises as `read_document` does."""
    return read_document(path, _Notes(VERSION, {}), MAX_FILE_BYTES).games


def write_notes(path: Path, game: str, notes: tuple[PrivateNote, ...]) -> None:
    """Replace one game's. A damaged file is set aside. Raises `OSError` or `NewerFormat`."""
    try:
        games = read_notes(path)
    except ValueError:
        set_aside(path)
        games = {}
    games.pop(game, None)
    if notes:
        games[game] = notes
    latest = dict(list(games.items())[-MAX_GAMES:])
    write_document(path, _Notes(VERSION, latest))
