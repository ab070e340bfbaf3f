"""Knock-outs, absentees, endings and the summary."""

import pytest

from engine.cardtable.flow import prompts
from engine.cardtable.flow.absence import Expel, KeepFor, MarkAbsence, SkipTurn
from engine.cardtable.flow.commander import CommanderDamage
from engine.cardtable.flow.endings import EndGame
from engine.cardtable.flow.knockouts import Concede, Eliminate, StillIn
from engine.cardtable.flow.life import ChangeLife, Credit, Drain, SetLife
from engine.cardtable.flow.mulligan import Keep, Mulligan
from engine.cardtable.flow.summary import places, summary
from engine.cardtable.flow.talk import Notify, WriteNote
from engine.cardtable.flow.trackers import ChangePoison
from engine.cardtable.flow.turns import PassTurn, QueueTurns
from engine.cardtable.game import CARDS
from engine.cardtable.model.state import Blow, Out, Outcome
from engine.rules import Duty
from engine.undo import Undo
from tests.support.cards import Table
from tests.support.cards_flow import begun, dealt, lives, passes, sizes


def asking(table, kind="knock_out"):
    return [(it.victim, it.cause) for it in prompts.running(table.state) if it.kind == kind]


def duties(table, *presence):
    return CARDS.duties(table.state, presence or ["here"] * table.state.seats)


def wait(table, seconds, *presence):
    """Play what the table would, within so many seconds."""
    while due := [duty for duty in duties(table, *presence) if duty.seconds <= seconds]:
        table.play(None, due[0].command)


def test_life_then_poison_then_one_commanders_damage_prompt_the_victim():
    table = begun(deck={"commander": 2}, life=60)
    table.play(0, CommanderDamage(1, 0, 20))
    table.play(0, CommanderDamage(1, 0, 20, commander=1))
    table.play(0, ChangePoison(9, player=1))
    assert asking(table) == []
    for command, cause in (
        (CommanderDamage(1, 0, 1), "commander"),
        (ChangePoison(1, player=1), "poison"),
        (SetLife(0, player=1), "life"),
    ):
        table.play(0, command)
        assert (asking(table), table.state.standing()) == ([(1, cause)], [0, 1])


def test_there_is_no_prompt_without_lethal_warnings():
    table = Table(lethal_warnings=False)
    table.play(0, SetLife(0))
    assert asking(table) == []
    table.play(1, Eliminate(0))
    assert table.state.players[0].out.cause == "life"


def test_others_may_confirm_a_knock_out_after_fifteen_seconds():
    table = Table(3, online=True)
    table.play(1, ChangePoison(10))
    wait(table, 14)
    assert table.refusal(2, Eliminate(1)) == "victim_decides"
    assert table.refusal(2, StillIn(1)) == "no_such_prompt"
    wait(table, 15)
    table.play(2, Eliminate(1))
    assert (table.state.players[1].out, table.state.prompts) == (Out("poison", 1, 1, Blow(0)), ())


def test_time_running_out_blocks_no_undo_and_a_new_prompt_gets_new_time():
    table = Table(3, online=True)
    table.play(0, ChangePoison(10, player=1))
    wait(table, 15)
    table.play(0, Undo())
    table.play(0, ChangePoison(10, player=1))
    assert table.refusal(0, Eliminate(1)) == "victim_decides"


def test_still_in_silences_the_prompt_until_the_cause_changes_or_recurs():
    table = Table()
    table.play(0, ChangePoison(10))
    table.play(0, StillIn())
    table.play(0, ChangePoison(1))
    assert (asking(table), duties(table)) == ([], [])
    table.play(0, SetLife(0))
    assert asking(table) == [(0, "life")]
    table.play(0, StillIn())
    table.play(0, ChangePoison(-11))
    table.play(0, SetLife(1))
    table.play(0, SetLife(-1))
    assert asking(table) == [(0, "life")]


def test_eliminating_the_active_player_passes_the_turn_and_drops_their_extra_turns():
    table = Table(3)
    table.play(0, QueueTurns(2))
    table.play(1, Eliminate(0))
    assert (table.state.turn.active, table.state.turn.extra) == (1, ())
    assert table.refusal(0, ChangeLife(1)) == "out"


def test_the_active_player_has_twelve_seconds_to_credit_a_loss_of_five():
    table = Table(3)
    [ogre], [secret] = table.add(0, "battlefield", "Ogre"), table.add(0, "hand", "Secret")
    table.play(1, ChangeLife(-4))
    table.play(0, ChangeLife(-9))
    assert asking(table, "credit") == []
    table.play(1, ChangeLife(-5))
    wait(table, 11)
    assert table.refusal(2, Credit(1, ogre)) == "no_such_prompt"
    assert table.refusal(0, Credit(1, secret)) == "source_not_public"
    wait(table, 12)
    assert table.refusal(0, Credit(1, ogre)) == "no_such_prompt"
    table.play(1, ChangeLife(-11))
    table.play(1, Eliminate())
    table.play(0, Credit(1, ogre))
    assert table.state.players[1].out.culprit == Blow(0, "Ogre")


