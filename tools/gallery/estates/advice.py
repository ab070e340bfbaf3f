"""A hint on request: for a move by pad, for a bid by key, and for an offer by mouse."""

from concurrent.futures import Future
from unittest.mock import patch

from engine.estates import commands as cmd
from engine.estates.state import State
from game.table.worker import WORKER
from net.table.thinking import Question
from tools.gallery.driver import Driver
from tools.gallery.estates.board import StagedTable, own_move_after


def at_once(question: Question) -> Future[object | None]:
    """The driver's time is virtual, so a real worker would always be late."""
    future: Future[object | None] = Future()
    future.set_result(question.answer())
    return future


def own_bid(state: State) -> bool:
    return state.auction is not None and 0 not in state.auction.bids


def leg(driver: Driver) -> None:
    with patch.object(WORKER, "think", at_once):
        table = StagedTable(driver)
        table.play_until(own_move_after(4))
        driver.shot("estates-advice-bar")
        driver.pad.press("righttrigger")
        driver.shot("estates-advice-move")
        driver.choose("advice:follow")

        table.play_until(own_bid)
        driver.key("c")
        driver.shot("estates-advice-bid")
        driver.click("advice:close")

        table.play_until(own_move_after(0))
        table.play(1, cmd.Offer(0, ask_cash=1))
        table.catch_up()
        driver.click("hint:right_trigger")
        driver.shot("estates-advice-offer")
