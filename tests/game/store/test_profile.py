"""Settings and the key: kept safely, and never the reason that the game does not start."""

import errno
import json
import os
import shutil
import stat
from pathlib import Path

import pytest

from game.store import files
from game.store import home as profile_home
from game.store.profile import IDENTITY_FILE, SETTINGS_FILE, Profile
from game.store.settings import Settings

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture
def settings_file(home):
    home.mkdir()
    return home / SETTINGS_FILE


def test_the_profile_is_where_parlour_home_says_or_else_the_platforms(home, monkeypatch):
    assert profile_home() == home
    monkeypatch.setenv("PARLOUR_HOME", "")
    assert profile_home().name == "parlour"


def test_a_first_launch_has_defaults_and_writes_nothing(home):
    profile = Profile()
    assert profile.settings == Settings()
    assert profile.settings.full_screen and profile.settings.networking
    assert profile.name
    assert not home.exists()


def test_a_change_is_there_on_the_next_launch(home):
    Profile().change(name="Zoë", full_screen=False)
    assert Profile().settings == Settings(name="Zoë", full_screen=False)
    assert [path.name for path in home.iterdir()] == [SETTINGS_FILE]


@pytest.mark.parametrize("values", [{"monitor": -1}, {"name": "x" * 33}, {"no_such_key": 1}])
def test_a_bad_change_is_refused_and_changes_nothing(values):
    profile = Profile()
    with pytest.raises(ValueError, match=next(iter(values))):
        profile.change(networking=False, **values)
    assert profile.settings == Settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_settings_open_however_an_editor_saved_them(settings_file, encoding):
    text = (SAMPLES / "settings-1.json").read_text("utf-8")
    settings_file.write_text(text, encoding, newline="\r\n")
    profile = Profile()
    saved = Settings(name="Zoë", networking=False, full_screen=False, monitor=1, language="en")
    assert profile.settings == saved
    assert profile.take_notices() == []


@pytest.mark.parametrize(
    "damage",
    [b"", b'{"name": "A', b"[]", b"\xff\x00\x01", b'{"version": "x"}', b"[" * 99_999, b" " * 2**21],
    ids=["empty", "cut", "array", "binary", "version", "deep", "huge"],
)
def test_a_damaged_file_is_set_aside_with_one_notice(settings_file, damage):
    settings_file.write_bytes(damage)
    profile = Profile()
    kept = settings_file.with_name(SETTINGS_FILE + ".damaged")
    assert profile.settings == Settings()
    assert kept.read_bytes() == damage
    [notice] = profile.take_notices()
    assert str(kept) in notice
    assert profile.take_notices() == Profile().take_notices() == []


def test_a_second_damaged_file_does_not_replace_the_first(settings_file):
    for damage in (b"one", b"two"):
        settings_file.write_bytes(damage)
        Profile()
    kept = sorted(settings_file.parent.glob("*.damaged*"))
    assert [path.read_bytes() for path in kept] == [b"one", b"two"]


def test_one_bad_value_is_named_and_costs_no_other(settings_file):
    settings_file.write_text('{"name": "Ada", "monitor": "left", "networking": false}')
    profile = Profile()
    assert "monitor" in profile.take_notices()[0]
    assert profile.settings == Profile().settings == Settings(name="Ada", networking=False)


def test_values_typed_by_hand_are_understood(settings_file):
    typed = '{"version": 1.0, "interface_scale": "90", "monitor": 1.0, "name": "Zoe\\u0308\\t"}'
    settings_file.write_text(typed)
    profile = Profile()
    assert (profile.settings.interface_scale, profile.settings.monitor) == (90, 1)
    assert (profile.name, profile.take_notices()) == ("Zoë", [])


def test_what_a_later_version_wrote_survives_a_change(settings_file):
    settings_file.write_text('{"version": 7, "name": "Ada", "hologram": {"depth": 3}}')
    Profile().change(monitor=2)
    stored = json.loads(settings_file.read_text())
    assert (stored["version"], stored["name"], stored["hologram"]) == (7, "Ada", {"depth": 3})


def test_a_full_disk_is_a_notice_and_leaves_the_old_file_whole(settings_file, monkeypatch):
    profile = Profile()
    profile.change(name="Ada")

    def no_space(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", no_space)
    profile.change(name="Bo")
    assert profile.name == "Bo"
    assert "No space left" in profile.take_notices()[0]
    assert Profile().name == "Ada"
    assert list(settings_file.parent.iterdir()) == [settings_file]


def test_a_folder_that_cannot_be_written_still_gives_settings_and_a_key(tmp_path):
    (tmp_path / "file").touch()
    profile = Profile(tmp_path / "file" / "profile")
    profile.change(name="Ada")
    assert profile.name == "Ada"
    assert profile.identity.key == profile.identity.key
    assert len(profile.take_notices()) == 2


def test_the_key_is_made_once_and_only_its_owner_can_read_it(home):
    assert Profile().identity.key == Profile().identity.key
    if os.name == "posix":
        assert stat.S_IMODE((home / IDENTITY_FILE).stat().st_mode) == 0o600


def test_a_version_1_key_opens(home):
    home.mkdir()
    shutil.copy(SAMPLES / "identity-1.txt", home / IDENTITY_FILE)
    assert Profile().identity.to_bytes() == bytes(range(32))


def test_a_damaged_key_is_set_aside_for_a_new_one(home):
    home.mkdir()
    (home / IDENTITY_FILE).write_bytes(b"parlour-identity 1\n00ff")
    profile = Profile()
    assert profile.identity.key == Profile().identity.key
    assert "damaged" in profile.take_notices()[0]
    assert (home / f"{IDENTITY_FILE}.damaged").read_bytes() == b"parlour-identity 1\n00ff"


def test_of_two_processes_that_make_a_file_at_once_the_first_wins(tmp_path):
    files.create_atomically(tmp_path / "key", b"first")
    with pytest.raises(FileExistsError):
        files.create_atomically(tmp_path / "key", b"second")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"first"]
