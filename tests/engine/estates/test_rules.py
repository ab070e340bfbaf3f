"""The rules of Estates, by examples with known answers."""

from collections import Counter
from typing import get_args

import pytest

from engine.estates import commands as cmd
from engine.estates import content as c
from engine.estates import events as ev
from engine.estates import prices
from engine.estates.apply import CHANGES
from engine.estates.game import ESTATES
from engine.estates.holdings import net_worth, points
from engine.estates.legal import HANDLERS
from engine.estates.state import Estate, Outcome
from engine.estates.turns import pool_size
from engine.rules import SPECTATOR, ContentError, Result
from tests.support.estates import Game

CRASH = c.MarketEvent("crash", "Crash", "rent_multiplier", -50, 3)
SALE = c.MarketEvent("sale", "Sale", "acquisition_multiplier", -30, 3)


def only(kind, events):
    (found,) = (event for event in events if isinstance(event, kind))
    return found


def test_every_command_has_a_handler_and_every_event_a_change():
    assert set(HANDLERS) == set(get_args(cmd.Command)) - {cmd.TimeUp}
    assert set(CHANGES) == set(get_args(ev.Event))


def test_a_move_of_several_laps_pays_one_salary():
    game = Game(velocity_min=30, velocity_max=31)
    game.play(0, cmd.Move(30))
    assert (game.players[0].position, game.cash[0]) == (4, 1700)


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


def test_a_stale_offer_is_refused_and_stays_listed():
    game = Game()
    game.give(0, "a1")
    game.play(0, cmd.Offer(1, give_tiles=("a1",), ask_cash=1500))
    game.play(0, cmd.Mortgage("a1"))
    assert game.refusal(1, cmd.Accept(0)) == "mortgage_changed"
    game.play(0, cmd.Redeem("a1"))
    game.play(1, cmd.Accept(0))
    assert (game.cash[1], game.estate("a1").owner, game.state.offers) == (0, 1, ())


def test_an_offer_is_checked_again_when_its_cash_has_been_traded_away():
    game = Game()
    for rival in (1, 2):
        game.play(0, cmd.Offer(rival, give_cash=1500))
    game.play(1, cmd.Accept(0))
    assert game.refusal(2, cmd.Accept(1)) == "cash_not_there"
    assert (game.cash[0], game.state.players[0].out) == (0, False)


def test_someone_elses_offer_is_refused_like_one_that_does_not_exist():
    game = Game()
    game.play(0, cmd.Offer(1, give_cash=5))
    for answer in (cmd.Accept, cmd.Decline, cmd.Withdraw):
        assert game.refusal(2, answer(0)) == game.refusal(2, answer(7))


@pytest.mark.parametrize(
    ("votes", "cash", "phase"),
    [((True, True), [1400, 1550, 1550], "before_move"), ((True, False), [1500] * 3, "after_move")],
)
def test_a_bribe_needs_more_than_half_and_the_briber_keeps_the_remainder(votes, cash, phase):
    game = Game()
    game.imprison()
    game.play(0, cmd.Bribe(101))
    for seat, accept in enumerate(votes, 1):
        game.play(seat, cmd.Vote(accept))
    assert (game.cash, game.state.phase) == (cash, phase)


def test_being_jailed_on_a_legal_route_drops_it_and_counts_a_cycle():
    game = Game()
    game.imprison()
    game.play(0, cmd.Route((5, 1, 2, 3, 4)))
    player = game.players[0]
    assert (player.jailed, player.route, player.hand, player.cycles) == (
        True,
        (),
        (1, 2, 3, 4, 5),
        1,
    )


def test_a_debtor_sells_the_dearest_buildings_first():
    game = Game(starting_balance=100)
    game.give(0, "a1", "a2", "b1", "b2", level=1)
    sold = [event.tile for event in game.land("tax") if isinstance(event, ev.LevelChanged)]
    assert (sold, game.cash[0]) == ([7, 6], 0)


