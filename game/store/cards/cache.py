"""What the service has said, and when it may next be asked, for every process of a profile."""

import logging
import sqlite3
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from game.store.cards import shelf
from game.store.cards.printing import Printing

FILE = "cards.sqlite"
LOCK_WAIT_SECONDS = 5.0

_SCHEMA = f"""
PRAGMA synchronous = OFF;
{shelf.TABLES}
{shelf.INDEXES}
CREATE TABLE IF NOT EXISTS answers (question TEXT PRIMARY KEY, at REAL, ids TEXT);
CREATE TABLE IF NOT EXISTS waits (lane TEXT PRIMARY KEY, since REAL, until REAL);
"""

T = TypeVar("T")
log = logging.getLogger(__name__)


class Answer(NamedTuple):
    at: float
    ids: tuple[str, ...]
    """None at all is a miss."""


class Cache(shelf.Shelf):
    """For any thread. A damaged file is begun again, and a disk that fails gives way to memory."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE
        self._lock = threading.Lock()
        self._database: sqlite3.Connection | None = None

    def keep(self, printings: Iterable[Printing]) -> None:
        kept = list(printings)
        self._use(lambda database: shelf.shelve(database, kept))

    def answer(self, question: str) -> Answer | None:
        rows = self._rows("SELECT at, ids FROM answers WHERE question = ?", [question])
        return Answer(rows[0][0], tuple(rows[0][1].split())) if rows else None

    def remember(self, answers: Mapping[str, Sequence[str]], now: float) -> None:
        rows = [(question, now, " ".join(ids)) for question, ids in answers.items()]
        sql = "INSERT OR REPLACE INTO answers VALUES (?, ?, ?)"
        self._use(lambda database: database.executemany(sql, rows))

    def wait(self, lane: str, now: float, *, then_close: float = 0) -> float:
        """The seconds until a lane is open. If it is open now, the caller may close it behind."""

        def take(database: sqlite3.Connection) -> float:
            database.execute("BEGIN IMMEDIATE")
            sql = "SELECT since, until FROM waits WHERE lane = ?"
            since, until = database.execute(sql, [lane]).fetchone() or (now, now)
            if now < since:  # The clock was put back.
                _close(database, lane, now, until - since)
                return float(until - since)
            if now >= until and then_close:
                _close(database, lane, now, then_close)
            return max(float(until) - now, 0)

        return self._use(take)

    def close_lane(self, lane: str, now: float, seconds: float) -> None:
        self._use(lambda database: _close(database, lane, now, seconds))

    def clear(self) -> None:
        """Forget every card, but not a wait that the service asked for."""
        sql = "DELETE FROM printings; DELETE FROM names; DELETE FROM answers; VACUUM;"
        self._use(lambda database: database.executescript(sql))

    def close(self) -> None:
        with self._lock:
            self._disconnect()

    def _rows(self, sql: str, values: Sequence[object] = ()) -> list[sqlite3.Row]:
        if self._database is None and not self._path.exists():
            return []
        return self._use(lambda database: database.execute(sql, values).fetchall())

    def _use(self, work: Callable[[sqlite3.Connection], T]) -> T:
        with self._lock:
            for _attempt in range(2):
                try:
                    if self._database is None:
                        self._path.parent.mkdir(parents=True, exist_ok=True)
                    return self._transact(self._path, work)
                except (sqlite3.Error, OSError) as error:
                    log.warning("The card cache in %s cannot be used: %s", self._path, error)
                    self._disconnect()
                    if type(error) is not sqlite3.DatabaseError:
                        break
                    with suppress(OSError):
                        self._path.unlink()
            return self._transact(":memory:", work)

    def _transact(self, place: Path | str, work: Callable[[sqlite3.Connection], T]) -> T:
        if self._database is None:
            self._database = sqlite3.connect(
                place, timeout=LOCK_WAIT_SECONDS, check_same_thread=False
            )
            self._database.executescript(_SCHEMA)
        with self._database:
            return work(self._database)

    def _disconnect(self) -> None:
        if self._database is not None:
            self._database.close()
            self._database = None


def _close(database: sqlite3.Connection, lane: str, now: float, seconds: float) -> None:
    database.execute("INSERT OR REPLACE INTO waits VALUES (?, ?, ?)", (lane, now, now + seconds))
