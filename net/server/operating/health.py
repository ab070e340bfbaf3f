"""What the web server asks of the tables' thread: whether it is well, and its figures."""

from typing import Annotated, NamedTuple

from net.server.config import Section, flag
from net.server.service import Service

OFF = "off"


class HttpConfig(Section, frozen=True, kw_only=True):
    listen: Annotated[
        str,
        flag("--http", "ADDRESS:PORT of the web pages, or off; by default 127.0.0.1 and --port"),
    ] = ""
    url: Annotated[str, flag("--http-url", "where browsers reach them, if through a proxy")] = ""


class Vitals(NamedTuple):
    figures: dict[str, float]
    totals: dict[str, int]


class Health(Service):
    name = "http"
    section = HttpConfig
    migrations = ("CREATE TABLE pulse (id INTEGER PRIMARY KEY, checked REAL NOT NULL)",)

    def check(self) -> None:
        """Raises `sqlite3.Error` if the database cannot be written, as on a full disk."""
        self.db.execute("REPLACE INTO pulse VALUES (1, ?)", self.server.calendar())

    def vitals(self) -> Vitals:
        return Vitals(self.server.metrics(), dict(self.server.counts))
