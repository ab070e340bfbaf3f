"""Finished games: a file for each recording, and a list of them in SQLite."""

import re
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.folding import folded
from engine.games import GAMES
from engine.recording import Leg, Playback, Player, Recording
from engine.rules import Result, Seat
from game.i18n import _
from game.store import home
from game.store.games.recordings import (
    LAST_DATE,
    Opened,
    RecordingError,
    read_recording,
    write_recording,
)
from net.table.news import AuditOutcome, Finished

DATABASE_FILE = "history.sqlite"
RECORDINGS_FOLDER = "recordings"
SCHEMA_VERSION = 1
PAGE_SIZE = 100
MAX_SEARCH_WORDS = 16
LOCK_WAIT_SECONDS = 2.0

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    started INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    words TEXT NOT NULL,
    summary TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS games_by_date ON games (started);
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
_PLAYED_KIT = """EXISTS (
    SELECT 1 FROM json_each(summary, '$.seats')
    WHERE json_extract(summary, '$.players[' || value || '][3]') = ?
)"""
_CHOSE = "EXISTS (SELECT 1 FROM json_each(summary, '$.choices') WHERE key || '=' || value = ?)"
_KITS = """SELECT DISTINCT json_extract(summary, '$.players[' || value || '][3]')
    FROM games, json_each(summary, '$.seats')"""
_CHOSEN = "SELECT DISTINCT value FROM games, json_each(summary, '$.choices') WHERE key = ?"
_ID = r"\A[0-9a-z-]{1,64}\Z"

Outcome: TypeAlias = Literal["won", "lost", "drawn", "watched"]


class HistoryError(Exception):
    """The history cannot be read or changed. The message names the file and the cause."""


class PastGame(Struct, frozen=True, kw_only=True):
    """One line of the history."""

    id: Annotated[str, Meta(pattern=_ID)]
    game: str
    started: Annotated[int, Meta(ge=0, le=LAST_DATE)]
    """In seconds since 1970."""
    seconds: int
    title: str
    mods: tuple[str, ...]
    players: tuple[Player, ...]
    seats: tuple[Seat, ...]
    """Those that were played on this device."""
    result: Result
    outcome: Outcome
    audit: AuditOutcome
    choices: dict[str, str] = {}
    rounds: int = 0
    """Of all its games, if it is a match."""
    legs: tuple[Leg, ...] = ()
    """A match's games."""

    def __post_init__(self) -> None:
        seats = range(len(self.players))
        results = (self.result, *(leg.result for leg in self.legs))
        named = (*self.seats, *(seat for result in results for seat in result.winners))
        if len(self.result.places) != len(seats) or any(seat not in seats for seat in named):
            raise ValueError("its result is not its players'")


