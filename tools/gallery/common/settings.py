"""The Settings screen, high contrast, and the offer of performance mode."""

from game.screens.app import App
from game.screens.app.appearance import SLOW_SECONDS
from game.stage.frame_rate import FrameRate
from net.table import requests
from net.table.lobby import Settings
from tools.gallery.common.front import board_of, plan
from tools.gallery.driver import Driver


def leg(driver: Driver) -> None:
    app = App(driver.shell)
    before = app.profile.settings
    app.show_settings()
    driver.shot("settings-general")
    driver.pad.press("rightshoulder")
    driver.choose("frame_counter")
    driver.reach("interface_scale")
    driver.shot("settings-display")
    driver.choose("frame_counter")
    driver.choose("page:0")
    driver.choose("high_contrast")
    driver.shot("contrast-settings")
    driver.pad.press("b")
    driver.shot("contrast-home")
    app.tables.open(plan(Settings(mods=("base",), first=0), bots=3))
    driver.wait(lambda: app.visit and app.visit.mirror.entered)
    assert app.visit
    app.visit.send(requests.Start(force=True))
    board = board_of(driver, app)
    driver.wait(lambda: not board.busy)
    driver.shot("contrast-board")
    app.go_home()
    app.profile.change(high_contrast=before.high_contrast)
    driver.window.frame_rate.slow_seconds = SLOW_SECONDS
    driver.shot("settings-slow")
    driver.window.frame_rate = FrameRate()
