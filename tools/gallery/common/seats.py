"""People and their places: a newcomer at the door, swaps, moves, and someone away in play."""

from game.screens.app import App
from game.screens.lobby import LobbyScreen
from net.table import requests
from net.table.lobby import RELAXED, Settings
from net.table.mirror import Mirror
from tools.gallery.common.front import board_of, lobby_of, neighbour, plan
from tools.gallery.driver import Driver

SETTINGS = Settings(title="Friday", seats=5, mods=("base",), timing=RELAXED, approval=True, first=0)


def leg(driver: Driver) -> None:
    app = App(driver.shell)
    app.profile.change(name="Mara", avatar="cat")
    _outside(driver, app)
    app.tables.open(plan(SETTINGS, bots=1), lan=True)
    driver.wait(lambda: isinstance(driver.screen, LobbyScreen))
    entered = app.visit.mirror.entered if app.visit else None
    assert entered and entered.invite and entered.address
    with neighbour("Bea", entered.invite) as bea, neighbour("Cal", entered.invite, watch=True):
        driver.wait(lambda: len(lobby_of(app).players) == 3 and lobby_of(app).gallery)
        bea.send(requests.SetAvatar("rocket"))
        bea.send(requests.Swap(0))
        driver.wait(lambda: driver.has("swap:yes"))
        driver.shot("seats-swap")
        driver.choose("edit:0")
        driver.shot("seats-avatar")
        driver.pad.press("b")
        driver.choose("more:2")
        driver.shot("seats-commands")
        driver.choose("move")
        driver.shot("seats-move")
        driver.pad.press("b")
        with neighbour("Dev", entered.address, watch=True):
            driver.wait(lambda: driver.sees("Dev asks"))
            driver.shot("seats-knock")
            assert app.visit
            app.visit.send(requests.Start(force=True))
            board_of(driver, app)
            driver.settle()
            bea.close()
            driver.wait(lambda: lobby_of(app).players[2].away)
            driver.shot("seats-away")
            driver.pad.press("start")
            driver.choose("players")
            driver.shot("seats-players")
            app.go_home()


def _outside(driver: Driver, app: App) -> None:
    with neighbour("Bea", plan(SETTINGS)) as bea:
        mirror = Mirror()
        while mirror.entered is None:
            for item in bea.wait():
                mirror.fold(item)
        assert mirror.entered.address
        app.tables.join(mirror.entered.address)
        driver.wait(lambda: driver.sees("let you in"))
        driver.shot("seats-waiting")
        app.go_home()