class Page(Struct, frozen=True):
    """Up to `PAGE_SIZE` games, newest first, of the `total` that fit. Pages count from 0."""

    games: tuple[PastGame, ...]
    number: int
    total: int

    @property
    def pages(self) -> int:
        return max(1, -(-self.total // PAGE_SIZE))


class History:
    """The history in a profile folder, by default `home()`. Any thread may use it.

    Each method raises `HistoryError`. A damaged or newer database is never written to.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or home()
        self.path = self._folder / DATABASE_FILE

    def file(self, game_id: str) -> Path:
        """Where a game's recording is kept."""
        if not re.match(_ID, game_id):
            raise ValueError(f"{game_id!r} is not the id of a game")
        return self._folder / RECORDINGS_FOLDER / f"{game_id}.parlour"

    def add(self, recording: Recording, audit: AuditOutcome = "none") -> Path:
        """Keep a finished game. Given again, it changes only from a share to the whole."""
        game, path = _summarised(recording, audit), self.file(recording.id)
        is_new = not _is_there(path) or (recording.is_whole and _holds_share(path))
        try:
            if is_new:
                write_recording(path, recording)
        except OSError as error:
            cause = error.strerror or error
            message = _("The game could not be saved in {path}: {cause}.", path=path, cause=cause)
            raise HistoryError(message) from None
        with self._database(writing=True) as database:
            database.execute(
                f"INSERT OR {'REPLACE' if is_new else 'IGNORE'} INTO games VALUES (?,?,?,?,?,?)",
                (game.id, game.game, game.started, game.outcome, *_stored(game)),
            )
        return path

    def page(
        self,
        number: int = 0,
        *,
        text: str = "",
        outcome: Outcome | None = None,
        game: str | None = None,
        kit: str | None = None,
        choices: Mapping[str, str] | None = None,
    ) -> Page:
        """The games whose players, kits, title or mods hold every word of `text`, accents aside.

        `kit` is the name of one that this device played. A page past the last gives the last.
        """
        wanted = [("instr(words, ?)", word) for word in folded(text).split()[:MAX_SEARCH_WORDS]]
        wanted += [("outcome = ?", outcome)] if outcome else []
        wanted += [("game = ?", game)] if game else []
        wanted += [(_PLAYED_KIT, kit)] if kit else []
        wanted += [(_CHOSE, f"{key}={name}") for key, name in (choices or {}).items()]
        where = " AND ".join(["1", *(test for test, _value in wanted)])
        values = [value for _test, value in wanted]
        with self._database() as database:
            total = database.execute(f"SELECT count(*) FROM games WHERE {where}", values).fetchone()
            number = max(0, min(number, (total[0] - 1) // PAGE_SIZE))
            rows = database.execute(
                f"SELECT summary FROM games WHERE {where} "
                "ORDER BY started DESC, rowid DESC LIMIT ? OFFSET ?",
                [*values, PAGE_SIZE, number * PAGE_SIZE],
            )
            games = tuple(msgspec.json.decode(str(row[0]), type=PastGame) for row in rows)
        return Page(games, number, total[0])

    def kits(self) -> list[str]:
        """The name of each kit that this device has played, whether or not it still has it."""
        return self._distinct(_KITS)

    def rename_kit(self, old: str, new: str) -> None:
        """In the games where this device played it. Their recordings keep the name of the day."""
        if old not in self.kits():
            return
        with self._database(writing=True) as database:
            rows = database.execute(f"SELECT summary FROM games WHERE {_PLAYED_KIT}", [old])
            for game in [msgspec.json.decode(str(row[0]), type=PastGame) for row in rows]:
                players = tuple(
                    replace(who, kit=new) if seat in game.seats and who.kit == old else who
                    for seat, who in enumerate(game.players)
                )
                database.execute(
                    "UPDATE games SET words = ?, summary = ? WHERE id = ?",
                    (*_stored(replace(game, players=players)), game.id),
                )

    def chosen(self, key: str) -> list[str]:
        """Each name that a rule's value has had."""
        return self._distinct(_CHOSEN, key)

    def _distinct(self, query: str, *values: str) -> list[str]:
        with self._database() as database:
            found = [str(name) for (name,) in database.execute(query, values) if name]
        return sorted(found, key=folded)

    def open(self, game_id: str) -> Opened:
        """A game's recording, as far as its file is whole."""
        try:
            return read_recording(self.file(game_id))
        except RecordingError as error:
            raise HistoryError(str(error)) from None

    def delete(self, game_id: str) -> None:
        """Forget a game, and remove its recording."""
        with self._database(writing=True) as database:
            database.execute("DELETE FROM games WHERE id = ?", [game_id])
            self.file(game_id).unlink(missing_ok=True)

    @contextmanager
    def _database(self, *, writing: bool = False) -> Iterator[sqlite3.Connection]:
        """One transaction. Reading a history that is not there yet creates nothing."""
        try:
            if writing:
                self._folder.mkdir(parents=True, exist_ok=True)
            is_there = self.path.exists() and self.path.stat().st_size
            place = self.path if writing or is_there else ":memory:"
            with closing(sqlite3.connect(place, timeout=LOCK_WAIT_SECONDS)) as database, database:
                self._prepare(database, writing=writing)
                yield database
        except (sqlite3.Error, OSError, msgspec.MsgspecError) as error:
            cause = getattr(error, "strerror", None) or error
            raise HistoryError(
                _("The history in {path} cannot be used: {cause}.", path=self.path, cause=cause)
            ) from None

    def _prepare(self, database: sqlite3.Connection, *, writing: bool) -> None:
        version, tables = database.execute(
            "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        ).fetchone()
        if version > SCHEMA_VERSION:
            raise sqlite3.DatabaseError(_("a newer Parlour wrote it"))
        if version < SCHEMA_VERSION:
            if tables:
                raise sqlite3.DatabaseError(_("it is another program’s database"))
            database.executescript(_SCHEMA)
        elif writing and database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError(_("it is damaged"))


def kept(finished: Finished) -> Finished:
    """Add a game to this profile's history, and say in the news where it is, or what failed."""
    if finished.recording is None:
        return finished
    history, trouble = History(), None
    try:
        history.add(finished.recording, finished.audit.outcome)
    except HistoryError as error:
        trouble = str(error)
    path = history.file(finished.recording.id)
    return replace(finished, journal=str(path) if _is_there(path) else None, trouble=trouble)


def _is_there(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


def _holds_share(path: Path) -> bool:
    try:
        recording, damage = read_recording(path)
    except RecordingError:
        return False
    return damage is None and not recording.is_whole


def outcome_of(result: Result, own: tuple[Seat, ...]) -> Outcome:
    """With no winner, a game is lost if no seat came first: something else has beaten them all."""
    if not own:
        return "watched"
    if any(seat in result.winners for seat in own):
        return "won"
    return "lost" if result.winners or 1 not in result.places else "drawn"


def _summarised(recording: Recording, audit: AuditOutcome) -> PastGame:
    if (result := recording.result) is None:
        raise ValueError("only a finished game goes into the history")
    legs = Playback(recording).legs if GAMES[recording.game].game_result else []
    return PastGame(
        id=recording.id,
        game=recording.game,
        started=recording.started,
        seconds=recording.seconds,
        title=recording.title,
        mods=recording.mods,
        players=recording.players,
        seats=recording.seats,
        result=result,
        outcome=outcome_of(result, recording.seats),
        audit=audit,
        choices=recording.choices,
        rounds=sum(leg.rounds for leg in legs) or recording.rounds,
        legs=tuple(legs) if len(legs) > 1 else (),
    )


def _stored(game: PastGame) -> tuple[str, str]:
    """The words that find it, and its summary."""
    names = (name for who in game.players for name in (who.name, who.kit, who.part) if name)
    return folded(" ".join([game.title, *names, *game.mods])), msgspec.json.encode(game).decode()
