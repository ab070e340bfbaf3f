"""Sealed bids for a free tile."""

import pytest

from engine.estates import commands as cmd
from tests.support.estates import Game


@pytest.mark.parametrize(
    ("bids", "owner", "cash"),
    [
        ((0, 0, 0), 0, [1446, 1500, 1500]),
        ((70, 70, 70), 0, [1437, 1500, 1500]),
        ((60, 90, 90), 1, [1500, 1410, 1500]),
    ],
)
def test_the_highest_bid_wins_ties_go_to_the_lander_who_gets_a_tenth_back(bids, owner, cash):
    game = Game()
    game.land("a1")
    game.bid(*bids)
    assert (game.estate("a1").owner, game.cash) == (owner, cash)


def test_a_tile_that_nobody_can_pay_for_stays_free():
    game = Game(starting_balance=59)
    game.land("a1")
    assert game.refusal(1, cmd.Bid(59)) == "bid_too_low"
    assert game.refusal(1, cmd.Bid(60)) == "insufficient_funds"
    game.bid(0, 0, 0)
    assert (game.estate("a1"), game.state.phase) == (None, "after_move")


def test_an_auction_outlives_its_lander_whose_bid_is_void():
    game = Game()
    game.land("a1")
    game.bid(500, 70)
    game.play(0, cmd.Resign())
    game.play(2, cmd.Bid(0))
    assert (game.estate("a1").owner, game.cash[1], game.state.current) == (1, 1430, 1)
