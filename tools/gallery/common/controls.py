"""The Controls page, each family's glyphs, and the on-screen keyboard."""

from pathlib import Path
from tempfile import TemporaryDirectory

from game.screens.app import App
from game.store.profile import Profile
from game.ui import Prompt
from tools.gallery.driver import Driver


def leg(driver: Driver) -> None:
    from tools.gallery.fake_pad import DECK_PAD, PLAYSTATION_PAD  # This needs the display.

    with TemporaryDirectory() as folder:
        App(driver.shell, Profile(Path(folder))).show_settings("controls")
        driver.reach("buttons:confirm")
        driver.shot("controls-xbox")
        for name, guid in (("deck", DECK_PAD), ("playstation", PLAYSTATION_PAD)):
            driver.pad = driver.new_pad(guid)
            driver.pad.plug()
            driver.advance(6)
            driver.pad.press("down")
            driver.shot(f"controls-{name}")
        driver.pad.press("a")
        driver.shot("controls-listening")
        driver.advance(6)
        driver.shell.push(Prompt("Your name", print))
        driver.spell("Zoë Жук")
        driver.shot("controls-keyboard")
        driver.reset()
