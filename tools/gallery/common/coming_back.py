"""Leaving a game and going back to it: Continue, the reconnecting banner and the paused notice."""

import time
from os import utime

from msgspec.structs import replace

from game.screens.app import App
from game.store.games.journal_file import Label
from game.ui import MotionProfile
from net.link import KEY_BYTES
from net.table import news
from net.table.lobby import Settings
from net.table.mirror import Mirror
from tools.gallery.common.front import board_of, neighbour, plan
from tools.gallery.driver import Driver

DAY_SECONDS = 24 * 60 * 60
BEA = 3


def leg(driver: Driver) -> None:
    app = App(driver.shell)
    app.profile.change(name="Mara")
    driver.shell.motion = MotionProfile.INSTANT
    app.tables.open(
        plan(Settings(title="Living room", mods=("base",), start_at=4, first=BEA), 2), lan=True
    )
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
        _cut_off(driver, visit.mirror)
        _away(driver, visit.mirror)
        app.go_home()
    driver.wait(lambda: driver.has("continue"))
    driver.shot("home-continue")
    _older_games(app)
    app = App(driver.shell, app.profile)
    driver.choose("continue")
    driver.shot("continue")
    for game in app.saved.games:
        app.saved.discard(game)


def _cut_off(driver: Driver, mirror: Mirror) -> None:
    """The bots are made people, who all fall silent together."""
    lobby = mirror.lobby
    assert lobby
    seats = tuple(
        replace(who, bot=None, key=bytes([seat]) * KEY_BYTES) if who and who.bot else who
        for seat, who in enumerate(lobby.seats)
    )
    mirror.fold(news.LobbyChanged(replace(lobby, seats=seats)))
    mirror.fold(news.Paused(tuple(who.name for who in mirror.others)))
    driver.screen.invalidate()
    driver.wait(lambda: not driver.has("alone"))
    driver.shot("cut-off")
    mirror.fold(news.LobbyChanged(lobby))


def _away(driver: Driver, mirror: Mirror) -> None:
    lobby = mirror.lobby
    bea = lobby and lobby.seats[BEA]
    assert lobby and bea
    mirror.fold(news.Resumed())
    mirror.fold(
        news.LobbyChanged(replace(lobby, seats=(*lobby.seats[:BEA], replace(bea, away=True))))
    )
    driver.wait(lambda: not driver.has("leave"))
    driver.screen.invalidate()
    driver.shot("away")


def _older_games(app: App) -> None:
    shelf, players = app.saved.journals.create(), ("Mara", "Cal", "Dev", "Esi")
    shelf.append(b"record")
    shelf.relabel(Label(stage="playing", game="estates", title="Kitchen", players=players, round=7))
    shelf.close()
    utime(shelf.path, (time.time() - DAY_SECONDS,) * 2)
    shelf.path.with_stem("attic").write_bytes(b"parlour-journal 99\n")
