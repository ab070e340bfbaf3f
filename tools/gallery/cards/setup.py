"""Getting into a game at the Card Table and out of it: solo, a lobby, a match and its history."""

import os
import tempfile
from collections.abc import Callable
from functools import partial
from unittest.mock import patch

from msgspec.structs import replace

from engine.cardtable.decks.kit import Kit
from engine.cardtable.flow.endings import EndGame
from engine.cardtable.model.state import Method, State
from engine.rules import Seat
from game.screens.app import App
from game.screens.cardtable.setup.interlude import GameOver
from game.screens.cardtable.setup.sideboarding import Sideboarding
from game.screens.couch import Curtain
from game.screens.lobby import LobbyScreen
from game.screens.summary.screen import Summary
from game.store.mods.library import load_content
from game.table.keeper import Parting
from game.ui import MotionProfile, Screen
from game.ui.guard import GUARD_SECONDS
from net.table import requests
from net.table.lobby import Settings
from net.table.plans import Plan
from tools.gallery.common.front import SEED, board_of, lobby_of, neighbour
from tools.gallery.driver import Driver

GAME = "cards"
MODS = ("card-table", "starter-decks")
NO_MULLIGANS = 4


def await_screen(driver: Driver, kind: type[Screen]) -> None:
    driver.wait(lambda: isinstance(driver.screen, kind))


def answered(driver: Driver, app: App, act: Callable[[], object]) -> None:
    """Do something in the lobby, and wait for the table to change."""
    before = lobby_of(app)
    act()
    driver.wait(lambda: lobby_of(app) != before)
    driver.settle()


def open_match(driver: Driver, app: App, *, company: bool, best_of: int = 3) -> None:
    """A duel with no mulligans, against a bot or someone on the same screen."""
    changes = {"best_of": best_of, "mulligan": NO_MULLIGANS}
    settings = Settings(seats=2, start_at=2, first=0, mods=MODS, changes=changes, pace=60)
    bots = () if company else ("normal",)
    app.tables.open(
        Plan(game=GAME, content=load_content(GAME), settings=settings, bots=bots, seed=SEED)
    )
    if company and app.visit:
        app.visit.send(requests.AddPlayer("Bea"))
    dealt(driver, app)


def dealt(driver: Driver, app: App) -> State:
    """The view, once the opening hands have been shown."""
    board = board_of(driver, app)
    driver.wait(lambda: board.mirror.view.table.deals and not board.busy)
    view: State = board.mirror.view
    return view


def end_game(driver: Driver, app: App, winner: Seat, method: Method = "combat") -> None:
    """Declare a duel's winner, and wait for its result."""
    board = board_of(driver, app)
    driver.wait(lambda: board.mirror.view.table.outcome is None)
    board.send(EndGame((winner,), method, knocked_out=(1 - winner,)))
    await_screen(driver, GameOver)


def deliberately(driver: Driver, key: str) -> None:
    """Choose something that is guarded against a stray press."""
    driver.wait(lambda: driver.has(key))
    driver.advance(GUARD_SECONDS + 0.1)
    driver.choose(key)


def lift_curtain(driver: Driver) -> None:
    await_screen(driver, Curtain)
    deliberately(driver, "lift")


def leg(driver: Driver) -> None:
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, PARLOUR_HOME=folder):
        app = App(driver.shell)
        app.profile.change(name="Mara")
        driver.shell.motion = MotionProfile.INSTANT
        _ways_in(driver)
        _lobby(driver, app)
        _match(driver, app)
        _learning(driver, app)
        app.go_home(Parting.FOR_GOOD)
        driver.reset()


def _ways_in(driver: Driver) -> None:
    driver.shot("cards-home")
    driver.choose("mods")
    driver.pad.press("rb")
    driver.reach("mod:starter-decks")
    driver.shot("cards-mods")
    driver.pad.press("b")
    driver.choose(f"game:{GAME}")
    driver.shot("cards-ways")
    driver.choose("solo")
    driver.shot("cards-solo-setup")
    driver.pad.press("b")


def _lobby(driver: Driver, app: App) -> None:
    driver.choose(f"game:{GAME}")
    driver.choose("lan")
    await_screen(driver, LobbyScreen)
    assert app.visit and app.visit.mirror.entered and app.visit.mirror.entered.invite
    invite = app.visit.mirror.entered.invite
    with neighbour("Bea", invite) as bea, neighbour("Cal", invite) as cal:
        driver.wait(lambda: len(lobby_of(app).players) == 3)
        answered(driver, app, lambda: driver.pad.press("y"))
        for rule, arrow in (("variant", "more"), ("format", "less")):
            answered(driver, app, partial(driver.click, f"rule:{rule}:{arrow}"))
        cal.send(requests.Bring(Kit(replace(load_content(GAME).decks[0], name="Brew"))))
        bea.send(requests.Ready())
        driver.wait(lambda: driver.sees("Brew") and driver.sees("Ready"))
        driver.shot("cards-lobby")
        driver.choose("tab:1")
        driver.shot("cards-lobby-rules")
        driver.choose("rules")
        driver.shot("cards-rules")
        app.go_home()


def _match(driver: Driver, app: App) -> None:
    open_match(driver, app, company=False)
    end_game(driver, app, 0)
    driver.shot("cards-result")
    deliberately(driver, "confirm")
    driver.wait(lambda: driver.has("next"))
    driver.shot("cards-between-games")
    driver.choose("sideboard")
    await_screen(driver, Sideboarding)
    for section in ("main", "main", "sideboard"):
        keys = driver.keys()
        driver.choose(next(key for key in keys if key.startswith(f"{section}:")))
    driver.shot("cards-sideboarding")
    driver.pad.press("b")
    methods: tuple[tuple[Seat, Method], ...] = ((1, "combo"), (0, "poison"))
    for winner, method in methods:
        deliberately(driver, "next")
        end_game(driver, app, winner, method)
        deliberately(driver, "confirm")
    await_screen(driver, Summary)
    driver.shot("cards-summary")
    app.go_home()
    driver.choose("history")
    driver.shot("cards-history")
    driver.pad.press("b")


def _learning(driver: Driver, app: App) -> None:
    app.tables.play_guided(GAME)
    board_of(driver, app)
    deliberately(driver, "keep")
    driver.wait(lambda: app.coach.tip)
    driver.shot("cards-guided")
