"""Every test keeps its traffic on loopback and its files in a profile of its own."""

import sys

import pytest
from hypothesis import HealthCheck, settings

from game.words.themed import wear
from tests.support.scryfall import catalogue, scryfall  # noqa: F401 - fixtures too
from tests.support.window import driver  # noqa: F401 - a fixture for every test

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


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The profile folder of the test, and of any process that it starts."""
    monkeypatch.setenv("PARLOUR_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PARLOUR_INTERFACES", "127.0.0.1")
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.delenv("XDG_CURRENT_DESKTOP", raising=False)
    monkeypatch.setenv("PARLOUR_SOUND", "off")
    monkeypatch.setenv("PARLOUR_CARD_SERVICE", "off")
    wear()
    return tmp_path / "home"
