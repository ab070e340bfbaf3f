"""`parlour serve` and its players as real processes on loopback."""

import json
import shutil

import pytest

from engine.files import files_in
from game.store.mods.cache import FOLDER, FileCache
from game.store.mods.library import SHIPPED, load_content
from tests.support.terminal import join_by_code, serve


@pytest.mark.linux
def test_a_modded_game_outlives_a_kill_and_the_server_then_stops_cleanly(start, tmp_path):
    folder = tmp_path / "club"
    mod = shutil.copytree(SHIPPED / "far-orbit", folder / "mods" / "ours")
    manifest = (mod / "manifest.toml").read_text().replace("far-orbit", "our-orbit")
    (mod / "manifest.toml").write_text(manifest)
    art = files_in(load_content("estates", [mod]))
    server, port = serve(start, folder, "--log", "warning", "--lan")
    there, bot = ("--server", f"127.0.0.1:{port}"), ("--json", "--bot", "--pace", 0.2)
    ana = start("host", "estates", *there, "--mod", "our-orbit", "--start-at", 3, *bot)
    lobby = ana.event("lobby")
    bo = start("join", lobby["invite"], *bot)
    players = (ana, bo, join_by_code(start, lobby["code"], *bot))
    for player in players:
        player.event("update", where=lambda update: update["seq"] >= 5)

    server.kill()
    shutil.rmtree(mod)
    for player in players:
        player.event("paused")
    shown = max(player.events("update")[-1]["seq"] for player in players)
    server, _ = serve(start, folder, "--log", "warning", port=port)
    for player in players:
        player.event("update", where=lambda update: update["seq"] > shown + 2)
        numbers = [update["seq"] for update in player.events("update")]
        assert numbers == list(range(numbers[0], numbers[-1] + 1))

    cache = FileCache(bo.home / FOLDER)
    bo.event("update", where=lambda _: all(cache.read(file.sha256) for file in art))

    server.process.terminate()
    assert server.end() == 0
    assert "Traceback" not in server.process.stderr.read()
    assert not (folder / "server.db-wal").exists()
    assert "closed" not in {json.loads(line)["event"] for line in ana.lines}


def test_a_mistake_in_the_file_is_one_line(start, tmp_path):
    (tmp_path / "server.toml").write_text("[tables]\nlann = true\n")
    server = start("serve", "--data", tmp_path)
    assert server.end() == 1
    (line,) = server.process.stderr.read().splitlines()
    assert "server.toml: [tables] has no key 'lann'" in line
