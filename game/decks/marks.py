"""What the picker remembers of each deck. It is kept apart, so that a mod's deck has it too."""

from pathlib import Path

from msgspec import Struct

from game.store.document import Versioned, read_document, write_document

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


class _AllMarks(Versioned, frozen=True):
    decks: dict[str, Marks]


def read_marks(path: Path) -> dict[str, Marks]:
    """By ref. Raises as `read_document` does."""
    return read_document(path, _AllMarks(VERSION, {}), MAX_FILE_BYTES).decks


def write_marks(path: Path, marks: dict[str, Marks]) -> None:
    write_document(path, _AllMarks(VERSION, marks))
