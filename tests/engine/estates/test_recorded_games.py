"""Games recorded from an independent engine, where a copy lies beside the checkout."""

import io
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from game.cli import main

SHARED = Path(__file__).parents[4] / "shared"
CHECKER = SHARED / "tools" / "check_games.py"
GAMES = sorted((SHARED / "data" / "games").glob("*.jsonl.gz"))


@pytest.mark.skipif(not CHECKER.exists(), reason="the recorded games are not here")
@pytest.mark.parametrize("game", GAMES, ids=[game.name.partition(".")[0] for game in GAMES])
def test_the_referee_plays_a_recorded_game_as_it_was_recorded(game, monkeypatch, capsys):
    def run_here(arguments, input, **_options):
        """Starting a process for each game would take most of the time."""
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(input.encode())))
        return subprocess.CompletedProcess(arguments, main(arguments), *capsys.readouterr())

    monkeypatch.setattr(subprocess, "run", run_here)
    assert runpy.run_path(str(CHECKER))["check"](game, []) is None
