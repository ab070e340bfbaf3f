"""`parlour admin` and `parlour rate`, against a real server on loopback."""

import json
import os
import shutil
import stat
import zipfile
from pathlib import Path

import pytest

from game.cli import main
from game.store.profile import Profile
from net.server.feedback.admin import AdminConfig
from net.server.feedback.messages import Rate, Unrated
from net.server.operating.bans import Ban, read_bans
from net.server.tables.messages import ListTables, OpenTable
from tests.support.operating import finish, web
from tools.gallery.online.community import Community

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture
def club():
    with Community(AdminConfig(people=(Profile().identity.key.hex(),))) as club:
        yield club


@pytest.fixture
def parlour(capsys):
    def run(*words):
        try:
            status = main(list(map(str, words)))
        except SystemExit as stop:
            status = stop.code
        return status, "".join(capsys.readouterr())

    return run


@pytest.fixture
def admin(club, parlour):
    return lambda *words, data="server": parlour("admin", *words, "--data", club.folder / data)


def page_link(club, parlour):
    return parlour("admin", "page", "--server", club.address)[1].split()[0]


def test_a_backup_of_a_running_server_brings_all_of_it_back_elsewhere(club, admin, tmp_path):
    ana, key = club.player("Ana"), club.running.key
    ticket, game = ana.call(OpenTable("estates")), finish(club, [ana])
    (club.running.folder / "mods" / "notes.txt").write_text("kept")
    admin("ban", "10.9.8.7")
    assert admin("backup", tmp_path)[0] == 0
    [saved] = tmp_path.glob("*.zip")
    assert os.name != "posix" or stat.S_IMODE(saved.stat().st_mode) == 0o600
    ana.call(Rate(game, 1))
    club.stop()

    assert admin("restore", saved, data="new")[0] == 0
    club.start("new")
    ana = club.player("Ana", identity=ana.identity)
    assert (ana.key, ana.call(Unrated())) == (key, (game,))
    assert [row.advert.code for row in ana.call(ListTables())] == [ticket.code]
    assert (club.folder / "new/mods/notes.txt").read_text() == "kept"
    assert "10.9.8.7" in admin("bans", data="new")[1]


def test_a_restore_loses_nothing(club, admin, tmp_path):
    saved, folder = tmp_path / "a.zip", club.running.folder
    admin("backup", saved)
    assert "exists already" in admin("backup", saved)[1]
    assert "Stop it first" in admin("restore", saved)[1]
    club.stop()
    before = (folder / "server.db").read_bytes()

    (tmp_path / "cut.zip").write_bytes(saved.read_bytes()[:-200])
    for name, version in [("junk.zip", 1), ("newer.zip", 2)]:
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            label = f'{{"version":{version},"parlour":"9","made":"2030-01-01T00:00:00Z"}}'
            archive.writestr("backup.json", label)
            archive.writestr("server.db", before[:8192])
    problems = {"cut": "damaged", "junk": "damaged", "newer": "newer", "absent": "No such file"}
    for name, words in problems.items():
        status, said = admin("restore", tmp_path / f"{name}.zip")
        assert (status, words in said) == (1, True), said
    assert (folder / "server.db").read_bytes() == before

    assert admin("restore", saved)[0] == 0
    assert [path.read_bytes() for path in folder.glob("before-restore-*/server.db")] == [before]


def test_the_first_formats_of_backup_and_bans_still_open(club, admin, parlour):
    assert admin("restore", SAMPLES / "server-backup-1.zip", data="old")[0] == 0
    club.stop()
    club.start("old")
    assert ">Good</blockquote>" in web(club).get(page_link(club, parlour)).text
    assert read_bans(club.folder / "old/bans.json") == read_bans(SAMPLES / "bans-1.json")
    assert read_bans(SAMPLES / "bans-1.json")[0] == Ban("203.0.113.0/24", 1800000000, None, "spam")


def test_bans_are_written_as_the_log_gives_them(admin):
    assert admin("ban", "10.9.8.7:4000", "--reason", "spam") == (0, "Banned 10.9.8.7 for good.\n")
    assert "until" in admin("ban", "AB" * 32, "--for", "7d")[1]
    assert [line.split()[0] for line in admin("bans")[1].splitlines()] == ["10.9.8.7", "ab" * 32]
    assert [admin("unban", who)[0] for who in ("10.9.8.7/32", "ab" * 32, "10.9.8.7")] == [0, 0, 1]
    assert admin("bans") == (0, "Nobody is banned.\n")


def test_a_mistake_is_named_and_changes_nothing(club, admin):
    assert "is not a key" in admin("ban", "Ana")[1]
    assert "is not a time" in admin("ban", "10.9.8.7", "--for", "soon")[1]
    assert "No server has run" in admin("ban", "10.9.8.7", data="typo")[1]
    assert not (club.folder / "typo").exists()
    path = Path(shutil.copy(SAMPLES / "bans-1.json", club.running.folder / "bans.json"))
    path.write_text(newer := path.read_text().replace('"version": 1', '"version": 2'))
    assert ("cannot be read" in admin("ban", "10.9.8.7")[1], path.read_text()) == (True, newer)


def test_a_rating_from_the_terminal_is_on_the_page_that_the_terminal_links_to(club, parlour):
    finish(club, [club.player("Mara", identity=Profile().identity)])
    server = ("--server", club.address)
    assert "at most 500" in parlour("rate", 4, "x" * 501, *server)[1]
    assert parlour("rate", 4, "A", "close finish", *server)[0] == 0
    assert "no game" in parlour("rate", 1, *server)[1]
    assert "A close finish" in web(club).get(page_link(club, parlour)).text


def test_a_ban_is_the_same_json_when_made_listed_and_lifted(admin):
    made = json.loads(admin("ban", "10.9.8.7", "--for", "1d", "--reason", "spam", "--json")[1])
    assert (made["target"], made["reason"]) == ("10.9.8.7", "spam")
    assert made["date"] < made["until"] and made["until"].endswith("Z")
    assert json.loads(admin("bans", "--json")[1]) == [made]
    assert json.loads(admin("unban", "10.9.8.7", "--json")[1]) == made
