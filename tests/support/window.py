"""The `driver` fixture: the real window, opened once for each test process."""

import sys
from functools import cache

import pytest


@cache
def shared_driver():
    from game.stage.display import display_problem
    from tools.gallery.driver import Driver

    # Linux has Xvfb, so there a missing display is a failure.
    if sys.platform != "linux" and (problem := display_problem()):
        pytest.skip(problem)
    return Driver()


@pytest.fixture
def driver(tmp_path):
    driver = shared_driver()
    driver.folder = tmp_path
    yield driver
    driver.reset()
