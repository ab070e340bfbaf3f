"""A hint on request, on the screen and in the terminal."""

from concurrent.futures import Future
from typing import get_args

import pytest

from engine.estates import commands as cmd
from game.cli.play import typed
from game.screens.estates.advice import AdviceDialog
from game.table.worker import WORKER
from game.words.estates import advice as words
from net.limits import THINKING_SECONDS
from tests.support.estates import Game
from tests.support.table import Table
from tools.gallery.estates.advice import at_once
from tools.gallery.estates.board import StagedTable


@pytest.fixture
def table(driver, monkeypatch):
    monkeypatch.setattr(WORKER, "think", at_once)
    return StagedTable(driver)


def test_a_hint_is_asked_for_and_followed_by_pad(driver, table):
    driver.pad.press("righttrigger")
    driver.wait(lambda: driver.has("advice:follow"))
    assert (driver.faults(), table.commands) == ([], [])
    said = " ".join(driver.texts())
    driver.pad.press("a")
    (move,) = table.commands
    assert f"Play {move.value}, to " in said
    assert driver.shell.top is table.screen


def test_a_hint_follows_the_game(driver, table):
    driver.key("c")
    driver.wait(lambda: driver.has("advice:follow"))
    table.play(1, cmd.Offer(0, give_cash=50))
    driver.wait(lambda: driver.sees("Accept the offer"))
    driver.click("advice:follow")
    assert table.commands == [cmd.Accept(0)]


def test_a_hint_comes_even_if_the_worker_does_not_answer(driver, table, monkeypatch):
    monkeypatch.setattr(WORKER, "think", lambda _: Future())
    driver.click("hint:right_trigger")
    driver.advance(THINKING_SECONDS / 2)
    assert driver.sees("Thinking…")
    assert driver.faults() == []
    driver.wait(lambda: driver.has("advice:follow"))


@pytest.mark.parametrize("who", [{"couch": 2}, {"watching": True}, {"first": 1}])
def test_there_is_none_among_people_or_with_nothing_to_decide(driver, who):
    StagedTable(driver, **who)
    driver.key("c")
    assert not isinstance(driver.shell.top, AdviceDialog)


def test_the_terminal_gives_a_line_to_type_and_a_reason():
    table = Table(bots=("normal",), pace=0)
    table.start()
    table.network.run_until(lambda: 0 in table.ledger.rules.waiting(table.state), 60)
    table.network.run(1)
    line, reason = typed.interpret("hint", table.host.mirror)
    assert reason.endswith(".")
    assert table.host.ask(typed.interpret(line.removeprefix("Try: "), table.host.mirror)) is None


def test_the_terminal_gives_none_against_a_person():
    table = Table()
    table.join("Gil")
    table.start()
    assert typed.interpret("hint", table.host.mirror) == ["Hints are for games against bots alone."]


def test_every_command_that_a_bot_plays_has_words():
    special = {cmd.Move, cmd.Bid, cmd.Vote, cmd.Offer, cmd.Resign, cmd.TimeUp}
    assert {*words.PLAIN, *words.ON_A_TILE, *special} == set(get_args(cmd.Command))


@pytest.mark.parametrize(
    ("owner", "amount", "expected"),
    [
        (0, 90, ("Bid $90", "It completes your group.")),
        (
            1,
            0,
            ("Bid $80", "You landed here, so it is yours at the price unless a rival bids more."),
        ),
        (1, 90, ("Bid $90", "A rival needs only this to complete a group.")),
    ],
)
def test_the_reason_is_a_fact_on_the_board(owner, amount, expected):
    game = Game()
    game.give(owner, "a1")
    game.land("a2")
    assert words.advice(game.state, 0, cmd.Bid(amount), "ABC") == expected
