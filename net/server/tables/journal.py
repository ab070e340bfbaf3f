"""A hosted table's records in the database. Each is committed before anyone hears of it."""

from collections.abc import Sequence

from net import wire
from net.limits import MAX_LOG_BYTES
from net.link import TableId
from net.server.database import Database
from net.table.records import Record

MIGRATIONS = (
    """
    CREATE TABLE hosted_tables (
        id BLOB PRIMARY KEY,
        terms BLOB NOT NULL,
        opened INTEGER NOT NULL,
        reported INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE hosted_records (
        number INTEGER PRIMARY KEY,
        table_id BLOB NOT NULL REFERENCES hosted_tables ON DELETE CASCADE,
        record BLOB NOT NULL
    );
    CREATE INDEX hosted_records_by_table ON hosted_records (table_id)
    """,
)


class StoredJournal:
    """A `Journal` of the present match. Raises `Nonsense` if what is stored cannot be read."""

    def __init__(self, db: Database, table: TableId) -> None:
        self._db, self._table = db, table
        query = "SELECT record FROM hosted_records WHERE table_id = ? ORDER BY number"
        stored = [data for (data,) in db.rows(query, table)]
        self.records = [wire.decode(data, Record) for data in stored]
        self.committed = len(self.records)
        self._bytes = sum(map(len, stored))

    def append(self, record: Record) -> None:
        data = wire.encode(record)
        if self._bytes + len(data) > MAX_LOG_BYTES:
            raise OverflowError("the table's journal is full")
        self._db.execute("INSERT INTO hosted_records VALUES (NULL, ?, ?)", self._table, data)
        self.records.append(record)
        self.committed += 1
        self._bytes += len(data)

    def turn_over(self, opening: Sequence[Record]) -> None:
        with self._db.transaction():
            self._db.execute("DELETE FROM hosted_records WHERE table_id = ?", self._table)
            self.records, self._bytes = [], 0
            for record in opening:
                self.append(record)
