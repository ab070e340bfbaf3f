"""A newcomer adds a server, looks at its tables and its lounge, and opens a table."""

from game.online.connection import Connection
from game.screens.app import App
from game.ui import MotionProfile
from net.server.lounge.messages import Say, ShowFlag
from net.server.tables.messages import OpenTable
from net.table import requests
from net.table.lobby import Settings
from tools.gallery.driver import Driver
from tools.gallery.online.community import Community

PEOPLE = {"Bea": ("cat", "ES"), "Idris": ("rocket", "NG"), "Noor": ("bird", ""), "Theo": ("", "FR")}
TALK = (
    ("Bea", "Evening, all. Anyone for a quick one?"),
    ("Idris", "In ten minutes, once I have lost this game"),
    ("Noor", "I opened a table with the short rules. It needs two more, and beginners are very "
     "welcome: we explain everything as we go."),
    ("Theo", "On my way"),
)  # fmt: skip


def leg(driver: Driver) -> None:
    with Community() as club:
        app = club.open_app(driver, added=False)
        driver.shell.motion = MotionProfile.INSTANT
        _add_server(driver, club)
        people = _fill(club)
        driver.wait(lambda: driver.sees("Attic") and driver.sees("round 1"))
        driver.shot("online-tables")
        _lounge(driver, app, people)
        _open_table(driver, app)
        _troubles(driver, app, club)


def _add_server(driver: Driver, club: Community) -> None:
    driver.choose("online")
    driver.shot("online-none")
    driver.choose("add")
    driver.type(str(club.address))
    driver.shot("online-add")
    driver.choose("done")
    driver.wait(lambda: driver.sees("No table is open"))
    driver.shot("online-no-tables")


def _fill(club: Community) -> dict[str, Connection]:
    people = {name: club.player(name, avatar) for name, (avatar, _flag) in PEOPLE.items()}
    for name, (_avatar, flag) in PEOPLE.items():
        people[name].call(ShowFlag(flag))
    orders = {
        "Noor": OpenTable("estates", Settings(title="Beginners welcome", seats=5), ("easy",)),
        "Bea": OpenTable("cards", Settings(title="Kitchen pod"), password="tea"),
        "Idris": OpenTable("estates", Settings(title="Attic"), ("normal",) * 3),
    }
    for name, order in orders.items():
        session = club.sit(people[name], people[name].call(order))
    session.send(requests.Start(force=True))
    return people


def _lounge(driver: Driver, app: App, people: dict[str, Connection]) -> None:
    for name, text in TALK:
        people[name].call(Say("estates", text))
    app.show_online("lounge")
    driver.wait(lambda: driver.sees(TALK[-1][1]))
    driver.choose("flag")
    driver.type("ire")
    driver.shot("online-flag")
    driver.choose("flag:IE")
    driver.pad.press("y")
    driver.choose("phrase:hello")
    driver.wait(lambda: driver.sees("Hello, everyone!"))
    driver.shot("online-lounge")
    app.show_online("tables")


def _open_table(driver: Driver, app: App) -> None:
    driver.pad.press("y")
    driver.choose("private")
    driver.shot("online-open")
    driver.choose("open")
    driver.wait(lambda: driver.has("start"))
    driver.choose("tab:3")
    driver.shot("online-lobby")
    app.go_home()


def _troubles(driver: Driver, app: App, club: Community) -> None:
    driver.choose("servers")
    driver.shot("online-servers")
    driver.pad.press("b")
    club.stop()
    driver.wait(lambda: driver.sees("Cannot be reached"))
    driver.shot("online-unreachable")
    club.start(data="another")
    driver.choose("remedy")
    driver.wait(lambda: driver.sees("Its key has changed"))
    driver.choose("remedy")
    driver.shot("online-changed-key")
