"""Faults that players met in similar games, which the Card Table must not have."""

import pytest

from engine.cardtable.actions.dig import Dig
from engine.cardtable.actions.library import Draw
from engine.cardtable.actions.looking import LookAt, Search
from engine.cardtable.actions.moving import Move
from engine.cardtable.actions.stack import Activate, Cast, Resolve
from engine.cardtable.actions.tokens import Copy
from engine.cardtable.catalogue import check
from engine.cardtable.decks.kit import Kit
from engine.cardtable.flow.choices import ChooseSecretly
from engine.cardtable.flow.endings import EndGame
from engine.cardtable.flow.knockouts import Concede, Eliminate, StillIn
from engine.cardtable.flow.life import SetLife
from engine.cardtable.flow.mulligan import Keep, Mulligan
from engine.cardtable.flow.series import ConfirmEnding, NextGame, Sideboard
from engine.cardtable.flow.turns import PassTurn, Pause, QueueTurns
from engine.cardtable.game import CARDS
from engine.cardtable.model.cards import Card, Deck, Entry, numbered
from engine.match import Match
from engine.recording import Playback
from engine.rules import Entrant
from engine.undo import AnswerUndo, Undo
from game.store.games import recordings
from tests.support.cards import Table
from tests.support.cards_flow import dealt
from tests.support.matches import bare_recording, stored_entries

UNKNOWN = Card("Zzyzx, Never Printed")


def test_with_no_card_data_an_unknown_name_survives_every_zone_sideboarding_a_save_and_a_replay():
    deck = Deck("Odd", numbered([Entry(UNKNOWN), Entry(Card("Spare"), section="sideboard")]))
    table = Table.dealt(entrants=[Entrant(kit=Kit(deck))] * 2, mulligan="none", best_of=3)
    here = "hand"
    for zone in ("battlefield", "graveyard", "exile", "command", "sideboard", "library", "hand"):
        table.play(0, Move(table.state.ids(here, 0)[-1:], zone))
        assert table.state.at(zone, 0)[-1].card == UNKNOWN
        here = zone
    table.play(0, Cast(table.state.ids("hand", 0)))
    assert table.names("stack") == [UNKNOWN.name]
    swap = Sideboard((UNKNOWN.name,), ("Spare",))
    for command in (Resolve(), Concede(), ConfirmEnding(), swap, NextGame()):
        table.play(0, command)

    match = table.match
    saved = Match(CARDS, match.content, 2, match.seed)
    for entry in stored_entries(match):
        saved.restore(entry)
    opened = recordings.decode(recordings.encode(bare_recording(match)), "x")
    for state in (match.state, saved.state, Playback(opened.recording).seek(match.seq)):
        assert [it.card for it in state.at("sideboard", 0)] == [UNKNOWN]


KEPT = [(seat, Keep()) for seat in range(3)]
LETHAL = [*KEPT, (0, SetLife(0, 1))]
MOMENTS = {
    "mulligan": [(0, Mulligan())],
    "last keep": KEPT,
    "pass": [*KEPT, (0, PassTurn())],
    "extra turn": [*KEPT, (0, QueueTurns(player=2)), (0, PassTurn())],
    "pause": [*KEPT, (1, Pause())],
    "scry": [*KEPT, (0, LookAt(2, "scry"))],
    "search": [*KEPT, (1, Search(player=0))],
    "draw while searching": [*KEPT, (0, Search()), (0, Draw())],
    "dig": [*KEPT, (0, Dig("discover", 3, repeats=2))],
    "secret choice": [*KEPT, (2, ChooseSecretly(3))],
    "knock-out and credit": LETHAL,
    "still in": [*LETHAL, (1, StillIn())],
    "out": [*LETHAL, (1, Eliminate())],
    "the active player concedes": [*KEPT, (0, Concede())],
    "ending": [*KEPT, (0, EndGame((0,), "combo"))],
}


@pytest.mark.parametrize("online", [False, True])
@pytest.mark.parametrize("moment", MOMENTS)
def test_after_an_undo_in_any_phase_or_prompt_every_seat_can_finish_a_turn(moment, online):
    table = dealt(3, online=online)
    for seat, command in MOMENTS[moment]:
        before = table.state.phase, table.state.prompts, list(table.state.players)
        table.play(seat, command)
    table.play(seat, Undo())
    for other in range(3):
        if check(table.state, other, AnswerUndo()) is None:
            table.play(other, AnswerUndo())
    assert (table.state.phase, table.state.prompts, table.state.players) == before
    passed = set()
    for _ in range(6):
        seat = CARDS.waiting(table.state)[0]
        command = CARDS.fallback(table.state, seat)
        table.play(seat, command)
        passed |= {seat} if command == PassTurn() else set()
    assert passed == {0, 1, 2}


@pytest.mark.parametrize("kind", [Activate, Copy])
def test_giving_away_a_card_in_hand_is_undone_only_if_the_others_agree(kind):
    table = Table(online=True)
    table.play(0, kind(table.add(0, "hand", "Ace")))
    assert (table.names("hand", 0, to=1), table.state.undo.sensitive) == (["Ace"], True)
