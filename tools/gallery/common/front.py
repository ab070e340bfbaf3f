"""The screens that every game shares: home, joining, the lobby, pause and the summary."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from random import Random

from game.screens.app import App
from game.screens.lobby import LobbyScreen
from game.screens.summary.screen import Summary
from game.screens.table.screen import TableScreen
from game.store.mods.library import load_content
from game.table.session import Session
from game.ui import MotionProfile
from net.invite import Target
from net.table import requests
from net.table.lobby import Lobby, Settings
from net.table.plans import Plan, Visitor
from net.transport.identity import Identity
from tools.gallery.driver import Driver

GAME = "estates"
SEED = b"gallery".ljust(32)
GAME_SECONDS = 240


def plan(settings: Settings, bots: int = 0, password: str = "") -> Plan:
    content = load_content(GAME, settings.mods)
    levels = ("normal",) * bots
    return Plan(
        game=GAME, content=content, settings=settings, bots=levels, password=password, seed=SEED
    )


@contextmanager
def neighbour(name: str, table: Plan | Target, *, watch: bool = False) -> Iterator[Session]:
    """Someone else on the network, who hosts a plan or joins a table."""
    who = Identity.generate(), Visitor(name=name, watch=watch)
    session = (
        Session.host(*who, table, lan=True, port=0)
        if isinstance(table, Plan)
        else Session.join(*who, table)
    )
    with closing(session):
        yield session


def lobby_of(app: App) -> Lobby:
    assert app.visit and app.visit.mirror.lobby
    return app.visit.mirror.lobby


def board_of(driver: Driver, app: App) -> TableScreen:
    """Wait for the game to begin."""
    board = driver.wait(lambda: app.visit and app.visit.board)
    assert board
    return board


def play_out(driver: Driver, app: App) -> None:
    """Have a bot choose for the player until the summary shows."""
    board, chance = board_of(driver, app), Random(1)
    mirror, answered = board.mirror, -1

    def over() -> bool:
        nonlocal answered
        if not (board.busy or board.feed.behind or mirror.finished) and answered != mirror.seq:
            answered = mirror.seq
            for seat in board.seats:
                if command := mirror.rules.bots["normal"](mirror.view, seat, chance):
                    board.send(command, seat)
        return isinstance(driver.screen, Summary)

    driver.wait(over, GAME_SECONDS)


def leg(driver: Driver) -> None:
    app = App(driver.shell)
    app.profile.change(name="Mara")
    driver.shot("home-empty")
    _home(driver, app)
    _lobby(driver, app)
    _game(driver, app)


def _home(driver: Driver, app: App) -> None:
    tables = {
        "Bea": plan(Settings(title="Living room", seats=6, mods=("base", "highroller")), 2),
        "Cal": plan(Settings(title="Kitchen", seats=4, mods=("base",)), 1, "biscuit"),
        "Dev": plan(Settings(title="Upstairs", seats=4, mods=("base",), start_at=4), 3),
    }
    with ExitStack() as stack:
        for name, table in tables.items():
            stack.enter_context(neighbour(name, table))
        driver.wait(lambda: all(driver.sees(each.settings.title) for each in tables.values()))
        room = next(each for each in app.discovery.tables() if each.advert.name == "Living room")
        driver.reach(f"table:{room.advert.id.hex()}")
        driver.shot("home")
        driver.pad.press("a")
        driver.wait(lambda: isinstance(driver.screen, LobbyScreen))
        driver.shot("lobby-guest")
        app.go_home()
    driver.choose("code")
    driver.shot("join")
    driver.pad.press("b")
    driver.choose(f"game:{GAME}")
    driver.shot("new-table")


def _lobby(driver: Driver, app: App) -> None:
    driver.choose("lan")
    driver.wait(lambda: isinstance(driver.screen, LobbyScreen))
    assert app.visit and app.visit.mirror.entered and app.visit.mirror.entered.invite
    invite = app.visit.mirror.entered.invite
    with neighbour("Bea", invite) as bea, neighbour("Cal", invite) as cal:
        driver.wait(lambda: len(lobby_of(app).players) == 3)
        driver.pad.press("y")
        bea.send(requests.Ready())
        bea.send(requests.Chat("Same rules as last week?"))
        cal.send(requests.Chat("One minute, the kettle is on"))
        driver.wait(lambda: driver.sees("kettle") and driver.sees("week") and driver.has("level:3"))
        driver.shot("lobby")
        for tab, name in enumerate(("rules", "clocks", "mods"), start=1):
            driver.choose(f"tab:{tab}")
            driver.pad.press("down")
            driver.shot(f"lobby-{name}")
        driver.choose("edit:0")
        driver.shot("lobby-player")
        app.go_home()
    app.tables.play_bots(GAME)
    driver.wait(lambda: isinstance(driver.screen, LobbyScreen))
    driver.shot("lobby-bots")


def _game(driver: Driver, app: App) -> None:
    driver.shell.motion = MotionProfile.INSTANT
    app.tables.open(plan(Settings(mods=("base",), start_at=4, pace=0), bots=3))
    board_of(driver, app)
    driver.pad.press("start")
    driver.shot("pause")
    driver.pad.press("b")
    play_out(driver, app)
    driver.clear_toasts()
    driver.shell.redraw()
    driver.shot("summary")
