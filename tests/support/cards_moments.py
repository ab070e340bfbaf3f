"""Reading and answering what a staged card table asks."""

from game.screens.couch import Curtain
from net.table import requests
from tools.gallery.cards.moments import read


def commands(staged):
    return [it.command for it in staged.sent if isinstance(it, requests.Play)]


def offers(driver):
    keys = driver.keys()
    return [key for key in keys if key.startswith("offer:")]


def lift(staged):
    read(staged)
    assert isinstance(staged.driver.screen, Curtain)
    staged.driver.click("lift")
    staged.catch_up()
