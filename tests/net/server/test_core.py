"""The server's node and database: services are kept apart."""

import sqlite3
from contextlib import closing

import pytest

from net import limits, wire
from net.server import messages
from net.server.core import REST_SECONDS
from net.server.database import Database, DatabaseError
from net.server.messages import Call
from net.server.service import CALL_BURST, Later, Refuse, Service
from net.server.tables.service import Tables
from tests.support.server import Club
from tests.support.table import Puppet


class Note(Call[int], tag="notes.add", frozen=True):
    how: str


class Notes(Service):
    name = "notes"
    migrations = ("CREATE TABLE notes (how TEXT)",)

    def handlers(self):
        return {Note: self._add}

    def _add(self, client, call, now):
        self.db.execute("INSERT INTO notes VALUES (?)", call.how)
        if call.how == "refuse":
            raise Refuse("no")
        if call.how.startswith("later"):
            return Later(lambda: 6 // ("fail" not in call.how), lambda value, now: value + 1)
        return 1 // (call.how != "fail")


def test_a_call_that_is_refused_or_fails_writes_nothing():
    club = Club(services=(Tables, Notes))
    ana = club.member("Ana")
    assert [ana.refusal(Note(how)) for how in ("refuse", "fail")] == ["no", "server_fault"]
    assert ana.ask(Note("plainly")) == 1
    assert club.db.rows("SELECT how FROM notes") == [("plainly",)]
    assert (ana.ask(Note("later")), ana.refusal(Note("later fail"))) == (7, "server_fault")


def test_unknown_malformed_and_hasty_calls_are_refused():
    assert Club(services=(Tables,)).member("Ana").refusal(Note("x")) == "not_offered"
    club = Club(services=(Tables, Notes))
    ana = club.member("Ana")
    assert [ana.refusal(call) for call in (Note(5), 5, [])] == ["malformed"] * 3
    for number in range(100, 100 + 2 * CALL_BURST):
        ana.station.send(ana.link, wire.encode(messages.Ask(number, wire.raw(Note("x")))))
    club.run()
    assert {answer.refusal for answer in ana.answers.values()} == {None, "too_fast"}
    assert club.member("Bo").ask(Note("x")) == 1


def test_a_service_whose_hooks_fail_stops_nothing_and_is_rested():
    class Broken(Service):
        name = "broken"
        on_arrive = tick = lambda *_: 1 / 0

        def next_timer(self):
            return 0.0

    club = Club(services=(Tables, Broken, Notes))
    club.run(3 * REST_SECONDS)
    assert club.member("Ana").ask(Note("x")) == 1
    assert club.server.counts["faults"] == 5


def test_a_silent_link_and_another_version_are_turned_away():
    club = Club(services=(Tables,))
    silent = Puppet(club.network).call(club.address)
    newer = Puppet(club.network).call(club.address).say(messages.Opening(99, "9.0"))
    club.run(limits.HELLO_SECONDS)
    assert (silent.reason, newer.reason) == ("too_slow", "other_version")
    assert newer.frames == [["other_version", wire.VERSION]] and not club.server.opened


def test_a_migration_runs_once_and_whole_and_a_newer_file_is_refused(tmp_path):
    with closing(Database(tmp_path / "server.db")) as db:
        first = "CREATE TABLE a (n)"
        with pytest.raises(DatabaseError, match="cannot be updated"):
            db.migrate("x", [first, "INSERT INTO a VALUES (1); NONSENSE"])
        db.migrate("x", [first, "INSERT INTO a VALUES (2)"])
        assert db.rows("SELECT n FROM a") == [(2,)]
        with pytest.raises(DatabaseError, match="newer Parlour"):
            db.migrate("x", [first])


def test_a_file_that_is_not_ours_is_refused_and_left_alone(tmp_path):
    text, other = tmp_path / "text", tmp_path / "other"
    text.write_text("Dear diary, " * 100)
    with closing(sqlite3.connect(other)) as connection:
        connection.execute("CREATE TABLE theirs (n)")
    for path in (text, other):
        before = path.read_bytes()
        with pytest.raises(DatabaseError, match=path.name):
            Database(path)
        assert path.read_bytes() == before
