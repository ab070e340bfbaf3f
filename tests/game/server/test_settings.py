"""The server's file and flags."""

import argparse
import tomllib
from pathlib import Path

import pytest

from game.server import settings
from game.server.process import Running
from net.server.config import Config, ConfigError, ServerConfig
from net.server.tables.config import TablesConfig
from net.table.lobby import Settings

FILE = (Path(__file__).parents[2] / "samples" / "server-1.toml").read_text("utf-8")


def read(*flags):
    parser = argparse.ArgumentParser()
    settings.add_flags(parser)
    return settings.read_config(parser.parse_args([str(flag) for flag in flags]))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_flags_go_over_the_file_however_it_was_saved(tmp_path, encoding, newline):
    (tmp_path / "server.toml").write_text(FILE, encoding, newline=newline)
    config = read("--data", tmp_path, "--port", 1, "--no-lan", "--game", "cards")
    server, tables = config[ServerConfig], config[TablesConfig]
    assert (server.name, server.port, server.data) == ("Café", 1, str(tmp_path))
    assert (tables.lan, tables.games, tables.max_tables) == (False, ("cards",), 20)
    assert tables.defaults == {"estates": Settings(seats=6, changes={"salary": 250})}


def test_every_key_is_in_the_sample_and_in_the_manual():
    manual = (Path(__file__).parents[3] / "docs/server.md").read_text("utf-8")
    for name, section in settings.SECTIONS.items():
        keys = section.__struct_fields__
        assert set(tomllib.loads(FILE)[name]) == set(keys)
        assert [key for key in keys if f"`{name}.{key}" not in manual] == []


def test_a_files_data_folder_is_relative_to_the_file(tmp_path):
    (tmp_path / "a.toml").write_text('[server]\ndata = "state"')
    assert read("--config", tmp_path / "a.toml")[ServerConfig].data == str(tmp_path / "state")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[server\n", "line 1"),
        ("version = 2", "reads version 1, not 2"),
        ("port = 1", r"port belongs under \[server\]"),
        ("[tabels]", r"no \[tabels\].*tables"),
        ("tables = 3", "is a table"),
        ("[server]\nprot = 1", r"\[server\] has no key 'prot'.*port"),
        ('[server]\nport = "1"', "server.port: expected a whole number, got text in quotes"),
        ("[server]\nport = 70000", "server.port: expected a whole number <= 65535"),
        ("[tables.defaults.estates]\nseat = 2", r"\[tables.defaults.estates\] has no key 'seat'"),
    ],
)
def test_a_mistake_in_the_file_is_named(tmp_path, text, words):
    (tmp_path / "server.toml").write_text(text)
    with pytest.raises(ConfigError, match=f"server.toml: .*{words}"):
        read("--data", tmp_path)


def test_a_bad_flag_or_a_missing_file_is_named(tmp_path):
    with pytest.raises(ConfigError, match=r"^--port: "):
        read("--port", -1)
    with pytest.raises(ConfigError, match=r"nope\.toml cannot be read"):
        read("--config", tmp_path / "nope.toml")


def test_a_folder_or_a_port_has_one_server_and_the_key_lasts(tmp_path):
    def running(folder, port=0):
        return Running(Config(ServerConfig(port=port, data=str(tmp_path / folder))))

    first = running("a")
    with pytest.raises(ConfigError, match="Another server"):
        running("a")
    with pytest.raises(ConfigError, match="in use"):
        running("b", first.port)
    with pytest.raises(ConfigError, match="cannot be used"):
        running("a/server.db")
    first.stop()
    again = running("a", first.port)
    again.stop()
    assert again.key == first.key
