"""Ranked play between real processes on loopback."""

import json
import signal
import subprocess

import pytest

from tests.support.terminal import start

__all__ = ["start"]

NAMES = ("Ana", "Ben", "Cai", "Dee")
RESIGN = {"type": "resign"}


class Server:
    def __init__(self, start, folder):
        self._start, self._folder, self.port = start, folder, 0
        (folder / "server.toml").write_text("[tables.defaults.estates.changes]\nround_limit = 2\n")
        self.start()

    def start(self):
        places = ["--config", self._folder / "server.toml", "--data", self._folder / "data"]
        self.running = self._start("serve", "--ranked", "--port", self.port, *places)
        self.port = int(self.running.line("UDP port").rstrip(".").split()[-1])
        self.address = f"127.0.0.1:{self.port}"

    def die_and_return(self):
        self.running.kill()
        self.start()

    def queue(self, name, *more, **how):
        flags = ["--queue", "--server", self.address, "--player", name]
        return self._start("join", *flags, *more, **how)

    def ladder(self):
        asker = self._start("ladder", "--server", self.address, "--json")
        assert asker.end() == 0
        rows = json.loads(asker.lines[0])["ladder"]
        return {row["name"]: (row["rating"], row["games"]) for row in rows}


@pytest.fixture
def server(start, tmp_path):
    return Server(start, tmp_path)


def agreed_ratings(players):
    first, *others = (player.event("rated")["ratings"] for player in players)
    assert all(each == first for each in others)
    return sorted(first, key=lambda row: row["place"])


def test_four_queued_players_get_a_table_finish_and_see_their_ratings_change(server, start):
    bot = ("--bot", "--pace", 0)
    reader = server.queue(NAMES[0], *bot, stdin=subprocess.DEVNULL)
    reader.line("1 player is in the queue")
    bots = [server.queue(name, *bot, "--json") for name in NAMES[1:]]
    ratings = agreed_ratings(bots)
    assert [player.end() for player in (reader, *bots)] == [0] * 4
    assert bots[0].events("finished")[0]["audit"] == "passed"
    assert {row["before"] for row in ratings} == {1000}
    assert ratings[0]["after"] > 1000 > ratings[-1]["after"]
    best = ratings[0]
    assert [best["name"], f"{best['after']:,}", f"+{best['after'] - 1000}"] in [
        line.split() for line in reader.lines
    ]
    assert server.ladder() == {row["name"]: (row["after"], 1) for row in ratings}
    ladder = start("ladder", "--server", server.address, home=reader.home)
    assert "Ana" in ladder.line("you")
    assert ladder.line("Your rating").endswith("of 4")


def test_a_killed_server_comes_back_with_its_game_and_rates_it_once(server):
    players = [server.queue(name, "--json") for name in NAMES]
    for player in players:
        player.event("update")
    ana, ben, cai, dee = players
    dee.send(RESIGN)
    ana.event("update", where=lambda update: "resignation" in json.dumps(update))
    server.die_and_return()
    cai.send(RESIGN)
    ana.event("update", where=lambda update: "resignation" in json.dumps(update))
    ben.send(RESIGN)
    ratings = agreed_ratings(players)
    server.die_and_return()
    assert tuple(row["name"] for row in ratings) == NAMES
    assert server.ladder() == {row["name"]: (row["after"], 1) for row in ratings}


@pytest.mark.linux
def test_the_wait_outlasts_a_restart_and_ends_with_ctrl_c(server):
    stays, goes = (server.queue(name, "--json") for name in NAMES[:2])
    stays.event("queue", where=lambda queue: queue["size"] == 2)
    server.running.process.terminate()
    assert server.running.end() == 0
    server.start()
    for player in (stays, goes):
        assert "The server was lost" in player.process.stderr.readline()
    watcher = server.queue(NAMES[2], "--json")
    watcher.event("queue", where=lambda queue: queue["size"] == 3)
    goes.process.send_signal(signal.SIGINT)
    watcher.event("queue", where=lambda queue: queue["size"] == 2)
    assert goes.end() == 0
