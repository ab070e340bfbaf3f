"""The one-track strategies keep their habits."""

from functools import cache
from itertools import islice
from random import Random

import pytest

from engine.chance import seed_from_number
from engine.estates import commands as cmd
from engine.estates.allowed import allowed
from engine.estates.game import ESTATES
from engine.estates.study import ESTATES_STUDY as STUDY
from engine.match import Match
from tests.support.estates import Game
from tests.support.estates_bots import content, moves


@cache
def choices(name, dice=0):
    """Seat 0's views and commands in a game against `normal` bots. A refusal would raise."""
    board = ESTATES.configure(content("standard"), {"movement_dice": dice})
    match = Match(ESTATES, board, 3, seed_from_number(1))
    bots = [STUDY.strategies[name].bot, ESTATES.bots["normal"], ESTATES.bots["normal"]]
    match.start()
    played = islice(moves(match, bots, Random(1)), 500)
    return [(view, command) for seat, view, command in played if seat == 0]


def test_no_table_offers_a_strategy():
    assert len(STUDY.strategies) == 5
    assert not set(STUDY.strategies) & set(ESTATES.bots)


@pytest.mark.parametrize("dice", [0, 2])
def test_the_miser_bids_nothing_and_never_spends_or_trades(dice):
    played = {command for _, command in choices("miser", dice)}
    free = (cmd.Move, cmd.Roll, cmd.Route, cmd.UseJailCard, cmd.Vote, cmd.Decline, cmd.EndTurn)
    assert {command for command in played if not isinstance(command, free)} == {cmd.Bid(0)}


def test_the_miser_steps_past_a_tile_that_it_would_have_to_buy():
    view = Game().match.view(frozenset({0}))
    assert STUDY.strategies["miser"].bot(view, 0, Random(0)) == cmd.Move(3)


@pytest.mark.parametrize("dice", [0, 2])
@pytest.mark.parametrize(
    ("name", "habit"),
    [
        ("buy_everything", cmd.TakeOver),
        ("mortgage_everything", cmd.Mortgage),
        ("always_boost", cmd.Boost),
    ],
)
def test_a_habit_is_kept_at_every_chance(name, habit, dice):
    chances = [c for view, c in choices(name, dice) if habit in map(type, allowed(view, 0))]
    assert set(map(type, chances)) == {habit}


def test_buy_everything_bids_whenever_it_has_the_price():
    bids = [
        (command.amount, min(2 * view.auction.price, view.players[0].cash))
        for view, command in choices("buy_everything")
        if view.auction and view.players[0].cash >= view.auction.price
    ]
    assert bids and all(bid == most for bid, most in bids)


def test_stay_in_jail_gets_in_and_does_not_leave():
    inside = [
        command
        for view, command in choices("stay_in_jail")
        if view.players[0].jailed and view.players[0].cash and view.phase == "before_move"
        if view.current == 0
    ]
    assert len(inside) > 10 and set(inside) == {cmd.Bribe(1)}
