"""The Sound and Launchers pages. No device is opened, and shortcuts go to a scratch folder."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from game.screens.app import App
from tools.gallery.driver import Driver


@contextmanager
def scratch_account() -> Iterator[Path]:
    """The home folder of someone who has nothing installed."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        places = {
            "HOME": folder,
            "XDG_DATA_HOME": folder / ".local/share",
            "XDG_CONFIG_HOME": folder / ".config",
        }
        with patch.dict(os.environ, {key: str(path) for key, path in places.items()}):
            yield folder


def leg(driver: Driver) -> None:
    app = App(driver.shell)
    app.show_settings("sound")
    driver.choose("volume:music")
    driver.reach("volume:dice")
    driver.pad.press("dpleft")
    driver.shot("settings-sound")
    driver.pad.press("b")
    with scratch_account():
        app.show_settings("desktop")
        driver.reach("desktop")
        driver.shot("settings-shortcuts")
        driver.pad.press("b")
    app.profile.change(muted=(), volumes={})
