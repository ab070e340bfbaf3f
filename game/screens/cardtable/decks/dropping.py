"""Which dropped files are decks. Start-up imports this, and no other part of the library."""

import zipfile
from contextlib import suppress
from pathlib import Path

from game.ui import FileKind

LISTS = (".txt", ".csv", ".tsv", ".dek", ".cod", ".dck", ".dec", ".mwdeck", ".xml", ".parlourdeck")


class _DeckFiles(FileKind):
    def matches(self, path: Path) -> bool:
        """A mod is a zip too, so a zip is a deck only if it holds one."""
        if path.suffix.lower() != ".zip":
            return super().matches(path)
        from game.decks.package import DOCUMENT

        unreadable = OSError, ValueError, NotImplementedError, zipfile.BadZipFile
        with suppress(*unreadable), zipfile.ZipFile(path) as archive:
            return DOCUMENT in archive.namelist()
        return False


DECK_FILES = _DeckFiles("layers", (*LISTS, ".zip"))
