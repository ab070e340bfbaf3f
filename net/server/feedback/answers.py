"""Reading the answers, on a connection that is not the server's."""

import json
import sqlite3
from collections import Counter
from typing import NamedTuple

GAMES_ON_A_PAGE = 20


class Sieve(NamedTuple):
    """Which games to show. An empty game, or a rating of 0, lets every one through."""

    game: str = ""
    rating: int = 0
    page: int = 1


class SeatRow(NamedTuple):
    key: bytes | None
    """None for a bot, and empty for someone at a player's table who was not on this server."""
    name: str
    colour: int
    place: int
    won: bool
    rating: int | None
    comment: str


class RatedGame(NamedTuple):
    game: str
    title: str
    kind: str
    ended: float
    seconds: float
    rounds: int
    ending: str
    mods: list[str]
    seats: list[SeatRow]


class Answers(NamedTuple):
    games: list[RatedGame]
    """One page of them, latest first."""
    found: int
    """How many pass the sieve, on all pages."""
    ratings: Counter[int]
    """How often each was given, in the sieve's game."""
    comments: int
    known_games: list[str]


_SIFTED = """FROM feedback_games WHERE is_rated = 1 AND :game IN ('', game) AND (:rating = 0
    OR EXISTS (SELECT 1 FROM feedback_seats WHERE game_id = id AND rating = :rating))"""


def read_answers(db: sqlite3.Connection, sieve: Sieve) -> Answers:
    asked = sieve._asdict() | {"most": GAMES_ON_A_PAGE}
    rows = db.execute(
        f"""SELECT id, mods, game, title, kind, ended, seconds, rounds, ending {_SIFTED}
        ORDER BY ended DESC, id DESC LIMIT :most OFFSET :most * (:page - 1)""",
        asked,
    ).fetchall()
    games = [
        RatedGame._make([*facts, json.loads(mods), _seats(db, game_id)])
        for game_id, mods, *facts in rows
    ]
    tallies = db.execute(
        """SELECT rating, count(*), sum(comment != '')
        FROM feedback_games JOIN feedback_seats ON game_id = id
        WHERE is_rated = 1 AND rating AND :game IN ('', game) GROUP BY rating""",
        asked,
    ).fetchall()
    known = db.execute("SELECT DISTINCT game FROM feedback_games WHERE is_rated = 1 ORDER BY game")
    return Answers(
        games=games,
        found=db.execute(f"SELECT count(*) {_SIFTED}", asked).fetchone()[0],
        ratings=Counter({rating: count for rating, count, _comments in tallies}),
        comments=sum(comments for _rating, _count, comments in tallies),
        known_games=[game for (game,) in known],
    )


def _seats(db: sqlite3.Connection, game_id: int) -> list[SeatRow]:
    rows = db.execute(
        """SELECT key, name, colour, place, won, rating, comment FROM feedback_seats
        WHERE game_id = ? ORDER BY place, seat""",
        [game_id],
    )
    return [SeatRow(*row) for row in rows]
