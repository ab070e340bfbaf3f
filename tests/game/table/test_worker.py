"""The real process in which bots search."""

import multiprocessing
import os
import subprocess
import sys
from pathlib import Path

import pytest

from engine.estates.game import ESTATES
from game.table.worker import Worker
from net.table.thinking import Question
from tests.support.estates import Game

PATIENCE = 60
FROZEN = """\
#!{python}
# As a freezer leaves it: one executable, which always runs the command's `main`.
import multiprocessing, multiprocessing.resource_tracker, multiprocessing.spawn, os, sys
sys.path.insert(0, {root!r})
sys.frozen, sys.executable = True, __file__
multiprocessing.set_executable(__file__)
multiprocessing.freeze_support = multiprocessing.spawn.freeze_support
del __file__
if "-c" in sys.argv:
    exec(sys.argv[-1])
elif sys.argv[1:] == ["ask"]:
    from tests.game.table.test_worker import Worker, question
    print(Worker().think(question()).result(60) == question().answer())
else:
    from game.cli import main
    sys.exit(main())
"""


def question(level="hard"):
    return Question("estates", level, ESTATES.view(Game().state, frozenset({0})), 0, 1)


def test_it_answers_as_the_bot_would_here_and_a_dead_one_is_replaced():
    before, worker = set(multiprocessing.active_children()), Worker()
    assert worker.think(question()).result(PATIENCE) == question().answer()
    (process,) = set(multiprocessing.active_children()) - before
    process.kill()
    assert isinstance(worker.think(question()).exception(PATIENCE), EOFError | OSError)
    assert worker.think(question()).result(PATIENCE) == question().answer()
    assert "The absent bot failed" in str(worker.think(question("absent")).exception(PATIENCE))


@pytest.mark.skipif(os.name != "posix", reason="the mock executable is a script")
def test_a_frozen_build_can_be_its_own_worker(tmp_path):
    program = tmp_path / "parlour"
    program.write_text(FROZEN.format(python=sys.executable, root=str(Path(__file__).parents[3])))
    program.chmod(0o755)
    done = subprocess.run([program, "ask"], capture_output=True, text=True, timeout=2 * PATIENCE)
    assert (done.stdout, done.stderr) == ("True\n", "")
