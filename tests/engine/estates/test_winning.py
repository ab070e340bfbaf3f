"""Debts, rounds and the end of a game."""

from engine.estates import commands as cmd
from engine.estates import events as ev
from engine.estates.game import ESTATES
from engine.estates.state import Outcome
from engine.rules import Result
from tests.support.estates import Game, only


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


def test_the_round_limit_ends_the_game_on_points():
    game = Game(round_limit=1)
    game.give(2, "u1")
    game.players[1].cycles = game.players[2].cycles = 1
    game.play(0, cmd.Resign())
    assert game.state.outcome == Outcome(2, "rounds")
    assert ESTATES.round(game.state) == 1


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
