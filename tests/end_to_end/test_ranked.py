"""Ranked play between real processes on loopback."""

import json
import signal
import subprocess
from contextlib import closing, contextmanager

from game.online.connection import Connection
from game.store.servers import KnownServer
from net.server.ranked.messages import GetLadder, JoinQueue
from net.transport.identity import Identity
from tests.support.terminal import serve

NAMES = ("Ana", "Ben", "Cai", "Dee")
RESIGN = {"type": "resign"}


class Server:
    def __init__(self, start, folder):
        self._start, self._folder, self.port = start, folder, 0
        self.start()

    def start(self):
        self.running, self.port = serve(self._start, self._folder, "--ranked", port=self.port)
        self.address = f"127.0.0.1:{self.port}"

    def queue(self, name, *more, **how):
        flags = ["--queue", "--server", self.address, "--player", name]
        return self._start("join", *flags, *more, **how)

    @contextmanager
    def visitor(self):
        """Someone in this process, who costs no start-up."""
        with closing(Connection(Identity.generate(), KnownServer("127.0.0.1", self.port))) as link:
            link.open("Visitor", "")
            assert link.wait_for_status()
            yield link


def agreed_ratings(players):
    first, *others = (player.event("rated")["ratings"] for player in players)
    assert all(each == first for each in others)
    return sorted(first, key=lambda row: row["place"])


def once_each(ratings):
    return {row["name"]: (row["after"], 1) for row in ratings}


def see_a_resignation(player):
    player.event("update", where=lambda update: "resignation" in json.dumps(update))


def test_four_queued_players_get_a_table_finish_and_see_their_ratings_change(start, tmp_path):
    (tmp_path / "server.toml").write_text("[tables.defaults.estates.changes]\nround_limit = 1\n")
    server = Server(start, tmp_path)
    bot = ("--bot", "--pace", 0)
    reader = server.queue(NAMES[0], *bot, stdin=subprocess.DEVNULL)
    bots = [server.queue(name, *bot, "--json") for name in NAMES[1:]]
    reader.line("Waiting for a ranked table")
    ratings = agreed_ratings(bots)
    assert [player.end() for player in (reader, *bots)] == [0] * 4
    assert bots[0].events("finished")[0]["audit"] == "passed"
    assert {row["before"] for row in ratings} == {1000}
    assert ratings[0]["after"] > max(1000, ratings[-1]["after"])
    best = ratings[0]
    assert [best["name"], f"{best['after']:,}", f"+{best['after'] - 1000}"] in [
        line.split() for line in reader.lines
    ]
    ladder = start("ladder", "--server", server.address, home=reader.home)
    rows = json.loads(start("ladder", "--server", server.address, "--json").line("{"))["ladder"]
    assert {row["name"]: (row["rating"], row["games"]) for row in rows} == once_each(ratings)
    assert "Ana" in ladder.line("you")
    assert ladder.line("Your rating").endswith("of 4")


def test_a_killed_server_comes_back_with_its_game_and_rates_it_once(start, tmp_path):
    server = Server(start, tmp_path)
    ana, ben, cai, dee = players = [server.queue(name, "--json") for name in NAMES]
    for player in players:
        player.event("update")
    dee.send(RESIGN)
    see_a_resignation(ben)
    ana.kill()
    server.running.kill()
    ana = start("resume", "--json", home=ana.home)
    server.start()
    ana.event("lobby")
    cai.send(RESIGN)
    see_a_resignation(ben)
    ben.send(RESIGN)
    ratings = agreed_ratings([ana, ben, cai, dee])
    server.running.kill()
    server.start()
    assert tuple(row["name"] for row in ratings) == NAMES
    assert ratings[0]["after"] > 1000 > ratings[-1]["after"]
    with server.visitor() as visitor:
        rungs = visitor.call(GetLadder()).rungs
    assert {rung.name: (rung.rating, rung.games) for rung in rungs} == once_each(ratings)


def test_the_wait_outlasts_a_restart_and_ends_with_ctrl_c(start, tmp_path):
    server = Server(start, tmp_path)
    stays, goes = players = [server.queue(name, "--json") for name in NAMES[:2]]
    for player in players:
        player.event("queue", where=lambda queue: queue["size"] == 2)
    server.running.process.terminate()
    assert server.running.end() == 0
    server.start()
    for player in players:
        assert "The server was lost" in player.process.stderr.readline()
    with server.visitor() as visitor:
        visitor.call(JoinQueue())
        stays.event("queue", where=lambda queue: queue["size"] == 3)
        goes.process.send_signal(signal.SIGINT)
        stays.event("queue", where=lambda queue: queue["size"] == 2)
    assert goes.end() == 0