def test_a_creditor_never_gets_more_than_the_debt():
    game = Game(bankruptcy_threshold=1495)
    game.give(1, "a1")
    game.land("a1")
    assert (game.cash, game.players[0].out, game.state.current) == ([0, 1510, 1500], True, 1)


def test_a_round_that_rises_because_a_player_went_out_pays_one_bonus():
    game = Game(win_victory_points=20)
    game.players[1].cycles = game.players[2].cycles = 3
    assert only(ev.RoundEnded, game.play(0, cmd.Resign())) == ev.RoundEnded(3, 1, 2)


def test_the_bonus_can_go_to_the_most_buildings_and_pass_a_prisoner_by():
    game = Game(win_victory_points=20, bonus_for_buildings=1, bonus_ignores_jailed=1)
    game.give(2, "a1", "a2", level=1)
    game.players[1].cycles = game.players[2].cycles = 1
    assert only(ev.RoundEnded, game.land("arrest")) == ev.RoundEnded(1, 2, 2)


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


@pytest.mark.parametrize(("own", "grant"), [(0, 200), (3, 50), (4, 0), (9, 0)])
def test_the_grant_comes_with_the_salary_for_each_point_behind_a_surviving_leader(own, grant):
    game = Game(catch_up_grant=50)
    for player, bonus in zip(game.players, (own, 4, 12), strict=True):
        player.bonus = bonus
    game.play(2, cmd.Resign())
    game.players[0].position = 12
    game.play(0, cmd.Move(1))
    assert game.cash[0] == 1500 + 200 + grant


def test_nothing_is_taken_over_during_the_truce():
    game = Game(expropriation=200, truce_rounds=1)
    game.give(1, "a2")
    game.land("a2")
    assert game.refusal(0, cmd.TakeOver("a2")) == "truce"
    game.state.round = 1
    game.play(0, cmd.TakeOver("a2"))
    assert game.estate("a2").owner == 0


def test_the_round_limit_ends_the_game_on_points():
    game = Game(round_limit=1)
    game.give(2, "u1")
    game.players[1].cycles = game.players[2].cycles = 1
    game.play(0, cmd.Resign())
    assert game.state.outcome == Outcome(2, "rounds")


def test_when_the_game_clock_ends_net_worth_decides_even_during_an_auction():
    game = Game(4)
    game.give(2, "b1")
    game.play(3, cmd.Resign())
    game.land("a1")
    assert game.refusal(0, cmd.TimeUp()) == "table_only"
    game.play(None, cmd.TimeUp())
    assert ESTATES.result(game.state) == Result((2,), (2, 2, 1, 4), "time")
    assert game.refusal(None, cmd.TimeUp()) == "game_over"


def test_the_game_clock_can_end_on_points_so_that_a_hoard_wins_nothing():
    game = Game(time_up_on_points=1)
    game.give(2, "u1")
    game.players[1].cash = 9000
    game.play(None, cmd.TimeUp())
    assert ESTATES.result(game.state) == Result((2,), (3, 2, 1), "time")


def test_a_time_out_plays_the_card_that_costs_least():
    game = Game()
    game.give(1, "a1", "a2")
    game.players[0].hand = (1, 2, 4)
    assert ESTATES.fallback(game.state, 0) == cmd.Move(4)


def test_offers_win_no_time():
    game = Game()
    before = ESTATES.decision(game.state)
    game.play(0, cmd.Offer(1, give_cash=5))
    game.play(1, cmd.Accept(0))
    assert ESTATES.decision(game.state) == before


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"go_salery": 1}, "Did you mean go_salary"),
        ({"go_salary": -1}, "from 0 to 100000"),
        ({"velocity_min": 5}, "below velocity_max"),
    ],
)
def test_a_bad_rule_setting_is_refused_by_name(rules, message):
    with pytest.raises(ContentError, match=message):
        Game(**rules)


def test_a_view_that_no_game_could_reach_is_refused():
    view = Game().match.view(SPECTATOR)
    view.players[1].position = 13
    with pytest.raises(ContentError, match="pawns"):
        ESTATES.check_view(view)
