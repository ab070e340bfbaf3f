"""Journals on disk: what survives a kill, a damaged file, a failing disk and a second process."""

import errno
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine import framing
from game.store.games import journal_file, shelves
from game.store.games.journal_file import Appended, Contents, Label, Labelled, Put
from game.store.games.journals import JournalError, Journals

SAMPLE = (Path(__file__).parents[2] / "samples" / "journal-1.journal").read_bytes()
LABEL = Label(
    stage="playing",
    table=b"t" * 16,
    code="GOLUR",
    game="estates",
    title="Living room",
    players=("Ada", "Béa"),
    round=4,
    lan=True,
)
CHANGES = [
    Labelled(LABEL),
    Put("pledge", b"1"),
    Appended(b"one"),
    Put("pledge", b"2"),
    Appended(b"two"),
    Appended(b"three"),
]


@pytest.fixture
def journals(home):
    return Journals(home)


def saved(journals, data=SAMPLE, name="game"):
    journals.folder.mkdir(parents=True, exist_ok=True)
    path = journals.folder / f"{name}.journal"
    path.write_bytes(data)
    return path


def state(contents):
    return list(contents.shelf.records), contents.shelf.slots, contents.label


def pasts():
    contents = Contents()
    yield state(contents)
    for change in CHANGES:
        contents.apply(change)
        yield state(contents)


def on_disk(shelf):
    contents, flaw = journal_file.decode(shelf.path.read_bytes())
    assert flaw is None
    return state(contents)


def test_the_sample_opens_and_is_what_this_version_writes(journals):
    shelf = journals.open(saved(journals))
    assert (shelf.records, shelf.get("pledge")) == ([b"one", b"two", b"three"], b"2")
    assert (shelf.label, shelf.take_notices()) == (LABEL, [])
    shelf.close()
    written = b"".join(map(journal_file.encode_change, CHANGES))
    assert framing.header("journal", 1) + written == SAMPLE


def test_each_change_is_in_a_private_file_when_its_call_returns(journals):
    shelf = journals.create()
    for change, records, slots in [
        (lambda: shelf.append(b"a", b"", b"c"), [b"a", b"", b"c"], {}),
        (lambda: shelf.put("key", b"k"), [b"a", b"", b"c"], {"key": b"k"}),
        (lambda: shelf.replace([b"x"]), [b"x"], {"key": b"k"}),
        (lambda: shelf.append(b"y"), [b"x", b"y"], {"key": b"k"}),
        (lambda: shelf.put("key", None), [b"x", b"y"], {}),
    ]:
        change()
        assert on_disk(shelf)[:2] == (records, slots)
        assert os.name != "posix" or stat.S_IMODE(shelf.path.stat().st_mode) == 0o600
    shelf.close(keep=False)
    assert list(journals.folder.iterdir()) == []


def test_a_slot_that_keeps_changing_does_not_grow_the_file_for_ever(journals, monkeypatch):
    monkeypatch.setattr(shelves, "SLACK_BYTES", 10_000)
    shelf = journals.create()
    for number in range(100):
        shelf.put("slot", bytes([number]) * 1000)
    assert shelf.path.stat().st_size < 15_000
    assert on_disk(shelf)[1] == {"slot": bytes([99]) * 1000}
    shelf.close()


def test_one_process_holds_a_game_until_it_is_killed_and_loses_nothing(journals, home):
    path = saved(journals)
    script = (
        "import sys, pathlib; from game.store.games.journals import Journals\n"
        "home, path = map(pathlib.Path, sys.argv[1:])\n"
        "shelf = Journals(home).open(path); shelf.append(b'four'); print(flush=True); input()"
    )
    command = [sys.executable, "-c", script, home, path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=Path(__file__).parents[3], **pipes) as other:
        other.stdout.readline()
        with pytest.raises(JournalError, match="open in another Parlour"):
            journals.open(path)
        with pytest.raises(JournalError, match="open in another Parlour"):
            journals.discard(journals.unfinished()[0])
        other.kill()
    shelf = journals.open(path)
    assert shelf.records == [b"one", b"two", b"three", b"four"]
    shelf.close()


