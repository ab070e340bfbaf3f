"""Moves, and what each kind of tile does."""

from collections import Counter

import pytest

from engine.estates import commands as cmd
from engine.estates import content as c
from engine.estates import events as ev
from engine.estates import prices
from engine.estates.game import ESTATES
from tests.support.estates import Game, only

CRASH = c.MarketEvent("crash", "Crash", "rent_multiplier", -50, 3)


def test_a_move_of_several_laps_pays_one_salary():
    game = Game(velocity_min=30, velocity_max=31)
    game.play(0, cmd.Move(30))
    assert (game.players[0].position, game.cash[0]) == (4, 1700)


def test_rent_is_boosted_then_moved_by_the_market_then_spotlit_rounding_each_time():
    game = Game(events=[CRASH], spotlight_rent_pct=100)
    game.give(0, "a1", boosts=1)
    game.idle(2)
    ESTATES.apply(game.state, ev.SpotlightMoved(1))
    assert only(ev.Paid, game.land("a1")) == ev.Paid(2, 0, 14, "rent", 1)
    assert game.estate("a1").boosts == 0


def test_a_whole_group_doubles_bare_rent_and_utilities_go_by_count():
    game = Game()
    game.give(1, "a1", "a2", "u1")
    game.give(1, "u2", mortgaged=True)
    assert [prices.rent(game.state, tile) for tile in (1, 5, 10)] == [20, 100, 0]


def test_the_spotlight_stays_through_a_takeover_and_ends_when_due():
    game = Game(spotlight_rent_pct=100, spotlight_duration_turns=3, expropriation=200)
    lit = game.state.content.tiles[only(ev.SpotlightMoved, game.land("expo")).tile].id
    game.give(0, lit)
    game.idle()
    game.land(lit)
    game.play(1, cmd.TakeOver(lit))
    game.idle()
    assert ESTATES.describe(game.state)["spotlight"] == lit
    game.idle()
    assert game.state.spotlight is None


def test_a_spotlight_with_no_duration_lasts_until_it_is_replaced():
    game = Game()
    game.land("expo")
    game.idle(50)
    assert game.state.spotlight.until is None
    lit = {only(ev.SpotlightMoved, Game(seed=seed).land("expo")).tile for seed in range(60)}
    assert lit == set(game.state.content.properties)


def test_a_deck_cycles_in_one_shuffled_order():
    game = Game(effects=[c.Windfall(n) for n in range(1, 9)])
    drawn = []
    for _ in range(16):
        drawn.append(only(ev.CardDrawn, game.land("chance")).card)
        game.idle()
    assert drawn[:8] == drawn[8:] != sorted(drawn[:8]) == list(range(8))


def test_five_cards_chain_and_the_tile_that_the_fifth_reaches_is_ignored():
    game = Game(effects=[c.MoveTo("chance")])
    events = game.land("chance")
    assert sum(isinstance(event, ev.CardDrawn) for event in events) == 5
    assert game.cash[0] == 1500


@pytest.mark.parametrize(
    ("effect", "cash"),
    [(c.MoveBy(-3), 1500), (c.MoveTo("start"), 1700), (c.MoveTo("start", False), 1500)],
)
def test_only_moving_forwards_to_start_pays(effect, cash):
    game = Game(effects=[effect])
    game.land("chance")
    assert (game.players[0].position, game.cash[0]) == (0, cash)


def test_lower_audit_rates_are_likelier():
    rates = Counter(only(ev.Audited, Game(seed=n).land("audit")).percent for n in range(1000))
    assert [round(rates[rate] / 100) for rate in (5, 6, 7, 8)] == [4, 3, 2, 1]


@pytest.mark.parametrize(("own", "grant"), [(0, 200), (3, 50), (4, 0), (9, 0)])
def test_the_grant_comes_with_the_salary_for_each_point_behind_a_surviving_leader(own, grant):
    game = Game(catch_up_grant=50)
    for player, bonus in zip(game.players, (own, 4, 12), strict=True):
        player.bonus = bonus
    game.play(2, cmd.Resign())
    game.players[0].position = 12
    game.play(0, cmd.Move(1))
    assert game.cash[0] == 1500 + 200 + grant
