"""Every card at once, for parties without internet. `updating.py` makes the file."""

import logging
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from game.store.cards.shelf import Shelf

FILE = "bulk.sqlite"
KINDS = {"cards": "oracle_cards", "printings": "default_cards", "languages": "all_cards"}
"""What a player may ask for, and Scryfall's name for it."""

log = logging.getLogger(__name__)


class Edition(NamedTuple):
    kind: str
    updated: str
    """When the service made it, in ISO 8601."""
    cards: int
    skipped: int
    """The lines that were not cards."""


class Bulk(Shelf):
    """It holds no file open, so that an update can replace it at any time."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE
        self.is_damaged = False

    def edition(self) -> Edition | None:
        self.is_damaged = False
        rows = self._rows("SELECT kind, updated, cards, skipped FROM edition")
        return Edition(*rows[0]) if rows else None

    def is_sound(self) -> bool:
        """It reads the whole file."""
        return [row[0] for row in self._rows("PRAGMA quick_check(1)")] == ["ok"]

    def _rows(self, sql: str, values: Sequence[object] = ()) -> list[sqlite3.Row]:
        if not self.path.exists():
            return []
        try:
            place = f"{self.path.absolute().as_uri()}?mode=ro"
            with closing(sqlite3.connect(place, uri=True)) as database:
                return database.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            log.warning("The bulk card data in %s cannot be read: %s", self.path, error)
            self.is_damaged = True
            return []
