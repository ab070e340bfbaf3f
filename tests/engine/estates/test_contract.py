"""What Estates gives the rails: whole tables of commands, time-outs and checks."""

from typing import get_args

import pytest

from engine.estates import commands as cmd
from engine.estates import events as ev
from engine.estates.apply import CHANGES
from engine.estates.game import ESTATES
from engine.estates.legal import HANDLERS
from engine.rules import SPECTATOR, ContentError
from tests.support.estates import Game


def test_every_command_has_a_handler_and_every_event_a_change():
    assert set(HANDLERS) == set(get_args(cmd.Command)) - {cmd.TimeUp}
    assert set(CHANGES) == set(get_args(ev.Event))


def test_a_time_out_plays_the_card_that_costs_least():
    game = Game()
    game.give(1, "a1", "a2")
    game.players[0].hand = (1, 2, 4)
    assert ESTATES.fallback(game.state, 0) == cmd.Move(4)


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