def test_a_commander_or_a_drain_off_turn_is_its_own_culprit():
    table = begun(4, deck={"commander": 1}, life=40)
    table.play(0, CommanderDamage(1, 2, 21))
    table.play(1, Eliminate())
    table.play(3, Drain(40))
    table.play(2, Eliminate())
    culprits = [table.state.players[seat].out.culprit for seat in (1, 2)]
    assert culprits == [Blow(2, "commander 2.0"), Blow(3)]


def test_a_giant_falls_whole_to_life_but_one_head_at_a_time_to_poison():
    table = begun(6, variant="two_headed_giant")
    table.play(1, ChangePoison(10))
    table.play(1, Eliminate())
    table.play(0, ChangeLife(-30, player=2))
    table.play(3, Eliminate())
    assert table.state.standing() == [0, 4, 5]
    table.play(4, Concede())
    table.play(5, Concede())
    assert table.state.table.outcome == Outcome((0, 1), "concession")
    assert places(table.state) == (1, 1, 5, 5, 3, 3)


def test_a_solo_game_ends_when_the_phantoms_are_out_or_the_player_is():
    table = begun(1, phantoms=2)
    table.play(0, ChangeLife(-20, scope="opponents"))
    table.play(0, StillIn(2))
    table.play(0, Eliminate(1))
    assert table.state.phase == "play"
    table.play(0, Eliminate(2))
    assert (table.state.table.outcome.winners, places(table.state)) == ((0,), (1, 3, 2))
    table.play(0, Undo())
    table.play(0, Concede())
    assert (table.state.table.outcome.winners, places(table.state)) == ((), (2, 3, 1))


def test_a_finished_game_accepts_only_notices_and_undoing_the_ending():
    table = Table()
    table.play(1, Concede())
    for command in (ChangeLife(1), PassTurn(), WriteNote("Hm"), EndGame(), Concede()):
        assert table.refusal(0, command) == "game_over"
    table.play(1, Notify("good_game"))
    table.play(1, Undo())
    assert (table.state.phase, table.state.standing()) == ("play", [0, 1])


@pytest.mark.parametrize(
    ("end", "code"),
    [
        (EndGame((0,), "draw"), "draw_has_winners"),
        (EndGame((), "combo"), "no_winners"),
        (EndGame((0,), "combo", knocked_out=(0,)), "winner_is_out"),
        (EndGame((5,), "combo"), "no_such_player"),
    ],
)
def test_an_ending_must_make_sense(end, code):
    assert Table().refusal(0, end) == code


def test_a_draw_ties_everyone_who_is_left():
    table = Table(3)
    table.play(0, EndGame(knocked_out=(1,)))
    assert places(table.state) == (1, 3, 1)


def test_the_summary_needs_only_a_spectators_view():
    table = begun(teams=[0, None, 0, None, None])
    table.play(3, Concede())
    passes(table, 5)
    assert summary(table.state) is None
    table.play(1, EndGame((2,), "combo", " Loop  of three ", knocked_out=(1,)))
    told = summary(table.view(None))
    assert (told.winners, told.method, told.note) == ((0, 2), "combo", "Loop of three")
    assert (told.turns, told.rounds) == (6, 2)
    rows = [(it.seat, it.place, it.out and it.out.round, it.wins) for it in told.standings]
    assert rows == [(0, 1, None, 1), (2, 1, None, 1), (4, 3, None, 0), (1, 4, 2, 0), (3, 5, 1, 0)]


def test_after_thirty_seconds_the_next_player_who_is_here_may_skip_an_absentee():
    table = Table(4, online=True)
    presence = "away", "away", "here", "here"
    wait(table, 29, *presence)
    assert table.state.attendance[0].absence == "away"
    assert table.refusal(2, SkipTurn()) == "not_away"
    wait(table, 30, *presence)
    assert table.refusal(3, SkipTurn()) == "not_next"
    table.play(2, SkipTurn())
    wait(table, 0)
    assert (table.state.turn.active, table.refusal(2, SkipTurn())) == (1, "not_away")


def test_after_sixty_seconds_an_absentees_hand_is_kept_and_paid_for():
    table = dealt(online=True)
    table.play(0, Keep())
    table.play(1, Mulligan())
    wait(table, 59, "here", "away")
    assert duties(table, "here", "away") == [Duty(KeepFor(1), 60)]
    wait(table, 60, "here", "away")
    assert (table.state.phase, sizes(table, "hand")) == ("play", [7, 6])


def test_an_expelled_player_is_eliminated_for_good():
    table = Table(3, online=True)
    table.play(1, ChangeLife(1))
    wait(table, 0, "expelled", "here", "here")
    assert (table.state.players[0].out.cause, table.state.turn.active) == ("expelled", 1)
    assert table.refusal(1, Undo()) == "nothing_to_undo"
    assert lives(table)[1] == 21


@pytest.mark.parametrize(
    "command", [Expel(1), KeepFor(1), MarkAbsence(1, "away"), prompts.Lapse(1)]
)
def test_no_player_can_send_the_tables_commands(command):
    assert dealt().refusal(0, command) == "table_only"
