"""The application that most of these tests start from."""

import dataclasses

import pytest

from game.screens.app import App
from game.screens.games import LOOKS
from game.ui import MotionProfile


@pytest.fixture
def app(driver):
    """Ada's, at the home screen of the smallest window, with no motion."""
    driver.resize(1280, 720)
    driver.shell.motion = MotionProfile.INSTANT
    app = App(driver.shell)
    app.profile.change(name="Ada")
    return app


@pytest.fixture
def bare_board(monkeypatch):
    bare = dataclasses.replace(LOOKS["estates"], board="tests.support.front:BareBoard")
    monkeypatch.setitem(LOOKS, "estates", bare)
