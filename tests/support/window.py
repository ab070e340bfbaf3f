"""The real window, opened once for each test process, with no chance and no strangers in it."""

import sys
from functools import cache

import pytest

from net.discovery import Announcer, Browser
from net.table.seed import Parts
from tests.support.seeded import same_seed


@cache
def shared_driver():
    from game.stage.display import display_problem
    from tools.gallery.driver import Driver

    # Linux has Xvfb, so there a missing display is a failure.
    if sys.platform != "linux" and (problem := display_problem()):
        pytest.skip(problem)
    return Driver()


@pytest.fixture
def nearby(monkeypatch):
    """The codes of the tables that can be found: this test's own, and any that it adds.

    Other test processes announce theirs on the same loopback.
    """
    codes, announce, tables = set(), Announcer.announce, Browser.tables

    def note(announcer, adverts, port):
        adverts = tuple(adverts)
        codes.update(advert.code for advert in adverts)
        announce(announcer, adverts, port)

    def ours(browser):
        return tuple(table for table in tables(browser) if table.advert.code in codes)

    monkeypatch.setattr(Announcer, "announce", note)
    monkeypatch.setattr(Browser, "tables", ours)
    return codes


@pytest.fixture
def driver(tmp_path, monkeypatch, nearby):
    monkeypatch.setattr(Parts, "seed", same_seed)
    driver = shared_driver()
    driver.folder = tmp_path
    yield driver
    driver.reset()


@pytest.fixture
def second_driver(driver, tmp_path):
    """Another window, which a test may close."""
    import arcade  # It needs the display.

    from tools.gallery.driver import Driver

    second = Driver(folder=tmp_path)
    yield second
    if not second.window.closed:
        second.close()
    arcade.set_window(driver.window)
    driver.window.switch_to()
    driver.window.ctx.activate(driver.window.ctx)
