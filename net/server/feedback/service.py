"""Keeps each finished game for a day, and for good once one of its players has rated it."""

import json
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from engine.games import GAMES
from net.link import Key
from net.server.config import Config, Section
from net.server.feedback import messages
from net.server.feedback.messages import Ended, Played, Rate, RatingWanted, Unrated
from net.server.messages import Call
from net.server.rendezvous.messages import HOME_KIND
from net.server.rendezvous.service import Rendezvous
from net.server.service import Client, Handler, Refuse
from net.server.tables.orders import Outcome
from net.server.tables.service import WithTables
from net.table.lobby import tidy

OPEN_SECONDS = 24 * 60 * 60
MAX_UNRATED_LISTED = 20
MAX_REPORTS = 100
"""A game at a player's own table is not kept if all its players have this many to rate."""


class FeedbackConfig(Section, frozen=True, kw_only=True):
    enabled: bool = True


class Feedback(WithTables):
    name = messages.SERVICE
    section = FeedbackConfig
    totals = ("feedback_answers",)
    migrations = (
        """
        CREATE TABLE feedback_games (
            id INTEGER PRIMARY KEY, table_id BLOB NOT NULL, match INTEGER NOT NULL,
            game TEXT NOT NULL, title TEXT NOT NULL, kind TEXT NOT NULL, mods TEXT NOT NULL,
            ended REAL NOT NULL, seconds REAL NOT NULL, rounds INTEGER NOT NULL,
            ending TEXT NOT NULL, is_rated INTEGER NOT NULL DEFAULT 0, UNIQUE (table_id, match));
        CREATE INDEX feedback_games_by_age ON feedback_games (is_rated, ended);
        CREATE TABLE feedback_seats (
            game_id INTEGER NOT NULL REFERENCES feedback_games ON DELETE CASCADE,
            seat INTEGER NOT NULL, key BLOB, name TEXT NOT NULL, colour INTEGER NOT NULL,
            place INTEGER NOT NULL, won INTEGER NOT NULL,
            rating INTEGER, comment TEXT NOT NULL DEFAULT '', PRIMARY KEY (game_id, seat));
        CREATE INDEX feedback_seats_by_key ON feedback_seats (key)
        """,
    )

    @classmethod
    def is_wanted(cls, config: Config) -> bool:
        return config[FeedbackConfig].enabled

    def handlers(self) -> Mapping[type[Call[Any]], Handler]:
        return {Unrated: self._unrated, Rate: self._rate, Ended: self._take_report}

    def on_finished(self, outcome: Outcome, now: float) -> None:
        ended = Ended.of(outcome.lobby, outcome.result, outcome.rounds, outcome.seconds)
        self._keep(ended, outcome.terms.kind)

    def _take_report(self, client: Client, call: Ended, _now: float) -> None:
        """The host is taken at its word, but for who was there: only those who say so too."""
        homes = self.server.service(Rendezvous)
        table = homes.hosted_by(client) if homes else None
        if table is None or table.id != call.played.table or table.id in self.tables.all:
            raise Refuse("not_registered")
        if call.game not in GAMES:
            raise Refuse("malformed")
        here = [seat.key for seat in call.seats if seat.key and seat.key in table.attendees]
        if all(len(self._open_games(key, MAX_REPORTS)) == MAX_REPORTS for key in here):
            return
        known = {None, *here}
        seats = (seat if seat.key in known else replace(seat, key=b"") for seat in call.seats)
        self._keep(replace(call, seats=tuple(seats)), HOME_KIND)

    def _keep(self, ended: Ended, kind: str) -> None:
        self.db.execute("DELETE FROM feedback_games WHERE is_rated = 0 AND ended < ?", self._oldest)
        if not (keys := dict.fromkeys(seat.key for seat in ended.seats if seat.key)):
            return
        added = self.db.execute(
            "INSERT OR IGNORE INTO feedback_games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)",
            *(ended.played.table, ended.played.match, ended.game, ended.title, kind),
            *(json.dumps(ended.mods), self.server.calendar(), ended.seconds),
            *(ended.rounds, ended.by),
        )
        if not added.rowcount:
            return
        for seat, who in enumerate(ended.seats):
            self.db.execute(
                "INSERT INTO feedback_seats VALUES (?, ?, ?, ?, ?, ?, ?, NULL, '')",
                *(added.lastrowid, seat, who.key, who.name, who.colour, who.place, who.won),
            )
        for key in keys:
            self.server.push(key, RatingWanted(ended.played))

    @property
    def _oldest(self) -> float:
        return self.server.calendar() - OPEN_SECONDS

    def _unrated(self, client: Client, _call: Unrated, _now: float) -> list[Played]:
        return self._open_games(client.key, MAX_UNRATED_LISTED)

    def _open_games(self, key: Key, most: int) -> list[Played]:
        rows = self.db.rows(
            """SELECT table_id, match FROM feedback_games JOIN feedback_seats ON game_id = id
            WHERE key = ? AND ended >= ? GROUP BY id HAVING count(rating) = 0
            ORDER BY id DESC LIMIT ?""",
            *(key, self._oldest, most),
        )
        return [Played(*row) for row in rows]

    def _rate(self, client: Client, call: Rate, _now: float) -> None:
        comment = tidy(call.comment)
        if not 1 <= call.rating <= messages.BEST_RATING:
            raise Refuse("bad_rating")
        if len(comment) > messages.MAX_COMMENT_CHARACTERS:
            raise Refuse("long_comment")
        # A couch has one key, so it answers once, from its first seat.
        row = self.db.row(
            """SELECT id, seat, rating FROM feedback_games JOIN feedback_seats ON game_id = id
            WHERE table_id = ? AND match = ? AND key = ? AND ended >= ? ORDER BY seat""",
            *(call.game.table, call.game.match, client.key, self._oldest),
        )
        if row is None:
            raise Refuse("not_your_game")
        game_id, seat, earlier = row
        if earlier is not None:
            raise Refuse("already_rated")
        self.db.execute(
            "UPDATE feedback_seats SET rating = ?, comment = ? WHERE game_id = ? AND seat = ?",
            *(call.rating, comment, game_id, seat),
        )
        self.db.execute("UPDATE feedback_games SET is_rated = 1 WHERE id = ?", game_id)
        self.server.counts["feedback_answers"] += 1
