"""Games recorded from an independent engine, where a copy lies beside the checkout."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CHECKER = ROOT.parent / "shared" / "tools" / "check_games.py"


@pytest.mark.skipif(not CHECKER.exists(), reason="the recorded games are not here")
def test_the_referee_plays_every_recorded_game_as_it_was_recorded():
    command = [sys.executable, CHECKER, "--parlour", f'"{sys.executable}" -m game']
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
