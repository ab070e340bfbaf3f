"""Weng-Lin ratings, and the games that made them. A rating belongs to a key."""

from collections.abc import Sequence

from openskill.models import PlackettLuce, PlackettLuceRating

from net.link import Key, TableId
from net.server.database import Database
from net.server.ranked.messages import LADDER_PAGE, RECENT_GAMES, Change, Rated, Rung
from net.table.lobby import Lobby

MODEL = PlackettLuce(mu=25.0, sigma=25 / 3, beta=25 / 6, tau=25 / 300)
"""Spelt out, so that another release of the library cannot move a ladder."""

MIGRATIONS = (
    """
    CREATE TABLE ranked_players (
        game TEXT NOT NULL, key BLOB NOT NULL, name TEXT NOT NULL, avatar TEXT NOT NULL,
        mu REAL NOT NULL, sigma REAL NOT NULL, rating INTEGER NOT NULL,
        games INTEGER NOT NULL, wins INTEGER NOT NULL, gain INTEGER NOT NULL,
        PRIMARY KEY (game, key)
    );
    CREATE INDEX ranked_ladder ON ranked_players (game, rating DESC, games DESC, key);
    CREATE TABLE ranked_games (
        number INTEGER PRIMARY KEY, table_id BLOB NOT NULL UNIQUE, game TEXT NOT NULL,
        finished INTEGER NOT NULL
    );
    CREATE TABLE ranked_changes (
        number INTEGER NOT NULL REFERENCES ranked_games, seat INTEGER NOT NULL,
        key BLOB NOT NULL, name TEXT NOT NULL, place INTEGER NOT NULL,
        old INTEGER NOT NULL, new INTEGER NOT NULL,
        PRIMARY KEY (number, seat)
    );
    CREATE INDEX ranked_changes_by_key ON ranked_changes (key, number)
    """,
)

_RUNGS = """
    SELECT 1 + (SELECT count(*) FROM ranked_players WHERE game = p.game AND rating > p.rating),
        key, name, avatar, rating, games, wins, gain
    FROM ranked_players AS p WHERE game = ?
"""
_KEEP = """
    INSERT INTO ranked_players VALUES (?, ?, ?, ?, ?, ?, ?, 1, ?, ?)
    ON CONFLICT (game, key) DO UPDATE SET
        name = excluded.name, avatar = excluded.avatar, mu = excluded.mu, sigma = excluded.sigma,
        rating = excluded.rating, games = games + 1, wins = wins + excluded.wins,
        gain = excluded.gain
"""


def shown(skill: PlackettLuceRating) -> int:
    """What a player is very likely better than, on a scale where a newcomer has 1000."""
    return max(0, round(1000 + 40 * (skill.mu - 3 * skill.sigma)))


class Ratings:
    """One game's."""

    def __init__(self, db: Database, game: str) -> None:
        self._db, self._game = db, game

    def of(self, key: Key) -> int:
        return shown(self._skill(key))

    def rate(self, lobby: Lobby, places: Sequence[int], at: int) -> Rated | None:
        """Take in a finished game, whole or not at all. None if it was taken in before."""
        if self.rated(lobby.id):
            return None
        before = [self._skill(who.key or b"") for who in lobby.players]
        olds = [shown(skill) for skill in before]
        after = MODEL.rate([[skill] for skill in before], ranks=[float(p) for p in places])
        with self._db.transaction():
            query = "INSERT INTO ranked_games VALUES (NULL, ?, ?, ?)"
            number = self._db.execute(query, lobby.id, self._game, at).lastrowid
            for seat, who in enumerate(lobby.players):
                (skill,), old, place = after[seat], olds[seat], places[seat]
                new, person = shown(skill), (who.key, who.name, who.avatar)
                figures = (skill.mu, skill.sigma, new, place == 1, new - old)
                self._db.execute(_KEEP, self._game, *person, *figures)
                query = "INSERT INTO ranked_changes VALUES (?, ?, ?, ?, ?, ?, ?)"
                self._db.execute(query, number, seat, who.key, who.name, place, old, new)
        return self.rated(lobby.id)

    def rated(self, table: TableId) -> Rated | None:
        row = self._db.row("SELECT number, finished FROM ranked_games WHERE table_id = ?", table)
        if row is None:
            return None
        query = "SELECT key, name, place, old, new FROM ranked_changes WHERE number = ?"
        changes = self._db.rows(f"{query} ORDER BY seat", row[0])
        return Rated(table, row[1], tuple(Change(*change) for change in changes))

    def recent(self, key: Key) -> tuple[Rated, ...]:
        query = """
            SELECT table_id FROM ranked_changes JOIN ranked_games USING (number)
            WHERE key = ? AND game = ? ORDER BY number DESC LIMIT ?
        """
        tables = self._db.rows(query, key, self._game, RECENT_GAMES)
        return tuple(rated for (table,) in tables if (rated := self.rated(table)))

    def players(self) -> int:
        return int(self._db.value("SELECT count(*) FROM ranked_players WHERE game = ?", self._game))

    def rung(self, key: Key) -> Rung | None:
        row = self._db.row(f"{_RUNGS} AND key = ?", self._game, key)
        return Rung(*row) if row else None

    def rungs(self, skip: int) -> tuple[Rung, ...]:
        query = f"{_RUNGS} ORDER BY rating DESC, games DESC, key LIMIT ? OFFSET ?"
        return tuple(Rung(*row) for row in self._db.rows(query, self._game, LADDER_PAGE, skip))

    def _skill(self, key: Key) -> PlackettLuceRating:
        query = "SELECT mu, sigma FROM ranked_players WHERE game = ? AND key = ?"
        return MODEL.rating(*self._db.row(query, self._game, key) or ())
