"""Recordings in files, the history that lists them, and their two commands."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine import framing
from engine.match import Match
from engine.recording import CHECKPOINT_EVERY, Playback, Step
from engine.rules import SPECTATOR, Result
from game.cli import main
from game.store.games import recordings
from game.store.games.history import PAGE_SIZE, History, HistoryError, kept
from game.store.games.recordings import RecordingError, decode, encode, read_recording
from game.words.fairness import verdict_words
from net.table.news import Finished, Verdict
from tests.support.recordings import recorded

SAMPLES = Path(__file__).parents[2] / "samples"
SAMPLE = SAMPLES / "recording-1.parlour"
SAMPLE_DIGEST = "3dcbbccc99d0bce6db83120f3b87bef5"


def short(**changes):
    return replace(recorded(3)[1], **changes)


def finished(recording):
    return Finished(3, recording.result, "", Verdict("passed"), recording)


@pytest.mark.parametrize("entries", [2 * CHECKPOINT_EVERY, 70])
def test_every_position_is_the_state_that_the_game_had_there(entries):
    match, recording = recorded(entries)
    playback, viewer = Playback(recording), frozenset({1})
    again = Match(match.rules, match.content, 3, b"", [viewer])
    for position, entry in enumerate(match.entries):
        assert playback.seek(position) == again.state
        assert playback.seek(position, viewer) == again.view(viewer)
        again.restore(entry)
        assert list(playback.events(position, viewer)) == again.shown[viewer]
    assert playback.digest() == match.digest()
    assert len(playback.turns) == match.rules.turn(match.state)


def test_a_recording_and_a_share_read_back_as_they_were_written():
    match, whole = recorded()
    view = Step(70, 0, view=match.view(SPECTATOR))
    share = replace(whole, content=None, seed=None, seats=(), steps=(view,))
    for recording in (whole, share):
        assert decode(encode(recording), "game") == (recording, None)


def test_the_stored_samples_still_open(home):
    recording, damage = read_recording(SAMPLE)
    assert (Playback(recording).digest(), damage) == (SAMPLE_DIGEST, None)
    home.mkdir()
    shutil.copy(SAMPLES / "history-1.sqlite", History().path)
    [game] = History().page(text="zoe").games
    assert (game.title, game.seconds, game.result) == ("Café night", 70, recording.result)


def test_a_file_cut_anywhere_opens_as_far_as_it_is_whole_and_is_named():
    whole = recorded()[1]
    records = framing.scan(encode(whole), "recording", 1).records
    at_a_boundary = framing.pack("recording", 1, records[:41])
    for data, steps in [(at_a_boundary, 40), (at_a_boundary[:-1], 39)]:
        recording, damage = decode(data, "game")
        assert (recording.steps, recording.result) == (whole.steps[:steps], None)
        assert damage == f"game is damaged after entry {steps}."


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "is damaged"),
        (b"hello", "not a Parlour recording"),
        (b"parlour-recording 2\n", "newer Parlour"),
        (b"parlour-journal 1\n", "unfinished game"),
    ],
)
def test_what_is_no_recording_is_refused_with_its_cause(data, words):
    with pytest.raises(RecordingError, match=f"game .*{words}"):
        decode(data, "game")


@settings(max_examples=150)
@given(st.integers(0, 70), st.integers(0, 2**16), st.binary(max_size=2), st.booleans())
def test_a_mutated_recording_is_refused_or_can_be_played(index, at, patch, checks_mended):
    def mutated(data):
        return data[: at % len(data)] + patch + data[at % len(data) + 1 :]

    records = framing.scan(original := SAMPLE.read_bytes(), "recording", 1).records
    records[index] = mutated(records[index])
    data = framing.pack("recording", 1, records) if checks_mended else mutated(original)
    try:
        recording, damage = decode(data, "game")
    except RecordingError:
        return
    digest = Playback(recording).digest()
    assert damage or (digest == SAMPLE_DIGEST and (checks_mended or data == original))


def test_the_history_filters_without_regard_to_accents_or_case():
    history = History()
    history.add(short(result=Result((0,), (1, 2, 3), "time")))
    history.add(short(id="b", title="100%", seats=()))

    def found(**wanted):
        return [game.id for game in history.page(**wanted).games]

    assert found(text="CAFE soren") == found(outcome="won") == ["00ff-1"]
    assert found(text="%") == found(outcome="watched") == ["b"]
    assert found(text="zoe\u0308", game="estates") == ["b", "00ff-1"]
    assert found(text="' OR 1 \ud800") == found(game="cards") == found(outcome="lost") == []


def test_the_history_pages_by_a_hundred_newest_first():
    history = History()
    history.add(short(started=0))
    with closing(sqlite3.connect(history.path)) as database, database:
        copy = "INSERT INTO games SELECT ?1, game, ?1, outcome, words, "
        copy += "json_set(summary, '$.started', ?1) FROM games WHERE started = 0"
        database.executemany(copy, [[n] for n in range(1, PAGE_SIZE + 2)])
    first, last = history.page(), history.page(7)
    assert [game.started for game in first.games] == list(range(101, 1, -1))
    assert ([game.started for game in last.games], last.number, last.pages) == ([1, 0], 1, 2)


def test_a_game_is_listed_once_and_a_share_gives_way_to_the_whole():
    history, (match, whole) = History(), recorded(3)
    share = replace(whole, content=None, steps=(Step(3, 0, view=match.view(SPECTATOR)),))
    for recording, audit in [(share, "none"), (whole, "passed"), (share, "none")]:
        history.add(recording, audit)
    assert [game.audit for game in history.page().games] == ["passed"]
    assert history.open(whole.id) == (whole, None)


def test_deleting_a_game_removes_its_recording():
    history = History()
    path = history.add(short())
    history.delete("00ff-1")
    assert (history.page().total, path.exists()) == (0, False)
    with pytest.raises(HistoryError, match="cannot be read"):
        history.open("00ff-1")


SOUND = (SAMPLES / "history-1.sqlite").read_bytes()


@pytest.mark.parametrize(
    "data",
    [b"not a database" * 99, SOUND[:5000], SOUND[:60] + (2).to_bytes(4) + SOUND[64:]],
    ids=["foreign", "truncated", "newer"],
)
def test_a_damaged_or_newer_history_is_named_and_left_as_it_is(home, data):
    home.mkdir()
    History().path.write_bytes(data)
    with pytest.raises(HistoryError, match=r"history\.sqlite"):
        History().page()
    news = kept(finished(short(id="b")))
    assert "history.sqlite" in news.trouble
    assert read_recording(news.journal).damage is None
    assert History().path.read_bytes() == data


def test_a_full_disk_is_a_notice(monkeypatch):
    def full(path, data):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(recordings, "write_atomically", full)
    news = kept(finished(short()))
    assert (news.journal, History().page().total) == (None, 0)
    assert "No space left on device" in news.trouble


def test_a_verdict_says_that_all_checked_out_or_names_the_entry():
    assert verdict_words(Verdict("passed", had_part=True)) == "Every shuffle and roll checked out."
    assert "no part" in verdict_words(Verdict("passed"))
    assert verdict_words(Verdict("failed", 41, "rules")).startswith("Entry 41 did not check out")
    assert verdict_words(Verdict()) is None


def test_verify_prints_the_digest_and_fails_for_a_damaged_file(capsys, tmp_path):
    assert main(["replay", str(SAMPLE), "--verify"]) == 0
    assert capsys.readouterr().out == f"{SAMPLE_DIGEST}\n"
    (cut := tmp_path / "cut").write_bytes(SAMPLE.read_bytes()[:-1])
    assert main(["replay", str(cut), "--verify"]) == 1
    assert tuple(capsys.readouterr()) == ("", f"parlour: {cut} is damaged after entry 69.\n")
    assert main(["replay", str(tmp_path / "missing"), "--verify"]) == 1


def test_a_replay_can_be_read_as_sentences(capsys):
    assert main(["replay", str(SAMPLE), "--text"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert sum("Søren" in line for line in lines) > 5
    assert lines[-1] == f"Digest: {SAMPLE_DIGEST}"


def test_the_history_command_lists_games_and_creates_nothing(capsys, home):
    assert main(["history", "--json"]) == 0
    assert (capsys.readouterr().out, home.exists()) == ("[]\n", False)
    path = History().add(short(), "passed")
    assert main(["history", "--json", "zoe"]) == 0
    [game] = json.loads(capsys.readouterr().out)
    assert (game["date"], game["journal"]) == ("2027-01-15T08:00:00Z", str(path))
    assert main(["history"]) == 0
    assert str(path) in capsys.readouterr().out
