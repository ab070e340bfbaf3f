"""What the picker remembers of each deck. It is kept apart, so that a mod's deck has it too."""

from pathlib import Path

import msgspec
from msgspec import Struct

from game.store.files import read_limited, write_atomically

VERSION = 1
MAX_FILE_BYTES = 4 * 1024 * 1024


class Marks(Struct, frozen=True, omit_defaults=True):
    favourite: bool = False
    added: float = 0
    last_used: float = 0
    """Like `added`, in seconds since 1970; 0 is never."""
    last_list: str = ""
    language: str = ""
    """That of the printings which the player asked for."""
    tags: tuple[str, ...] = ()
    """Only for a mod's deck. A player's own carries its tags."""


class NewerMarks(Exception):
    pass


class _Versioned(Struct):
    version: int


class _Document(_Versioned):
    decks: dict[str, Marks]


def read_marks(path: Path) -> dict[str, Marks]:
    """By ref. Raises `OSError`, `ValueError` if the file is damaged, or `NewerMarks`."""
    try:
        data = read_limited(path, MAX_FILE_BYTES)
        if msgspec.json.decode(data, type=_Versioned).version > VERSION:
            raise NewerMarks(f"its format is newer than {VERSION}")
        return msgspec.json.decode(data, type=_Document).decks
    except FileNotFoundError:
        return {}
    except (msgspec.MsgspecError, RecursionError) as error:
        raise ValueError(str(error)) from None


def write_marks(path: Path, marks: dict[str, Marks]) -> None:
    write_atomically(path, msgspec.json.encode(_Document(VERSION, marks)))
