"""Every test keeps its traffic on loopback and its files in a profile of its own."""

import logging
import sys
import threading

import pytest
from hypothesis import HealthCheck, settings

from game import i18n
from game.words.themed import wear
from tests.support.scryfall import catalogue, scryfall  # noqa: F401 - fixtures too
from tests.support.window import driver, nearby, second_driver  # noqa: F401 - fixtures

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if sys.platform != "linux" and item.get_closest_marker("linux"):
        pytest.skip("needs Linux")


@pytest.fixture(scope="session", autouse=True)
def _confined(tmp_path_factory):
    """For the whole run, as a module's fixtures are set up before any test's."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PARLOUR_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("PARLOUR_INTERFACES", "127.0.0.1")
        patch.setenv("LANGUAGE", "en")
        patch.delenv("XDG_CURRENT_DESKTOP", raising=False)
        patch.setenv("PARLOUR_SOUND", "off")
        patch.setenv("PARLOUR_CARD_SERVICE", "off")
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The profile folder of the test, and of any process that it starts."""
    monkeypatch.setenv("PARLOUR_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def _nothing_left_behind(monkeypatch):
    """The language, the theme, and the hooks that `main` takes over are the whole process's."""
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    monkeypatch.setattr(logging, "lastResort", logging.lastResort)
    yield
    i18n.set_language("en")
    wear()
