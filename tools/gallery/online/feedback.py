"""Rating a game on a server, and an admin's way to the answers."""

from engine.estates.commands import Resign
from game.screens.app import App
from game.store.profile import Profile
from game.ui import MotionProfile
from net.server.feedback.admin import AdminConfig
from net.server.tables.messages import OpenTable
from net.table import requests
from net.table.lobby import Settings
from tools.gallery.driver import Driver
from tools.gallery.online.community import Community


def leg(driver: Driver) -> None:
    with Community() as club:
        app = open_as_admin(driver, club)
        lose_a_game(driver, app)
        driver.shot("online-summary")
        driver.choose("rate")
        driver.shot("online-rate")
        driver.choose("star:4")
        driver.reach("comment")
        driver.type("A close finish, and a kind table")
        driver.shot("online-rated")
        driver.choose("send")
        driver.wait(lambda: driver.has("rematch") and not driver.has("rate"))
        app.go_home()
        app.show_online("tables")
        driver.choose("admin")
        driver.wait(lambda: driver.has("copy"))
        driver.shot("online-admin-link")


def open_as_admin(driver: Driver, club: Community) -> App:
    key = Profile(club.folder / "players" / "Mara").identity.key
    club.stop()
    club.sections += (AdminConfig(people=(key.hex(),)),)
    club.start()
    app = club.open_app(driver, "Mara")
    driver.shell.motion = MotionProfile.INSTANT
    return app


def lose_a_game(driver: Driver, app: App) -> None:
    """From opening a table with a bot, to its summary."""
    connection = app.online.connections[0]
    ticket = connection.call(OpenTable("estates", Settings(title="Attic"), ("easy",)))
    app.tables.join(ticket.invite(connection.address, connection.key))
    driver.wait(lambda: driver.has("start"))
    visit = app.visit
    assert visit is not None
    visit.send(requests.Start(force=True))
    driver.wait(lambda: visit.board is not None)
    visit.send(visit.mirror.play(visit.mirror.seats[0], Resign()))
    driver.wait(lambda: driver.has("rate"))