@pytest.mark.parametrize(
    ("data", "words", "records"),
    [
        (SAMPLE[:-2], "cut short", [b"one", b"two"]),
        (SAMPLE + bytes(40), "cut short", [b"one", b"two", b"three"]),
        (SAMPLE.replace(b"two", b"twx"), "damaged", [b"one"]),
        (SAMPLE + framing.frame(b"\xc1"), "damaged", [b"one", b"two", b"three"]),
    ],
    ids=["torn", "power-cut", "flipped", "nonsense"],
)
def test_a_damaged_journal_is_named_and_kept_and_its_whole_part_opens(
    journals, data, words, records
):
    path = saved(journals, data)
    assert journals.unfinished()[0].problem == f"game.journal is {words}."
    shelf = journals.open(path)
    (notice,) = shelf.take_notices()
    assert words in notice and "game.journal.damaged" in notice
    shelf.append(b"next")
    assert on_disk(shelf)[0] == [*records, b"next"]
    shelf.close(keep=False)
    assert path.with_name("game.journal.damaged").read_bytes() == data


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (SAMPLE.replace(b"journal 1", b"journal 2"), "saved by a newer Parlour"),
        (b"Dear diary", "not a Parlour journal"),
        (b"", "cut short"),
        (SAMPLE[:18], "cut short"),
    ],
    ids=["newer", "foreign", "empty", "header"],
)
def test_a_journal_that_cannot_open_is_named_and_never_changed(journals, data, words):
    path = saved(journals, data)
    with pytest.raises(JournalError, match=f"game.journal .*{words}"):
        journals.open(path)
    assert path.read_bytes() == data
    (game,) = journals.unfinished()
    assert not game.opens
    journals.discard(game)
    assert [each.read_bytes() for each in journals.folder.iterdir()] == [data]
    assert journals.unfinished() == []


@settings(max_examples=300)
@given(st.integers(0, len(SAMPLE)), st.integers(0, 40), st.binary(max_size=8), st.booleans())
def test_a_mutated_journal_reads_as_some_past_and_says_so(at, removed, inserted, ends):
    data = SAMPLE[:at] + inserted + (b"" if ends else SAMPLE[at + removed :])
    contents, flaw = journal_file.decode(data)
    if flaw or SAMPLE.startswith(data):
        assert state(contents) in list(pasts())
    else:  # Only the loss of exactly whole frames can go unnoticed.
        whole = framing.scan(SAMPLE, "journal", 1).records
        assert set(framing.scan(data, "journal", 1).records) < set(whole)


@given(st.binary(max_size=40))
def test_any_record_with_a_good_checksum_is_read_or_refused(record):
    contents, flaw = journal_file.decode(SAMPLE + framing.frame(record))
    assert flaw in (None, "corrupt")
    assert flaw is None or state(contents) == list(pasts())[-1]


def test_a_full_disk_is_one_notice_and_the_game_is_saved_once_there_is_room(journals, monkeypatch):
    class Filling(shelves.FileIO):
        def write(self, data):
            if len(data) < 100:
                return super().write(data)
            super().write(data[:50])
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shelves, "FileIO", Filling)
    shelf = journals.create()
    records = [b"small", bytes(200), bytes(300), b"small"]
    for record in records:
        shelf.append(record)
    (notice,) = shelf.take_notices()
    assert "No space left on device" in notice
    assert (shelf.records, on_disk(shelf)[0], shelf.is_saved) == (records, [b"small"], False)
    shelf.close()
    assert (on_disk(shelf)[0], shelf.is_saved) == (records, True)


def test_a_folder_that_cannot_be_written_is_one_notice(journals, home):
    home.write_text("a file, where the folder should be")
    shelf = journals.create()
    shelf.append(b"one")
    shelf.replace([b"two"])
    shelf.close()
    assert (shelf.records, len(shelf.take_notices()), shelf.is_saved) == ([b"two"], 1, False)
    assert journals.unfinished() == []


def test_the_list_has_each_unfinished_table_once_and_the_latest_first(journals):
    labels = [
        replace(LABEL, round=1),
        replace(LABEL, table=b"other", code="OTHER"),
        LABEL,
        replace(LABEL, table=b"over", stage="filed"),
        Label(),
    ]
    for when, label in enumerate(labels):
        shelf = journals.create()
        shelf.append(b"record")
        shelf.relabel(label)
        shelf.close()
        os.utime(shelf.path, (when, when))
    saved(journals, b"junk")
    assert [game.label for game in journals.unfinished()] == [LABEL, labels[1], Label()]
    journals.discard(journals.unfinished()[0])
    assert [game.label.code for game in journals.unfinished()] == ["OTHER", ""]
