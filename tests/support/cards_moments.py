"""Reading and answering what a staged card table asks."""

from game.screens.couch import Curtain
from tools.gallery.cards.moments import read


def offers(driver):
    keys = driver.keys()
    return [key for key in keys if key.startswith("offer:")]


def lift(staged):
    read(staged)
    assert isinstance(staged.driver.screen, Curtain)
    staged.driver.click("lift")
    staged.catch_up()
