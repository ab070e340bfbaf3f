"""Several players at one screen: joining, sealed answers and the curtain."""

from typing import TYPE_CHECKING

from engine.estates import commands as cmd
from game.screens.app import App
from game.screens.lobby import LobbyScreen
from tools.gallery.common.front import lobby_of
from tools.gallery.driver import Driver
from tools.gallery.estates.decisions import Scene

if TYPE_CHECKING:
    from tools.gallery.fake_pad import FakePad


def plugged(driver: Driver) -> "FakePad":
    pad = driver.new_pad()
    pad.plug()
    driver.clear_toasts()
    return pad


def sofa(driver: Driver, people: int, pads: int, players: int = 4) -> tuple[Scene, list["FakePad"]]:
    """The first seats are this screen's, and the first of those have a pad each."""
    scene = Scene(driver, players, couch=people)
    held = [driver.pad, *(plugged(driver) for _pad in range(pads - 1))]
    couch = scene.screen.couch
    for device, name in zip(couch.pads[:pads], couch.names.values(), strict=False):
        couch.claim(device, name)
    return scene, held


def open_auction(scene: Scene) -> None:
    scene.stand_before(0, "copper_cross")
    scene.show()
    scene.act(0, cmd.Move(2))
    scene.rest()


def open_vote(scene: Scene) -> None:
    briber = scene.state.current = len(scene.state.players) - 1
    scene.imprison(briber)
    scene.show()
    scene.act(briber, cmd.Bribe(150))
    scene.rest()


def leg(driver: Driver) -> None:
    _lobby(driver)
    driver.reset()
    scene, pads = sofa(driver, people=6, pads=5, players=6)
    open_auction(scene)
    pads[0].press("a")
    pads[1].press("up")
    pads[1].hold("rt")
    scene.rest()
    driver.shot("couch-bids")
    pads[1].press("rb")
    scene.rest()
    driver.shot("couch-curtain")
    pads[1].press("a")
    scene.rest()
    driver.shot("couch-behind-the-curtain")
    driver.reset()
    scene, pads = sofa(driver, people=3, pads=3)
    scene.show()
    scene.act(0, cmd.Offer(1, 120))
    driver.key("Y")
    driver.shot("couch-who-trades")
    driver.key("ESCAPE")
    open_vote(scene)
    driver.shot("couch-vote")


def _lobby(driver: Driver) -> None:
    app = App(driver.shell)
    app.profile.change(name="Mara")
    driver.pad.press("down")
    app.tables.play_couch("estates")
    driver.wait(lambda: isinstance(driver.screen, LobbyScreen))
    second = plugged(driver)
    second.press("a")
    driver.shot("couch-joining")
    second.press("start")
    driver.wait(lambda: len(lobby_of(app).players) == 2)
    driver.pad.press("x", "start")
    driver.wait(lambda: len(lobby_of(app).players) == 3)
    driver.shot("couch-lobby")
    driver.choose("people")
    driver.shot("couch-players")
    driver.pad.press("b")
    app.profile.change(companions=("Sofía", "Leo"))
    third = plugged(driver)
    third.press("a")
    driver.shot("couch-whose-pad")
    third.press("down", "a")
    driver.shot("couch-companions")
