"""The one-track strategies keep their habits, and the simulator counts what happened."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from engine.chance import seed_from_number
from engine.estates import commands as cmd
from engine.estates import events as ev
from engine.estates.allowed import allowed
from engine.estates.game import ESTATES
from engine.estates.study import ESTATES_STUDY as STUDY
from engine.match import Match
from engine.sim import HALF_TIME, Trial
from game.store.mods.library import load_content
from tests.support.estates import Game

STANDARD = load_content("estates", ["standard"])


@cache
def choices(name, dice=0):
    """Seat 0's views and commands in a game against `normal` bots. A refusal would raise."""
    content = ESTATES.configure(STANDARD, {"movement_dice": dice})
    match, rng, made = Match(ESTATES, content, 3, seed_from_number(1)), Random(1), []
    bots = [STUDY.strategies[name].bot, ESTATES.bots["normal"], ESTATES.bots["normal"]]
    match.start()
    while (waiting := ESTATES.waiting(match.state)) and match.seq < 500:
        for seat in [*(offer.to for offer in match.state.offers), *waiting]:
            if command := bots[seat](view := match.view(frozenset({seat})), seat, rng):
                break
        match.play(seat, command)
        if seat == 0:
            made.append((view, command))
    return made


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
    for view, command in choices("buy_everything"):
        if view.auction and view.players[0].cash >= view.auction.price:
            assert command.amount == min(2 * view.auction.price, view.players[0].cash)


def test_stay_in_jail_gets_in_and_does_not_leave():
    inside = [
        command
        for view, command in choices("stay_in_jail")
        if view.players[0].jailed and view.players[0].cash and view.phase == "before_move"
        if view.current == 0
    ]
    assert len(inside) > 10 and set(inside) == {cmd.Bribe(1)}


def test_a_tiles_return_is_its_rent_over_what_was_put_in_less_refunds():
    events = [
        ev.Moved(0, 1, 1),
        ev.Paid(0, None, 100, "auction", 1),
        ev.Paid(None, 0, 10, "rebate", 1),
        ev.Paid(0, None, 110, "build", 1),
        ev.LevelChanged(0, 1, 1, 0),
        ev.LevelChanged(0, 1, 2, 1),
        ev.LevelChanged(0, 1, 1, 2),
        ev.Paid(None, 0, 30, "mortgage", 1),
        ev.Moved(1, 1, 1),
        ev.Paid(1, 0, 50, "rent", 1),
        ev.Traded(0, 1),
    ]
    found = STUDY.findings(Game().match.content, STUDY.observe(events), games=2)
    start, street, unsold, *_ = (row.values for row in found.tables[0].rows)
    assert (start, street, unsold) == ((0, None, None, None), (1, 100, 25, 0.25), (0, 0, 0, None))
    figures = {measure.key: value for measure, value in found.figures}
    assert (figures["building_rate"], figures["buildings_per_game"]) == (0.5, 1)
    assert figures["trades_per_game"] == 0.5


def test_the_half_time_leader_is_whoever_alone_had_most_points_after_half_the_turns(monkeypatch):
    content = ESTATES.configure(STANDARD, {"win_victory_points": 8})
    games, play = [], Match.play

    def watch(match, seat, command):
        if match.seq == 1:
            games.append((match, {}))
        games[-1][1].setdefault(match.state.turn, STUDY.standings(match.state))
        return play(match, seat, command)

    monkeypatch.setattr(Match, "play", watch)
    tally = Trial(ESTATES, STUDY, content, 3, ["normal"], 0).play(range(12))
    won = Counter()
    for match, standings in games:
        half = standings[match.state.turn // 2]
        first, second, *_ = sorted(half, key=half.get, reverse=True)
        if half[first][0] > half[second][0]:
            won[first == match.state.outcome.winner] += 1
    assert (tally.led[HALF_TIME], tally.led_and_won[HALF_TIME]) == (won.total(), won[True])
    assert won[True] > 0
