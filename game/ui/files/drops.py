"""Where a file that is dropped on the window goes, and the kinds of file that can be brought in."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from game.i18n import _

if TYPE_CHECKING:
    from game.ui.shell import Shell

Taker = Callable[[list[Path]], object]


def is_folder(path: Path) -> bool:
    """False too for what cannot be looked at."""
    with suppress(OSError):
        return path.is_dir()
    return False


def is_there(path: Path) -> bool:
    with suppress(OSError):
        return path.exists()
    return False


class FileKind(NamedTuple):
    """Something that a player may drop or pick, known by its name alone."""

    icon: str
    suffixes: tuple[str, ...]
    """In lower case, with the dot."""
    marker: str | None = None
    """A folder that holds a file of this name is one too."""

    def matches(self, path: Path) -> bool:
        if is_folder(path):
            return self.marker is not None and is_there(path / self.marker)
        return path.suffix.lower() in self.suffixes


class Drops:
    """Each kind goes to whoever takes it on every screen. The screen in front gets the rest."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._takers: dict[FileKind, Taker] = {}

    def take(self, kind: FileKind, taker: Taker) -> None:
        self._takers[kind] = taker

    def deliver(self, paths: Sequence[Path]) -> None:
        screen, rest = self._shell.top, list(paths)
        takers = {} if screen and screen.takes_all_files else self._takers
        for kind, taker in takers.items():
            if taken := [path for path in rest if _is_meant_as(kind, path)]:
                rest = [path for path in rest if path not in taken]
                taker(taken)
        if screen:
            if rest:
                screen.on_files(rest)
            screen.invalidate()

    def decline(self, paths: Sequence[Path]) -> None:
        for path in paths[:1]:
            self._shell.toast(_("“{file}” cannot be used here.", file=path.name), "warning")


def _is_meant_as(kind: FileKind, path: Path) -> bool:
    """Any folder is passed on, so that its taker can find what it wraps or say what it lacks."""
    return kind.marker is not None if is_folder(path) else kind.matches(path)
