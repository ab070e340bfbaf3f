"""The invite's switch for a port at the router. No router is asked: its news is made up here."""

from game.screens.app import App
from game.words.forwarding import FAULTS
from net.link import Address
from net.table.lobby import Settings
from net.table.news import Forwarding
from tools.gallery.common.front import plan
from tools.gallery.driver import Driver


def leg(driver: Driver) -> None:
    app = App(driver.shell)
    app.profile.change(name="Mara")
    app.tables.open(plan(Settings(title="Friday", mods=("base",))), lan=True)
    driver.wait(lambda: driver.has("invite"))
    assert app.visit
    driver.choose("invite")
    driver.reach("port")
    driver.shot("online-port-off")
    for forwarding in (
        Forwarding("open", Address("203.0.113.117", 57878), "upnp"),
        Forwarding("lost", fault="no_router"),
        *(Forwarding("failed", fault=fault) for fault in FAULTS),
    ):
        app.visit.mirror.fold(forwarding)
        driver.screen.invalidate()
        name = forwarding.fault if forwarding.state == "failed" else forwarding.state
        driver.shot(f"online-port-{name}".replace("_", "-"))
    app.go_home()
