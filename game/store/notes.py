"""Private notes at the Card Table. They never leave the device, and last as long as a game may."""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from engine.cardtable.flow.talk import MAX_NOTE_TEXT
from engine.cardtable.pieces import NO_PIECE, Colour, Coordinate, PieceId, Place
from game.store.files import read_limited, set_aside, write_atomically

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


class NewerNotes(Exception):
    pass


class _Versioned(Struct):
    version: int


class _Document(_Versioned):
    games: dict[str, tuple[PrivateNote, ...]]


def read_notes(path: Path) -> dict[str, tuple[PrivateNote, ...]]:
    """By game, oldest first. Raises `OSError`, `ValueError` for damage, or `NewerNotes`."""
    try:
        data = read_limited(path, MAX_FILE_BYTES).removeprefix(b"\xef\xbb\xbf")
        if msgspec.json.decode(data, type=_Versioned).version > VERSION:
            raise NewerNotes(f"its format is newer than {VERSION}")
        return msgspec.json.decode(data, type=_Document).games
    except FileNotFoundError:
        return {}
    except (msgspec.MsgspecError, RecursionError) as error:
        raise ValueError(str(error)) from None


def write_notes(path: Path, game: str, notes: tuple[PrivateNote, ...]) -> None:
    """Replace one game's. A damaged file is set aside. Raises `OSError` or `NewerNotes`."""
    try:
        games = read_notes(path)
    except ValueError:
        set_aside(path)
        games = {}
    games.pop(game, None)
    if notes:
        games[game] = notes
    latest = dict(list(games.items())[-MAX_GAMES:])
    write_atomically(path, msgspec.json.encode(_Document(VERSION, latest)))
