"""A profile's unfinished games: one journal file for each table that it has sat at."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from engine.framing import Flaw
from engine.games import GAMES
from game.i18n import N_, _
from game.store.files import copy_aside, read_limited, set_aside
from game.store.games import journal_file
from game.store.games.journal_file import Contents, Label
from game.store.games.shelves import DiskShelf, unsaved_words
from game.store.locks import FileLock, Locked

FOLDER = "journals"
SUFFIX = ".journal"

_FLAWS: Mapping[Flaw, str] = {
    "torn": N_("{file} is cut short."),
    "corrupt": N_("{file} is damaged."),
    "newer": N_("{file} was saved by a newer Parlour."),
    "foreign": N_("{file} is not a Parlour journal."),
}


class JournalError(Exception):
    """A journal cannot be used. The message is a translated sentence."""


class Unfinished(NamedTuple):
    path: Path
    label: Label
    saved: float
    """When it was last written, in seconds since 1970."""
    problem: str | None
    """A translated sentence that names the file, if something is wrong with it."""
    opens: bool
    """Whether enough of it is whole to go back to."""


class Journals:
    def __init__(self, profile_folder: Path) -> None:
        self.folder = profile_folder / FOLDER

    def unfinished(self) -> list[Unfinished]:
        """The games to go back to, latest first, and then the journals that do not open."""
        games = sorted(self._survey(), key=lambda game: (not game.opens, -game.saved))
        # Joining a table again makes a second journal of it, and only the latest counts.
        latest: dict[bytes | Path, Unfinished] = {}
        for game in games:
            latest.setdefault(game.label.table if game.opens else game.path, game)
        return [game for game in latest.values() if game.label.stage != "filed" or game.problem]

    def create(self) -> DiskShelf:
        """An empty shelf. If the disk fails, it has a notice and works from memory."""
        path = self.folder / f"{secrets.token_hex(6)}{SUFFIX}"
        return DiskShelf(path, _lock(path), Contents())

    def open(self, path: Path) -> DiskShelf:
        """As much of a journal as is whole, with a copy kept if that is not all of it.

        Raises `JournalError`, and then has changed nothing.
        """
        lock = _lock(path)
        game, contents = _read(path)
        if not game.opens:
            lock.release(remove=not path.exists())
            raise JournalError(game.problem or _("There is no game in {file}.", file=path.name))
        if not game.problem:
            return DiskShelf(path, lock, contents)
        try:
            kept = copy_aside(path)
        except OSError as error:
            shelf, outcome = (
                DiskShelf(path, lock, contents, writable=False),
                unsaved_words(path, error),
            )
        else:
            shelf = DiskShelf(path, lock, contents)
            outcome = _("The original is kept as {path}.", path=kept)
        shelf.notice(" ".join([game.problem, _("As much as is whole has been opened."), outcome]))
        return shelf

    def discard(self, game: Unfinished) -> None:
        """Delete a game; a damaged file is only set aside. Raises `JournalError`."""
        _remove(game)
        self.forget_table(game.label.table)

    def forget_table(self, table: bytes) -> None:
        """Delete what earlier visits to a table left behind."""
        for game in self._survey():
            if table and game.label.table == table:
                with suppress(JournalError):
                    _remove(game)

    def _survey(self) -> list[Unfinished]:
        try:
            paths = [path for path in self.folder.glob(f"*{SUFFIX}") if path.is_file()]
        except OSError:
            return []
        games = (_read(path)[0] for path in paths)
        return [game for game in games if game.opens or game.problem]


def _lock(path: Path) -> FileLock:
    try:
        return FileLock(path.with_suffix(".lock"))
    except Locked:
        raise JournalError(_("That game is open in another Parlour on this device.")) from None


def _read(path: Path) -> tuple[Unfinished, Contents]:
    contents, saved, problem = Contents(), 0.0, None
    try:
        saved = path.stat().st_mtime
        contents, flaw = journal_file.decode(read_limited(path, journal_file.MAX_FILE_BYTES))
        problem = _(_FLAWS[flaw], file=path.name) if flaw else None
    except FileNotFoundError:
        pass
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        problem = _("{file} cannot be read ({cause}).", file=path.name, cause=cause)
    label = contents.label
    opens = label.stage != "outside" and not contents.is_empty
    if opens and label.game not in GAMES:
        opens, problem = False, _("{file} is of a game that this Parlour lacks.", file=path.name)
    return Unfinished(path, label, saved, problem, opens), contents


def _remove(game: Unfinished) -> None:
    lock = _lock(game.path)
    try:
        if game.problem:
            set_aside(game.path)
        else:
            game.path.unlink()
    except FileNotFoundError:
        pass
    except OSError as error:
        words = _("{path} cannot be removed ({cause}).", path=game.path, cause=error.strerror)
        raise JournalError(words) from None
    finally:
        lock.release(remove=not game.path.exists())
