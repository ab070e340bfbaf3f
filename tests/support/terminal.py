"""`parlour` as a real process on loopback, whose output a test can wait for."""

import os
import subprocess

import pytest

from tools.environment import ROOT
from tools.running import PARLOUR, PATIENCE, Running

__all__ = ["PARLOUR", "PATIENCE", "ROOT", "SHORT_GAME", "Running", "start"]

SHORT_GAME = ["--set", "round_limit=1"]


@pytest.fixture
def start(tmp_path):
    """Starts `parlour` with some arguments, as a new player unless given an earlier `home`."""
    started = []

    def start(*arguments, stdin=subprocess.PIPE, home=None):
        home = home or tmp_path / f"player{len(started)}"
        process = subprocess.Popen(
            [*PARLOUR, *map(str, arguments)],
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
