"""A bot that searches somewhere else: on time, late, failing, and overtaken by events."""

from concurrent.futures import Future
from random import Random

import pytest

from engine.estates import commands as cmd
from engine.estates.game import ESTATES
from net.limits import THINKING_SECONDS
from net.table.bots import Bots
from tests.support.estates import Game
from tests.support.table import Table


class Thinker:
    """Keeps each question, for the test to answer or not."""

    def __init__(self):
        self.asked = []

    def __call__(self, question):
        self.asked.append((question, Future()))
        return self.asked[-1][1]


class Seated:
    """A hard bot in seat 0, which is on turn."""

    def __init__(self):
        self.game, self.thinker = Game(), Thinker()
        self.bots = Bots(ESTATES, {0: "hard"}, 0, Random(0), self.thinker)
        self.bots.follow(self.game.state, 1, 0)
        assert self.poll(0) is None
        self.question, self.future = self.thinker.asked[0]

    def poll(self, now):
        assert self.bots.next_timer() <= now
        assert self.bots.take_due(1, now) == 0
        return self.bots.choose(self.game.state, 0, now)

    def play(self, seat, command, now):
        self.game.play(seat, command)
        self.bots.follow(self.game.state, self.game.match.seq, now)


def test_the_answer_is_waited_for_and_the_question_holds_no_secret():
    table = Seated()
    assert table.question.view.secrets is None
    assert table.poll(1) is None
    table.future.set_result(cmd.Move(4))
    assert table.poll(1.5) == cmd.Move(4)
    assert len(table.thinker.asked) == 1


def test_the_understudy_steps_in_for_a_late_answer():
    table = Seated()
    assert table.poll(THINKING_SECONDS) == table.question._replace(level="normal").answer()
    assert table.future.cancelled()


def test_the_understudy_steps_in_at_once_for_a_dead_worker():
    table = Seated()
    table.future.set_exception(EOFError())
    assert table.poll(0.1) == table.question._replace(level="normal").answer()


def test_an_answer_for_a_view_that_has_changed_is_dropped_and_wins_no_time():
    table = Seated()
    table.future.set_result(cmd.Move(4))
    table.play(1, cmd.Offer(0, give_cash=5), 0.5)
    assert table.poll(1) is None
    assert table.thinker.asked[1][0].view.offers
    assert table.poll(THINKING_SECONDS) == cmd.Accept(0)


def test_an_offer_between_others_does_not_restart_the_search():
    table = Seated()
    table.future.set_result(cmd.Move(4))
    table.play(1, cmd.Offer(2, give_cash=5), 0.5)
    assert table.poll(1) == cmd.Move(4)


def test_a_seat_that_is_given_back_makes_no_move():
    table = Seated()
    table.bots.reseat({}, table.game.state, 1, 0.5)
    assert table.future.cancelled()
    assert table.bots.take_due(1, 10) is None


@pytest.mark.parametrize("is_elsewhere", [False, True], ids=["on the spot", "never answering"])
def test_searching_bots_keep_a_table_moving(is_elsewhere):
    thinker = Thinker() if is_elsewhere else None
    table = Table(host={"bot": "hard", "pace": 0, "thinker": thinker}, bots=("hard",), pace=0)
    table.start()
    table.network.run_until(lambda: table.state.turn >= 2, 120)
    assert {entry.seat for entry in table.ledger.match.entries} >= {0, 1}
    assert thinker is None or {question.seat for question, _ in thinker.asked} == {0, 1}
