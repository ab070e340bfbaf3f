"""`parlour` as a real process on loopback, whose output a test can wait for."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest

from tools.environment import ROOT
from tools.running import PARLOUR, PATIENCE, Running, Stuck

__all__ = ["PARLOUR", "PATIENCE", "ROOT", "Running", "start"]

SHORT_GAME = ["--set", "round_limit=1"]
BOT = ["--bot", "--pace", "0", "--json"]
SEEDED = [sys.executable, "-m", "tests.support.seeded"]
SEARCHES = 5


@pytest.fixture
def start(tmp_path):
    """Starts `parlour` with some arguments, as a new player unless given an earlier `home`."""
    started = []

    def start(*arguments, stdin=subprocess.PIPE, home=None, program=PARLOUR):
        home = home or tmp_path / f"player{len(started)}"
        process = subprocess.Popen(
            [*program, *map(str, arguments)],
            cwd=ROOT,
            env=os.environ | {"PARLOUR_HOME": str(home), "PYTHONIOENCODING": "utf-8"},
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        started.append(process)
        return Running(process, home)

    yield start
    for process in started:
        process.kill()
        process.wait()


def serve(start, folder, *flags, port=0):
    """A server with its data in a folder, once it listens, and its port."""
    server = start("serve", "--data", folder, "--http", "off", "--port", port, *flags)
    return server, int(server.line("UDP port").rstrip(".").split()[-1])


def join_by_code(start, *arguments):
    """A search for a code lasts a few seconds, which load or lost packets can use up."""
    for _search in range(SEARCHES):
        player = start("join", *arguments)
        with suppress(Stuck):
            player.event("lobby")
            return player
    raise AssertionError(player.lines)
