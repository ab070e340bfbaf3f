"""Building and takeovers."""

from collections import Counter

from engine.estates import commands as cmd
from engine.estates import content as c
from engine.estates.holdings import net_worth, points
from engine.estates.state import Estate
from engine.estates.turns import pool_size
from tests.support.estates import Game

SALE = c.MarketEvent("sale", "Sale", "acquisition_multiplier", -30, 3)


def test_pools_are_rounded_to_the_nearest():
    assert [pool_size(6, players) for players in range(2, 7)] == [8, 10, 12, 13, 15]
    assert pool_size(0, 4) is None


def test_building_is_even_and_the_top_level_returns_its_subsidiaries():
    game = Game(4, max_houses_per_property=2, subsidiary_pool_factor=1, conglomerate_pool_factor=1)
    game.give(0, "a1", "a2")
    game.play(0, cmd.Build("a1"))
    assert game.refusal(0, cmd.Build("a1")) == "uneven_build"
    game.play(0, cmd.Build("a2"))
    game.play(0, cmd.Build("a1"))
    assert (game.state.subsidiaries, game.state.conglomerates) == (1, 1)
    assert (points(game.state, 0), net_worth(game.state, 0)) == (5, 1640)


def test_a_takeover_pays_the_market_price_and_the_owner_gets_the_list_price():
    game = Game(events=[SALE], expropriation=200)
    game.give(0, "b1", "b2", level=1)
    game.idle(2)
    game.land("b1")
    game.play(2, cmd.TakeOver("b1"))
    assert (game.cash, game.estate("b1")) == ([1500 + 30 + 350, 1500, 1500 - 30 - 420], Estate(2))


def test_a_protected_tile_cannot_be_taken_over_in_the_turn_of_its_auction():
    game = Game(expropriation=100, auction_protection=1)
    game.land("a1")
    game.bid(0, 900, 0)
    assert game.refusal(0, cmd.TakeOver("a1")) == "just_auctioned"


def test_starting_tiles_are_dealt_evenly_and_paid_for():
    game = Game(starting_tiles=5)
    assert Counter(estate.owner for estate in game.state.estates.values()) == {0: 2, 1: 2, 2: 2}
    assert [net_worth(game.state, seat) for seat in range(3)] == [1500] * 3


def test_the_build_limit_is_not_won_back_by_selling_and_starts_again_each_turn():
    game = Game(builds_per_turn=2)
    game.give(0, "a1", "a2")
    game.play(0, cmd.Build("a1"))
    game.land("jail")
    game.play(0, cmd.Build("a2"))
    game.play(0, cmd.Sell("a2"))
    assert game.refusal(0, cmd.Build("a2")) == "build_limit"
    game.idle(3)
    game.play(0, cmd.Build("a2"))
    assert game.estate("a2").level == 1


def test_without_a_build_limit_nothing_is_counted_so_old_digests_hold():
    game = Game()
    game.give(0, "a1", "a2")
    game.play(0, cmd.Build("a1"))
    assert game.state.built == 0


def test_nothing_is_taken_over_during_the_truce():
    game = Game(expropriation=200, truce_rounds=1)
    game.give(1, "a2")
    game.land("a2")
    assert game.refusal(0, cmd.TakeOver("a2")) == "truce"
    game.state.round = 1
    game.play(0, cmd.TakeOver("a2"))
    assert game.estate("a2").owner == 0
