"""The first launch, the guided game as a newcomer with a pad plays it, and the rules page."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

from game.screens.app import App
from game.screens.estates.teaching import guided
from game.screens.learning.course import Tip
from game.screens.learning.graduation import Graduation
from game.screens.learning.welcome import greet
from game.screens.table.screen import TableScreen
from game.store.profile import Profile
from game.ui import Action
from tools.gallery.driver import Driver

READING_SECONDS = 1.1
MAX_STEPS = 120
BUTTONS = {Action.BACK: "b", Action.SECONDARY: "x", Action.TERTIARY: "y"}


def first_launch(driver: Driver, folder: Path) -> App:
    app = App(driver.shell, Profile(folder))
    greet(app)
    driver.step()
    return app


def await_question(driver: Driver, app: App) -> None:
    """Play on until the player is asked something, or the guided game is over."""

    def asked() -> bool:
        board = app.visit.board if app.visit else None
        if board is None or board.busy or board.feed.behind:
            return False
        if board.mirror.rules.result(board.mirror.view):
            return isinstance(driver.screen, Graduation)
        return bool({*board.seats} & {*board.mirror.rules.waiting(board.mirror.view)})

    driver.wait(asked)
    driver.advance(READING_SECONDS)


def follow_tips(driver: Driver, app: App, on_tip: Callable[[Tip], object]) -> int:
    """Press the button that each tip names, or else A, to the end. Returns how many presses."""
    for choices in range(MAX_STEPS):
        await_question(driver, app)
        if isinstance(driver.screen, Graduation):
            return choices
        if tip := app.coach.tip:
            on_tip(tip)
        assert app.visit and app.visit.board
        _obey(driver, app.visit.board, tip)
    raise AssertionError("the guided game does not end")


def _obey(driver: Driver, board: TableScreen, tip: Tip | None) -> None:
    before = board.mirror.seq
    driver.pad.press(BUTTONS.get(tip.press[0], "a") if tip and tip.press else "a")
    only_opens = tip is not None and tip.key in ("offer", "build", "built", "takeover")
    driver.wait(lambda: only_opens or board.mirror.seq > before)


@patch.object(guided, "PACE", 0)
def leg(driver: Driver) -> None:
    def shot(name: str) -> None:
        driver.shot(name)
        assert driver.faults() == [], driver.faults()

    def first_of_its_kind(tip: Tip) -> None:
        if tip.key not in shown:
            shown.add(tip.key)
            shot(f"guided-{tip.key}")

    shown: set[str] = set()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        app = first_launch(driver, Path(folder))
        driver.reach("welcome:name")
        driver.reach("welcome:go")
        shot("welcome")
        driver.pad.press("a")
        shot("welcome-offer")
        driver.pad.press("a")
        follow_tips(driver, app, first_of_its_kind)
        shot("guided-over")
        driver.choose("home")
        shot("home-by-pad")
        driver.choose("learn")
        driver.choose("game:estates")
        shot("how-to-play")
        driver.choose("rules")
        for page in range(len(driver.keys()) - 1):
            shot(f"rules-{page + 1}")
            driver.pad.press("rb")
        driver.pad.press("b")
        driver.choose("quick")
        await_question(driver, app)
        driver.pad.press("start")
        driver.choose("rules")
        driver.pad.press("lb")
        shot("rules-clocks")
        driver.reset()
