"""Bots play whole games, under any rules, with no refusal and no endless turn."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest

from engine.estates import commands as cmd
from engine.estates.bots import BOTS
from engine.estates.events import WentOut
from engine.estates.game import ESTATES
from engine.match import Match
from game.store.mods.library import load_content
from tests.support.estates_bots import content, play
from tests.support.mods import TINY, mod, stack

PARCELLO = Path(__file__).parents[4] / "shared" / "data" / "parcello-mods" / "base"


@pytest.mark.parametrize("players", [2, 4, 6])
@pytest.mark.parametrize("name", ["base", "standard", PARCELLO], ids=["base", "standard", "theirs"])
def test_normal_bots_finish_without_a_refusal(name, players):
    if name is PARCELLO and not PARCELLO.is_dir():
        pytest.skip("needs Parcello's bundles")
    assert play(content(name), ["normal"] * players, players).state.outcome is not None


@pytest.mark.parametrize("level", BOTS)
def test_a_bot_plays_on_with_no_cash_at_all(level):
    board = load_content("estates", ["base"], {"starting_balance": 0, "go_salary": 0})
    state = play(board, [level] * 3, 1, turns=6).state
    assert state.outcome or state.turn == 6


def test_a_thousand_ruinous_dice_games_each_end_and_put_nobody_out_twice():
    ruinous = {"starting_balance": 100, "go_salary": 0, "bankruptcy_threshold": 90}
    board = load_content("estates", ["base", "dice"], ruinous | {"round_limit": 1})
    bankruptcies = 0
    for seed in range(1000):
        match, rng, out = Match(ESTATES, board, 3, seed.to_bytes(2)), Random(seed), []
        match.start()
        while (state := match.state).outcome is None:
            seat = ESTATES.waiting(state)[0]
            command = BOTS["random"](match.view(frozenset({seat})), seat, rng)
            out += [it.seat for it in match.play(seat, command).events if isinstance(it, WentOut)]
        assert sorted(out) == [seat for seat, player in enumerate(state.players) if player.out]
        assert state.outcome.winner not in out
        bankruptcies += len(out)
    assert bankruptcies > 500


@pytest.mark.parametrize(
    "rules",
    [
        {"velocity_min": 1, "velocity_max": 255},
        {"max_houses_per_property": 1, "win_victory_points": 0, "win_full_groups": 3},
        {"starting_balance": 0, "go_salary": 0, "bankruptcy_threshold": 150},
        {"starting_balance": 1_000_000, "expropriation": 1, "subsidiary_pool_factor": 1},
        {"expropriation": 0, "rent_boost": 0, "conglomerate_pool_factor": 0},
    ],
)
def test_bots_keep_to_any_rules(rules):
    state = play(ESTATES.configure(content(), rules), ["normal", "normal", "random"], 1, 150).state
    assert state.outcome is not None or state.turn == 150


def test_a_board_without_properties_can_be_played():
    assert play(stack(mod(properties=TINY)).content, ["normal"] * 2, 1, 20).state.turn == 20


def test_normal_beats_three_random_bots():
    games = [play(content(), ["normal", *["random"] * 3], seed) for seed in range(10)]
    assert sum(game.state.outcome.winner == 0 for game in games) >= 9


def test_normal_bots_use_the_whole_game():
    entries = [e for seed in range(4) for e in play(content(), ["normal"] * 4, seed).entries]
    used = Counter(type(entry.command) for entry in entries)
    assert used.keys() >= {cmd.Build, cmd.Boost, cmd.TakeOver, cmd.Offer, cmd.Accept, cmd.Route}
    assert used[cmd.Decline] < used[cmd.Accept]
