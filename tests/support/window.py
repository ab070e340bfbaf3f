"""The `driver` fixture: the real window, opened once for each test process."""

from functools import cache

import pytest


@cache
def shared_driver():
    from tools.gallery.driver import Driver

    return Driver()


@pytest.fixture
def driver(tmp_path):
    driver = shared_driver()
    driver.folder = tmp_path
    yield driver
    driver.reset()
