"""The server's one SQLite file. Each service owns its tables, and their numbered migrations."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

FILE_NAME = "server.db"
APPLICATION_ID = int.from_bytes(b"Prlr")
CHECKPOINT_SECONDS = 1.0


class DatabaseError(Exception):
    """The file cannot be used. The message says why, to the operator."""


class Database:
    """Belongs to the server's thread. Other threads and processes open `path` for themselves.

    What is committed survives the death of the process. A power cut may lose the last moments,
    but never damages the file.
    """

    def __init__(self, path: Path | None = None) -> None:
        """With no path it lasts as long as the object. Raises `DatabaseError`."""
        self.path = path
        try:
            if path and not path.exists():
                path.touch(mode=0o600)
            self.connection = sqlite3.connect(
                path or ":memory:", isolation_level=None, check_same_thread=False
            )
            self._claim()
        except (OSError, sqlite3.Error) as error:
            raise DatabaseError(f"{path} cannot be used as a database: {error}.") from None

    def execute(self, sql: str, *values: object) -> sqlite3.Cursor:
        return self.connection.execute(sql, values)

    def rows(self, sql: str, *values: object) -> list[Any]:
        return self.execute(sql, *values).fetchall()

    def row(self, sql: str, *values: object) -> Any:
        """The first row, or None."""
        return next(iter(self.rows(sql, *values)), None)

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        return row[0] if (row := self.row(sql, *values)) else None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of it or none. They nest."""
        self.execute("SAVEPOINT step")
        try:
            yield
        except BaseException:
            if self.connection.in_transaction:
                self.execute("ROLLBACK TO step")
            raise
        finally:
            if self.connection.in_transaction:
                self.execute("RELEASE step")

    def migrate(self, owner: str, scripts: Sequence[str]) -> None:
        """Run the scripts that this file has not seen, each whole or not at all."""
        version = self.value("SELECT version FROM versions WHERE owner = ?", owner) or 0
        if version > len(scripts):
            raise DatabaseError(f"{self.path} was written by a newer Parlour. Upgrade this one.")
        for number, script in enumerate(scripts[version:], version + 1):
            try:
                self.connection.executescript(f"BEGIN; {script};")
                self.execute("REPLACE INTO versions VALUES (?, ?)", owner, number)
                self.connection.commit()
            except sqlite3.Error as error:
                self.connection.rollback()
                raise DatabaseError(f"{self.path} cannot be updated ({owner}): {error}.") from None

    def close(self) -> None:
        self.connection.close()

    def _claim(self) -> None:
        is_ours = self.value("PRAGMA application_id") == APPLICATION_ID
        if not is_ours and self.value("SELECT count(*) FROM sqlite_master"):
            self.close()
            raise DatabaseError(f"{self.path} is not a Parlour server's database.")
        self.connection.executescript(
            f"""
            PRAGMA application_id = {APPLICATION_ID};
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = NORMAL;
            PRAGMA foreign_keys = ON;
            CREATE TABLE IF NOT EXISTS versions (owner TEXT PRIMARY KEY, version INTEGER NOT NULL);
            """
        )


class Checkpoints:
    """A thread that waits for the disk, so that the server's own seldom has to."""

    def __init__(self, db: Database) -> None:
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, args=[db.path], name="disk", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._thread.join()

    def _run(self, path: Path) -> None:
        with closing(sqlite3.connect(path)) as connection:
            while not self._closing.wait(CHECKPOINT_SECONDS):
                # The server's own connection tries too, once the log has grown.
                with suppress(sqlite3.Error):
                    connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
