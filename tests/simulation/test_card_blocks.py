"""The host's bots wait for a person to block."""

import pytest

from engine.cardtable.actions.marks import DrawArrows
from engine.cardtable.actions.tokens import CreateTokens
from engine.cardtable.bots.combat import attacks
from engine.cardtable.flow.talk import Notify
from engine.cardtable.flow.turns import PassTurn
from net.limits import PAUSES_FOR_A_REPLY
from tests.support.cards_online import CardTable, play

PACE = 0.2
PATIENCE = PACE * PAUSES_FOR_A_REPLY


def attacked(blocker="0/4 wall"):
    """Hana faces the bot's 3/3, which has just been declared."""
    table = CardTable(0, seats=2, bots=("normal",), pace=PACE, first=0, rules={"hand_size": 1})
    hana = table.host
    table.deal()
    table.network.run_until(lambda: table.state.phase == "play", 30)
    for token, seat in ((blocker, 0), ("3/3 beast", 1)):
        assert token is None or play(hana, CreateTokens(token, player=seat)) is None
    while not attacks(table.state):
        play(hana, PassTurn())
        table.network.run_until(lambda: attacks(table.state) or not table.state.turn.active, 30)
    return table, hana


def life_after(table, seconds):
    table.network.run(seconds)
    return table.state.players[0].life


def test_a_bot_waits_until_it_is_told_to_go_on():
    table, hana = attacked()
    assert life_after(table, PATIENCE - 1) == 20
    play(hana, Notify("ok"))
    assert life_after(table, 0.9) < 20


@pytest.mark.parametrize("blocks", [False, True])
def test_each_action_renews_its_patience_which_then_runs_out(blocks):
    table, hana = attacked()
    state = table.state
    assert life_after(table, PATIENCE - 1) == 20
    wall, beast = state.ids("battlefield", 0), attacks(state)[0].source
    play(hana, DrawArrows(wall, card=beast) if blocks else Notify("thinking"))
    assert (life_after(table, PATIENCE - 1), state.turn.active) == (20, 1)
    assert (life_after(table, 3), state.turn.active) == (20 if blocks else 17, 0)


def test_it_does_not_wait_for_someone_with_nothing_to_block_with():
    table, _hana = attacked(blocker=None)
    assert life_after(table, 2) < 20
