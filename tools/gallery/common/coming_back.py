"""Leaving a game and going back to it: Continue, the reconnecting banner and the paused notice."""

import time
from os import utime

from game.screens.app import App
from game.store.games.journal_file import Label
from game.ui import MotionProfile
from net.table import news
from net.table.lobby import Settings
from tools.gallery.common.front import board_of, neighbour, plan
from tools.gallery.driver import Driver

DAY_SECONDS = 24 * 60 * 60


def leg(driver: Driver) -> None:
    app = App(driver.shell)
    app.profile.change(name="Mara")
    driver.shell.motion = MotionProfile.INSTANT
    app.tables.open(plan(Settings(title="Living room", mods=("base",), start_at=4), 2), lan=True)
    visit = app.visit
    assert visit
    entered = driver.wait(lambda: visit.mirror.entered)
    assert entered and entered.invite
    with neighbour("Bea", entered.invite):
        board_of(driver, app)
        driver.pad.press("start")
        driver.choose("leave")
        driver.shot("leave")
        driver.pad.press("b")
        driver.pad.press("b")
        visit.mirror.fold(news.Reconnecting())
        driver.advance(0.5)
        driver.shot("reconnecting")
        visit.mirror.fold(news.Paused(("Bea",), can_go_alone=True))
        driver.wait(lambda: driver.has("alone"))
        driver.shot("paused")
        app.go_home()
    driver.wait(lambda: driver.has("continue"))
    driver.shot("home-continue")
    _older_games(app)
    app = App(driver.shell, app.profile)
    driver.choose("continue")
    driver.shot("continue")
    for game in app.saved.games:
        app.saved.discard(game)


def _older_games(app: App) -> None:
    shelf, players = app.saved.journals.create(), ("Mara", "Cal", "Dev", "Esi")
    shelf.append(b"record")
    shelf.relabel(Label(stage="playing", game="estates", title="Kitchen", players=players, round=7))
    shelf.close()
    utime(shelf.path, (time.time() - DAY_SECONDS,) * 2)
    shelf.path.with_stem("attic").write_bytes(b"parlour-journal 99\n")
