"""A small versioned JSON file in the profile. A disk that fails gives a notice, not an error."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from msgspec.structs import replace

from game.i18n import _
from game.store.files import read_limited, set_aside, write_atomically

MAX_FILE_BYTES = 1024 * 1024


class Versioned(msgspec.Struct, frozen=True):
    version: int


D = TypeVar("D", bound=Versioned)


class NewerFormat(Exception):
    """A later Parlour wrote the file, so this one must not write over it."""


def read_document(path: Path, empty: D, limit: int = MAX_FILE_BYTES) -> D:
    """`empty` if there is no file. Raises `OSError`, `ValueError` for damage, or `NewerFormat`."""
    try:
        data = read_limited(path, limit)
        text = data.decode(json.detect_encoding(data))  # Editors save UTF-16 and byte order marks.
        if msgspec.json.decode(text, type=Versioned).version > empty.version:
            raise NewerFormat(_("it is from a newer Parlour"))
        return replace(msgspec.json.decode(text, type=type(empty)), version=empty.version)
    except (FileNotFoundError, NotADirectoryError):
        return empty
    except (msgspec.MsgspecError, RecursionError) as error:
        raise ValueError(str(error)) from None


def write_document(path: Path, value: Versioned) -> None:
    """Raises `OSError`."""
    write_atomically(path, msgspec.json.format(msgspec.json.encode(value)) + b"\n")


class Document(Generic[D]):
    """Each change reads the file again, as a terminal may write it while the window is open."""

    def __init__(self, path: Path, empty: D) -> None:
        self.value = empty
        self._path = path
        self._notices: list[str] = []
        self._may_save = True
        self.load()

    def load(self) -> None:
        if not self._may_save:
            return
        try:
            self.value = read_document(self._path, self.value)
        except NewerFormat as error:
            self._stop_saving(str(error))
        except OSError as error:
            self._stop_saving(error.strerror or str(error))
        except ValueError as error:
            self._start_again(str(error))

    def change(self, edit: Callable[[D], D]) -> None:
        self.load()
        before, self.value = self.value, edit(self.value)
        if self._may_save and self.value != before:
            self._save()

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return notices

    def _save(self) -> None:
        try:
            write_document(self._path, self.value)
        except OSError as error:
            self._stop_saving(error.strerror or str(error))

    def _start_again(self, cause: str) -> None:
        try:
            kept = set_aside(self._path)
        except OSError:
            self._stop_saving(cause)
            return
        words = _(
            "{name} could not be read ({cause}). The old file is {path}.",
            name=self._path.name,
            cause=cause,
            path=kept,
        )
        self._notices.append(words)
        self._save()

    def _stop_saving(self, cause: str) -> None:
        self._may_save = False
        words = _(
            "{path} cannot be used ({cause}), so changes to it last until you quit.",
            path=self._path,
            cause=cause,
        )
        self._notices.append(words)
