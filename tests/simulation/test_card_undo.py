"""Undo at a real table: what it sends, and that it outlives the host."""

from engine.cardtable.actions.library import Draw, Shuffle
from engine.undo import AnswerUndo, Undo
from net.table import requests as ask
from tests.support.cards_online import CardTable, hand, kit, play

SECONDS_TO_A_NEW_HOST = 10


def seated(guests):
    table = CardTable(guests)
    for person in table.people:
        assert person.ask(ask.Bring(kit(f"Secret of {person.name}"))) is None
    table.deal()
    return table


def test_undoing_draws_and_shuffles_sends_nobody_a_hidden_card():
    table = seated(1)
    hana, ann = table.people
    for command in (Draw(3), Shuffle()):
        held = hand(hana)
        for person, sent in ((hana, command), (hana, Undo()), (ann, AnswerUndo())):
            assert play(person, sent) is None
        assert hand(hana) == held
    assert ann.mirror.view.undo.entry == 0
    assert b"Secret of Ann" in b"".join(ann.frames)
    assert b"Secret of Hana" not in b"".join(ann.frames)


def test_an_undo_that_was_asked_of_one_host_is_carried_out_by_the_next():
    table = CardTable(3, seats=4)
    table.deal()
    hana, ann, ben, cy = table.people
    held = hand(ann)
    for person, sent in ((ann, Draw(2)), (ann, Undo()), (hana, AnswerUndo()), (ben, AnswerUndo())):
        assert play(person, sent) is None
    hana.station.kill()
    table.network.run(SECONDS_TO_A_NEW_HOST)
    assert len(hand(ann)) == len(held) + 2
    assert play(cy, AnswerUndo()) is None
    assert hand(ann) == held
