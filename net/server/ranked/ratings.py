"""Weng-Lin ratings, and the games that made them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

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
        game TEXT NOT NULL, holder TEXT NOT NULL,
        key BLOB NOT NULL, name TEXT NOT NULL, avatar TEXT NOT NULL,
        mu REAL NOT NULL, sigma REAL NOT NULL, rating INTEGER NOT NULL,
        games INTEGER NOT NULL, wins INTEGER NOT NULL, gain INTEGER NOT NULL,
        PRIMARY KEY (game, holder)
    );
    CREATE INDEX ranked_ladder ON ranked_players (game, rating DESC, games DESC, holder);
    CREATE TABLE ranked_seats (
        table_id BLOB NOT NULL REFERENCES hosted_tables ON DELETE CASCADE,
        key BLOB NOT NULL, holder TEXT NOT NULL, PRIMARY KEY (table_id, key)
    );
    CREATE TABLE ranked_games (
        number INTEGER PRIMARY KEY, table_id BLOB NOT NULL UNIQUE, game TEXT NOT NULL,
        finished INTEGER NOT NULL
    );
    CREATE TABLE ranked_changes (
        number INTEGER NOT NULL REFERENCES ranked_games, seat INTEGER NOT NULL,
        holder TEXT NOT NULL, key BLOB NOT NULL, name TEXT NOT NULL, place INTEGER NOT NULL,
        old INTEGER NOT NULL, new INTEGER NOT NULL,
        PRIMARY KEY (number, seat)
    );
    CREATE INDEX ranked_changes_by_holder ON ranked_changes (holder, number)
    """,
)

_OWN_KEY = "CASE holder WHEN ?1 THEN ?2 ELSE key END"
"""A game knows its player's rows by their key, so these bear that of the device that asks."""
_RUNGS = f"""
    SELECT 1 + (SELECT count(*) FROM ranked_players WHERE game = p.game AND rating > p.rating),
        {_OWN_KEY}, name, avatar, rating, games, wins, gain
    FROM ranked_players AS p WHERE game = ?3
"""
_KEEP = """
    INSERT INTO ranked_players VALUES (?, ?, ?, ?, ?, ?, ?, ?, 1, ?, ?)
    ON CONFLICT (game, holder) DO UPDATE SET
        key = excluded.key, name = excluded.name, avatar = excluded.avatar,
        mu = excluded.mu, sigma = excluded.sigma, rating = excluded.rating,
        games = games + 1, wins = wins + excluded.wins, gain = excluded.gain
"""


class Player(NamedTuple):
    holder: str
    """Whose rating this device plays for: an account's id, or else its own key in hex."""
    key: Key


def shown(skill: PlackettLuceRating) -> int:
    """What a player is very likely better than, on a scale where a newcomer has 1000."""
    return max(0, round(1000 + 40 * (skill.mu - 3 * skill.sigma)))


class Ratings:
    """One game's."""

    def __init__(self, db: Database, game: str) -> None:
        self._db, self._game = db, game

    def of(self, player: Player) -> int:
        return shown(self._skill(player.holder))

    def inherit(self, player: Player) -> None:
        """An account that has never played takes over what this device earned as a guest."""
        query = "SELECT 1 FROM ranked_changes WHERE holder = ?1"
        query += " UNION SELECT 1 FROM ranked_seats WHERE holder = ?1"
        if player.holder != (guest := player.key.hex()) and not self._db.row(query, player.holder):
            for table in ("ranked_players", "ranked_seats", "ranked_changes"):
                query = f"UPDATE {table} SET holder = ? WHERE holder = ?"
                self._db.execute(query, player.holder, guest)

    def seat(self, table: TableId, player: Player) -> None:
        """It is settled now whose game this is, so that signing out escapes no loss."""
        self._db.execute("INSERT INTO ranked_seats VALUES (?3, ?2, ?1)", *player, table)

    def holders(self, table: TableId) -> Mapping[Key, str]:
        return dict(self._db.rows("SELECT key, holder FROM ranked_seats WHERE table_id = ?", table))

    def rate(
        self, lobby: Lobby, seated: Mapping[Key, str], places: Sequence[int], at: int
    ) -> Rated | None:
        """Take in a finished game, whole or not at all. None if it was taken in before."""
        if self.rated(lobby.id):
            return None
        holders = [seated[who.key or b""] for who in lobby.players]
        before = [self._skill(holder) for holder in holders]
        olds = [shown(skill) for skill in before]
        after = MODEL.rate([[skill] for skill in before], ranks=[float(p) for p in places])
        with self._db.transaction():
            query = "INSERT INTO ranked_games VALUES (NULL, ?, ?, ?)"
            number = self._db.execute(query, lobby.id, self._game, at).lastrowid
            for seat, who in enumerate(lobby.players):
                (skill,), old, place = after[seat], olds[seat], places[seat]
                new, person = shown(skill), (holders[seat], who.key, who.name)
                figures = (skill.mu, skill.sigma, new, place == 1, new - old)
                self._db.execute(_KEEP, self._game, *person, who.avatar, *figures)
                query = "INSERT INTO ranked_changes VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
                self._db.execute(query, number, seat, *person, place, old, new)
        return self.rated(lobby.id)

    def rated(self, table: TableId, asker: Player | None = None) -> Rated | None:
        row = self._db.row("SELECT number, finished FROM ranked_games WHERE table_id = ?", table)
        if row is None:
            return None
        query = f"SELECT {_OWN_KEY}, name, place, old, new FROM ranked_changes WHERE number = ?3"
        changes = self._db.rows(f"{query} ORDER BY seat", *asker or (None, None), row[0])
        return Rated(table, row[1], tuple(Change(*change) for change in changes))

    def recent(self, asker: Player) -> tuple[Rated, ...]:
        query = """
            SELECT table_id FROM ranked_changes JOIN ranked_games USING (number)
            WHERE holder = ? AND game = ? ORDER BY number DESC LIMIT ?
        """
        tables = self._db.rows(query, asker.holder, self._game, RECENT_GAMES)
        return tuple(rated for (table,) in tables if (rated := self.rated(table, asker)))

    def players(self) -> int:
        return int(self._db.value("SELECT count(*) FROM ranked_players WHERE game = ?", self._game))

    def rung(self, asker: Player) -> Rung | None:
        row = self._db.row(f"{_RUNGS} AND holder = ?1", *asker, self._game)
        return Rung(*row) if row else None

    def rungs(self, asker: Player, skip: int) -> tuple[Rung, ...]:
        query = f"{_RUNGS} ORDER BY rating DESC, games DESC, holder LIMIT ?4 OFFSET ?5"
        rows = self._db.rows(query, *asker, self._game, LADDER_PAGE, skip)
        return tuple(Rung(*row) for row in rows)

    def _skill(self, holder: str) -> PlackettLuceRating:
        query = "SELECT mu, sigma FROM ranked_players WHERE game = ? AND holder = ?"
        return MODEL.rating(*self._db.row(query, self._game, holder) or ())
