"""Printings in SQLite. The cache and the bulk data are both shelves, and are asked alike."""

import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import suppress

import msgspec

from game.store.cards.printing import Printing

FOLDER = "cache/cards-1"
"""The number is the format's version."""
MAX_ROWS = 5_000

TABLES = """
CREATE TABLE IF NOT EXISTS printings (
    id TEXT PRIMARY KEY, oracle TEXT, set_code TEXT, number TEXT, language TEXT, token INT,
    released TEXT, data BLOB
);
CREATE TABLE IF NOT EXISTS names (key TEXT, oracle TEXT, PRIMARY KEY (key, oracle)) WITHOUT ROWID;
"""
INDEXES = """
CREATE INDEX IF NOT EXISTS by_oracle ON printings (oracle, language, released);
CREATE INDEX IF NOT EXISTS by_number ON printings (set_code, number);
CREATE INDEX IF NOT EXISTS tokens ON printings (oracle) WHERE token;
"""
_BEST_FIRST = "ORDER BY language != 'en', released DESC, id"
_PRINTINGS = msgspec.json.Decoder(Printing)


def shelve(database: sqlite3.Connection, printings: Iterable[Printing]) -> None:
    for it in printings:
        card = it.card
        row = (card.id, it.oracle, card.set, card.number.lower(), card.language, it.is_token)
        database.execute(
            "INSERT OR REPLACE INTO printings VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (*row, it.released, msgspec.json.encode(it)),
        )
        names = ((key, it.oracle) for key in it.keys)
        database.executemany("INSERT OR IGNORE INTO names VALUES (?, ?)", names)


class Shelf(ABC):
    """English and newer printings come first."""

    @abstractmethod
    def _rows(self, sql: str, values: Sequence[object] = ()) -> list[sqlite3.Row]:
        """A query's answer, which is empty if the shelf cannot be read."""

    def __len__(self) -> int:
        return sum(row[0] for row in self._rows("SELECT count(*) FROM printings"))

    def with_id(self, id: str) -> Printing | None:
        return next(iter(self._where("id = ?", id)), None)

    def numbered(self, set_code: str, number: str) -> list[Printing]:
        return self._where("set_code = ? AND number = ?", set_code.lower(), number.lower())

    def printings(self, oracle: str) -> list[Printing]:
        return self._where("oracle = ?", oracle)

    def named(self, key: str, set_code: str = "") -> list[Printing]:
        """One printing of each card with such a name or face, from one set if that is given."""
        within = "AND set_code = ?2" if set_code else ""
        values = (key, set_code.lower()) if set_code else (key,)
        return self._one_each("SELECT oracle FROM names WHERE key = ?1", within, values)

    def search(self, keys: Sequence[str], most: int) -> list[Printing]:
        """One printing of each card whose name holds every key, the shortest names first."""
        holds = " AND ".join(["instr(key, ?)"] * len(keys))
        oracles = (
            f"SELECT oracle FROM names WHERE {holds} GROUP BY oracle "
            f"ORDER BY min(length(key)) LIMIT {most}"
        )
        return self._one_each(oracles, "AND NOT token", keys)

    def tokens(self) -> list[Printing]:
        return self._one_each("SELECT DISTINCT oracle FROM printings WHERE token", "", ())

    def _where(self, test: str, *values: str) -> list[Printing]:
        sql = f"SELECT data FROM printings WHERE {test} {_BEST_FIRST} LIMIT {MAX_ROWS}"
        return self._decoded(sql, values)

    def _one_each(self, oracles: str, test: str, values: Sequence[str]) -> list[Printing]:
        best = f"SELECT data FROM printings WHERE oracle = card.oracle {test} {_BEST_FIRST} LIMIT 1"
        return self._decoded(f"SELECT ({best}) FROM ({oracles}) AS card LIMIT {MAX_ROWS}", values)

    def _decoded(self, sql: str, values: Sequence[str]) -> list[Printing]:
        found = []
        for (data,) in self._rows(sql, values):
            with suppress(ValueError, TypeError):
                found.append(_PRINTINGS.decode(data))
        return found
