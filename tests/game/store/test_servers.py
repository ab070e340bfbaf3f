from pathlib import Path

import pytest

from game.store.servers import FILE_NAME, ServerList
from net.server.address import ServerAddress

SAMPLE = (Path(__file__).parents[2] / "samples" / "servers-1.json").read_text("utf-8")
CLUB, OTHER = ServerAddress("club.example.org"), ServerAddress("other.example.org")


def test_there_is_no_default_server(tmp_path):
    assert ServerList(tmp_path).servers == ()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_sample_opens(tmp_path, encoding):
    (tmp_path / FILE_NAME).write_text(SAMPLE, encoding, newline="\r\n")
    club, bare = ServerList(tmp_path).servers
    assert (club.title, club.key, club.muted) == ("Thursday Club", bytes(range(32)), (b"\7" * 32,))
    assert bare.address == ServerAddress("192.0.2.7", 9000)


def test_two_processes_keep_each_others_servers_and_the_pinned_key(tmp_path):
    window, terminal = ServerList(tmp_path), ServerList(tmp_path)
    terminal.add(ServerAddress(CLUB.host, key=b"a" * 32))
    window.add(OTHER)
    window.add(ServerAddress(CLUB.host, key=b"b" * 32))
    kept = [(server.host, server.key) for server in ServerList(tmp_path).servers]
    assert kept == [(CLUB.host, b"a" * 32), (OTHER.host, None)]


@pytest.mark.parametrize("text", [SAMPLE[:90], "[]", '{"version": 1, "servers": [{"host": 3}]}'])
def test_a_damaged_file_is_set_aside(tmp_path, text):
    (tmp_path / FILE_NAME).write_text(text)
    known = ServerList(tmp_path)
    assert "could not be read" in known.take_notices()[0]
    assert (tmp_path / f"{FILE_NAME}.damaged").read_text() == text


def test_a_newer_file_is_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_text('{"version": 2}')
    known = ServerList(tmp_path)
    known.add(CLUB)
    assert known.find(CLUB) and "newer Parlour" in known.take_notices()[0]
    assert (tmp_path / FILE_NAME).read_text() == '{"version": 2}'
