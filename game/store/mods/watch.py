"""Noticing that files were saved, by looking at them a few times a second.

Looking needs no thread, and sees what the system's events miss: a folder on a network drive, or
one that was replaced whole.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from engine.mods.bundle import MAX_FILES, is_litter

LOOK_SECONDS = 0.1
FILES_A_SECOND = 5_000
"""Many files are looked at less often, so that frames keep their time."""

_Stamp = tuple[str, int, int, int]


class Watch:
    def __init__(self, paths: Iterable[Path]) -> None:
        self._paths = tuple(paths)
        self._seen = self._told = self._look()
        self._due = 0.0

    def has_changed(self, now: float) -> bool:
        """True once for each change, when two looks agree: a file half saved is not reported."""
        if now < self._due:
            return False
        before, self._seen = self._seen, self._look()
        self._due = now + max(LOOK_SECONDS, len(self._seen) / FILES_A_SECOND)
        if self._seen != before or self._seen == self._told:
            return False
        self._told = self._seen
        return True

    def _look(self) -> frozenset[_Stamp]:
        return look_at(self._paths)


def look_at(paths: Iterable[Path]) -> frozenset[_Stamp]:
    """Two looks differ if anything in these files or folders was saved between them."""
    return frozenset(stamp for path in paths for stamp in islice(_stamps(path), MAX_FILES))


def _stamps(root: Path) -> Iterator[_Stamp]:
    """Links to folders are followed only at the top, where an author may link work in progress."""
    waiting = [(str(root), 0)]
    while waiting:
        path, depth = waiting.pop()
        with suppress(OSError):
            try:
                with os.scandir(path) as listing:
                    inside = [entry for entry in listing if not is_litter(entry.name)]
            except NotADirectoryError:
                facts = Path(path).stat()
                yield path, facts.st_mtime_ns, facts.st_size, facts.st_ino
            else:
                yield path, 0, 0, 0
                followed = (entry for entry in inside if not (depth and _leads_away(entry)))
                waiting += ((entry.path, depth + 1) for entry in followed)


def _leads_away(entry: os.DirEntry[str]) -> bool:
    return entry.is_symlink() and entry.is_dir()
