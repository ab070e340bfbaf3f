"""The ways out of jail."""

import pytest

from engine.estates import commands as cmd
from tests.support.estates import Game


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
