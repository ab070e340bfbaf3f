"""Taking a key to another device, and handing a link to the open window."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

from game.cli import main
from game.store import identity, keys, links
from game.store.profile import IDENTITY_FILE, Profile

SAMPLES = Path(__file__).parents[2] / "samples"
SECRET = bytes(range(32))
TEXT = identity.encode(SECRET)


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.upper().replace("\n", " ").encode(),
        f"{TEXT[:50]}\r\n  {TEXT[50:]}".encode(),
        f"Hi,\n\n> {TEXT[:19]}> {TEXT[19:]}\nAda".encode(),
    ],
)
def test_a_key_that_was_saved_again_is_the_same_key(data):
    assert identity.decode_bytes(data) == SECRET


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no Parlour key"),
        (TEXT[:-5], "60 of its 64"),
        (TEXT[:-1] + "00", "66 of its 64"),
        (TEXT.replace(" 1", " 2"), "format 2"),
        (TEXT + identity.encode(bytes(32)), "more than one"),
        (TEXT + " " * identity.MAX_BYTES, "too large"),
    ],
    ids=range(6),
)
def test_a_damaged_key_is_named_and_changes_nothing(tmp_path, capsys, text, cause):
    before = Profile().identity.key
    (tmp_path / "key").write_text(text)
    assert main(["identity", "import", str(tmp_path / "key")]) == 1
    assert cause in capsys.readouterr().err
    assert Profile().identity.key == before


def test_an_exported_key_makes_another_profile_the_same_player(tmp_path, capsys):
    assert main(["identity", "export", str(tmp_path / "key")]) == 0
    assert "take your seats" in capsys.readouterr().err
    other = Profile(tmp_path / "other")
    old = other.identity.to_bytes()
    kept = keys.import_key(other, keys.read_key(tmp_path / "key"))
    assert keys.read_key(kept) == old
    assert main(["identity", "show", "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)["key"]
    assert shown == other.identity.key.hex() == Profile(other.folder).identity.key.hex()


def test_an_export_never_writes_over_a_file(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine")
    assert main(["identity", "export", str(tmp_path / "notes")]) == 1
    assert "already there" in capsys.readouterr().err
    assert (tmp_path / "notes").read_text() == "mine"


def test_a_key_is_not_replaced_while_an_unfinished_game_needs_it(tmp_path):
    profile = Profile(tmp_path)
    folder = keys.Journals(tmp_path).folder
    folder.mkdir()
    shutil.copy(SAMPLES / "journal-1.journal", folder)
    with pytest.raises(identity.IdentityError, match="unfinished game"):
        keys.import_key(profile, SECRET)
    assert keys.read_key(tmp_path / IDENTITY_FILE) == profile.identity.to_bytes() != SECRET


def test_a_link_goes_once_to_the_window_that_is_open(tmp_path):
    box, clock = links.Letterbox(tmp_path), count()
    assert box.take(next(clock)) is None
    with ThreadPoolExecutor() as pool:
        sent = pool.submit(links.hand_over, tmp_path, "GOLUR", 60)
        taken = [box.take(next(clock)) for _ in iter(sent.done, True)]
    assert sent.result() and list(filter(None, taken)) == ["GOLUR"]


def test_a_window_that_closed_or_crashed_takes_no_link(tmp_path):
    box = links.Letterbox(tmp_path)
    box.take(0)
    assert not links.hand_over(tmp_path, "GOLUR", 0.05)
    box.close()
    assert not links.hand_over(tmp_path, "GOLUR")
    assert list(tmp_path.glob("window.*")) == []


def test_a_version_1_link_opens(tmp_path):
    box = links.Letterbox(tmp_path)
    shutil.copy(SAMPLES / "link-1.txt", tmp_path / links.LINK_FILE)
    assert box.take(0) == "GOLUR"
