"""A small versioned JSON file in the profile. A disk that fails gives a notice, not an error."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from game.i18n import _
from game.store.files import read_limited, set_aside, write_atomically

MAX_FILE_BYTES = 1024 * 1024


class Versioned(msgspec.Struct, frozen=True):
    version: int


D = TypeVar("D", bound=Versioned)


class Document(Generic[D]):
    """Each change reads the file again, as a terminal may write it while the window is open."""

    def __init__(self, path: Path, empty: D) -> None:
        self.value = empty
        self._path, self._version = path, empty.version
        self._notices: list[str] = []
        self._may_save = True
        self.load()

    def load(self) -> None:
        if not self._may_save:
            return
        try:
            # Given bytes, `json` reads the UTF-16 and byte order marks that editors save.
            parsed = json.loads(read_limited(self._path, MAX_FILE_BYTES))
            if msgspec.convert(parsed, Versioned).version > self._version:
                self._stop_saving(_("it is from a newer Parlour"))
            else:
                self.value = msgspec.convert(parsed, type(self.value))
        except (FileNotFoundError, NotADirectoryError):
            return
        except OSError as error:
            self._stop_saving(error.strerror or str(error))
        except (ValueError, RecursionError) as error:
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
            write_atomically(
                self._path, msgspec.json.format(msgspec.json.encode(self.value)) + b"\n"
            )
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
