"""The `easy` and `hard` bots."""

from collections import Counter
from copy import deepcopy
from random import Random

import pytest
from msgspec.structs import replace

from engine.estates import commands as cmd
from engine.estates import events as ev
from engine.estates.bots import BOTS, hard, odds
from engine.estates.bots.sandbox import Sandbox
from engine.estates.game import ESTATES
from engine.match import Match
from tests.support.estates import Game
from tests.support.estates_bots import choice, content, play


@pytest.mark.parametrize(("mod", "players"), [("base", 3), ("standard", 2), ("dice", 2)])
def test_no_command_of_theirs_is_refused_and_no_turn_is_endless(mod, players):
    state = play(content(mod), ["hard", "easy", "easy"][:players], seed=1, turns=50).state
    assert state.outcome or state.turn == 50


def test_twin_games_that_differ_only_in_secrets_get_the_same_choice():
    match, rng, compared = Match(ESTATES, content(), 4, b"twin"), Random(1), Counter()
    match.start()
    while match.state.turn < 24:
        state = match.state
        seat = state.offers[0].to if state.offers else ESTATES.waiting(state)[-1]
        if seat == 0:
            twin = deepcopy(state)
            for order in twin.secrets.decks.values():
                order.reverse()
            if twin.auction:
                twin.auction.bids = dict.fromkeys(twin.auction.bids, 999)
            # Even when it is handed the true states, it reads no secret.
            first, second = (hard.choose(each, 0, Random(0)) for each in (state, twin))
            assert first == second == choice(state, level="hard") == choice(twin, level="hard")
            compared[type(first)] += 1
        match.play(seat, BOTS["normal"](match.view(frozenset({seat})), seat, rng))
    assert compared.keys() >= {cmd.Move, cmd.Bid, cmd.EndTurn}


@pytest.mark.parametrize("work", [hard.WORK, 40])
def test_a_search_keeps_to_its_budget_and_leaves_the_view_alone(monkeypatch, work):
    boxes = []
    monkeypatch.setattr(hard, "WORK", work)
    monkeypatch.setattr(hard, "LAPS", 1000)
    monkeypatch.setattr(hard, "Sandbox", lambda *how: boxes.append(Sandbox(*how)) or boxes[-1])
    match = Match(ESTATES, content("standard"), 6, b"work")
    match.start(0)
    view = match.view(frozenset({0}))
    assert isinstance(hard.choose(view, 0, Random(0)), cmd.Move)
    assert work // 2 < sum(box.commands for box in boxes) <= work
    assert view == match.view(frozenset({0}))


def test_hard_mortgages_to_pay_for_a_takeover_that_wins():
    game = Game(2, expropriation=200, win_full_groups=1)
    game.give(0, "a1", "b1")
    game.give(1, "a2")
    game.land("a2")
    game.players[0].cash = 20
    for expected in (cmd.Mortgage("b1"), cmd.TakeOver("a2")):
        assert choice(game.state, level="hard") == expected
        game.play(0, expected)
    assert game.state.outcome.winner == 0


def test_hard_boosts_the_tile_that_a_rival_must_land_on():
    game = Game(2, rent_boost=25, boost_step_pct=100, win_victory_points=50)
    game.give(0, "a1", "a2", level=5)
    game.land("jail")
    game.players[1].hand = (2,)
    assert choice(game.state, level="hard") == cmd.Boost("a2")


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_no_price_buys_the_tile_that_ends_the_game(level):
    game = Game(win_full_groups=1)
    game.give(0, "a1")
    game.give(1, "a2")
    game.play(0, cmd.Offer(1, give_cash=1400, ask_tiles=("a2",)))
    assert choice(game.state, 1, level=level) == cmd.Decline(0)


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_gift_is_taken(level):
    game = Game()
    game.give(0, "b1")
    game.play(0, cmd.Offer(1, give_cash=10, give_tiles=("b1",)))
    assert choice(game.state, 1, level=level) == cmd.Accept(0)


def test_hard_offers_a_swap_and_takes_no_for_an_answer():
    game = Game(4, win_victory_points=16)
    game.give(0, "a1", "u1")
    game.give(1, "a2", "u2")
    game.land("jail")
    offer = choice(game.state, level="hard")
    assert (len(offer.give_tiles), len(offer.ask_tiles)) == (1, 1)
    game.play(0, offer)
    assert not isinstance(choice(game.state, level="hard"), cmd.Offer)
    game.play(1, cmd.Decline(0))
    for _ in range(3):
        game.idle(4)
        game.land("jail")
        assert not isinstance(choice(game.state, level="hard"), cmd.Offer)


def test_easy_buys_and_builds():
    match = play(content(), ["easy"] * 3, seed=2)
    kinds = {type(event) for entry in match.entries for event in entry.events}
    assert match.state.outcome
    assert kinds >= {ev.Acquired, ev.LevelChanged}


def test_the_odds_add_up_and_never_fall_with_more_cash_or_land():
    state = play(content(), ["normal"] * 4, seed=3, turns=30).state
    assert sum(odds.chance(state, seat) for seat in range(4)) == pytest.approx(1)
    assert min(odds.WEIGHTS) >= 0
    richer = replace(state, players=deepcopy(state.players))
    richer.players[0].cash += 100
    assert odds.chance(richer, 0) > odds.chance(state, 0)
