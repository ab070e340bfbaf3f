"""A hint on request: for a move by pad, for a bid by key, and for an offer by mouse."""

from collections.abc import Callable
from concurrent.futures import Future
from random import Random
from unittest.mock import patch

from engine.estates import commands as cmd
from engine.estates.game import ESTATES
from engine.estates.state import State
from game.worker import WORKER
from net.table.thinking import Question
from tools.gallery.driver import Driver
from tools.gallery.estates_board import StagedTable, own_move_after


def at_once(question: Question) -> Future[object | None]:
    """The driver's time is virtual, so a real worker would always be late."""
    future: Future[object | None] = Future()
    future.set_result(question.answer())
    return future


def advised(kind: type) -> Callable[[State], bool]:
    def reached(state: State) -> bool:
        if state.phase == "before_move" or state.offers or 0 not in ESTATES.waiting(state):
            return False
        view = ESTATES.view(state, frozenset({0}))
        return isinstance(ESTATES.bots[ESTATES.adviser](view, 0, Random(0)), kind)

    return reached


def leg(driver: Driver) -> None:
    with patch.object(WORKER, "think", at_once):
        table = StagedTable(driver)
        table.play_until(own_move_after(8))
        driver.pad.press("righttrigger")
        driver.shot("estates-advice-move")
        driver.choose("advice:follow")

        table.play_until(advised(cmd.Bid))
        driver.key("c")
        driver.shot("estates-advice-bid")
        driver.click("advice:close")

        table.play_until(advised(cmd.Offer))
        driver.click("hint:right_trigger")
        driver.shot("estates-advice-offer")
