"""Undo and redo, on one device and online."""

import msgspec
import pytest
from msgspec.structs import replace

from engine.cardtable.actions.moving import Move
from engine.cardtable.flow.choices import ChooseSecretly
from engine.cardtable.game import CARDS
from engine.cardtable.model.events import NotesSet, UndoStepped
from engine.cardtable.model.pieces import Note
from engine.undo import AnswerUndo, Redo, Undo, Undoable
from tests.support.cards import Table


def board(table):
    """The state, apart from what it says can be undone."""
    return replace(CARDS.copy(table.state), undo=Undoable())


def staged(players=2, **more):
    table = Table(players, **more)
    for seat in range(players):
        table.add(seat, "library", *(f"Card {seat}.{number}" for number in range(12)))
        table.add(seat, "hand", f"Held {seat}")
        table.add(seat, "battlefield", f"Bear {seat}", f"Elk {seat}")
    return table


def move(table, name, to, *more, **how):
    piece = table.piece(name)
    return table.play(piece.owner, Move((piece.id,), to, *more, **how))


def test_one_device_undoes_and_redoes_any_number_of_anyones_actions():
    table = staged()
    boards = [board(table)]
    for name, to in [("Held 0", "battlefield"), ("Bear 1", "hand"), ("Elk 0", "exile")]:
        move(table, name, to)
        boards.append(board(table))
    for earlier in boards[-2::-1]:
        table.play(1, Undo())
        assert board(table) == earlier
    assert table.refusal(0, Undo()) == "nothing_to_undo"
    for later in boards[1:]:
        table.play(0, Redo())
        assert board(table) == later
    assert table.refusal(0, Redo()) == "nothing_to_redo"


def test_a_new_action_ends_redoing():
    table = staged()
    move(table, "Bear 0", "exile")
    table.play(0, Undo())
    assert table.view(None).undo.redoable
    move(table, "Elk 0", "exile")
    assert table.refusal(0, Redo()) == "nothing_to_redo"


def test_undo_restores_a_shuffled_order_and_redo_shuffles_anew():
    table = staged()
    before = board(table)
    move(table, "Bear 0", "library", "shuffle")
    first = table.names("library", 0)
    table.play(0, Undo())
    assert board(table) == before
    table.play(0, Redo())
    assert sorted(table.names("library", 0)) == sorted(first) != table.names("library", 0) != first


def test_undo_to_here_is_one_entry_that_redo_walks_back_through():
    table = staged()
    move(table, "Bear 0", "exile")
    here, then = table.match.seq + 1, board(table)
    move(table, "Elk 0", "hand")
    next_board = board(table)
    move(table, "Elk 0", "library", "shuffle")
    assert table.refusal(0, Undo(table.match.seq + 1)) == "nothing_to_undo"
    assert table.play(0, Undo(here)) == [UndoStepped(0, "undone", here)]
    assert (board(table), table.state.undo.entry) == (then, here - 1)
    table.play(0, Redo())
    assert board(table) == next_board


def test_online_only_your_own_latest_action_is_undone_and_nothing_is_redone():
    table = staged(online=True)
    move(table, "Bear 0", "exile")
    move(table, "Bear 1", "exile")
    assert table.refusal(0, Undo()) == "not_your_action"
    before = board(table)
    move(table, "Elk 1", "graveyard")
    assert table.refusal(1, Undo(table.match.seq - 1)) == "not_your_action"
    table.play(1, Undo())
    assert board(table) == before
    assert table.refusal(1, Undo()) == "nothing_to_undo"
    assert table.refusal(1, Redo()) == "no_redo_online"


@pytest.mark.parametrize(
    "action", [("Held 0", "battlefield"), ("Card 0.0", "hand"), ("Bear 0", "library", "shuffle")]
)
def test_online_all_the_others_must_agree_after_chance_or_a_reveal(action):
    table = staged(3, online=True)
    before = board(table)
    move(table, *action)
    after = board(table)
    assert table.refusal(1, AnswerUndo()) == "no_undo_asked"
    assert [told.step for told in table.play(0, Undo())] == ["asked"]
    assert table.refusal(0, Undo()) == "undo_asked"
    assert table.refusal(0, AnswerUndo()) == "no_undo_asked"
    table.play(2, AnswerUndo())
    assert (board(table), table.view(1).undo.agreed) == (after, (0, 2))
    assert table.refusal(2, AnswerUndo()) == "no_undo_asked"
    table.play(1, AnswerUndo())
    assert (board(table), table.state.undo) == (before, Undoable())


def test_a_request_ends_when_it_is_withdrawn_overtaken_or_refused():
    table = staged(online=True)
    move(table, "Held 0", "battlefield")
    table.play(0, Undo())
    table.play(0, AnswerUndo(agree=False))
    assert table.refusal(1, AnswerUndo()) == "no_undo_asked"
    table.play(0, Undo())
    move(table, "Held 1", "battlefield")
    assert table.refusal(1, AnswerUndo()) == "no_undo_asked"
    table.play(1, Undo())
    table.play(0, AnswerUndo(agree=False))
    assert table.refusal(1, Undo()) == "nothing_to_undo"
    assert "Held 1" in table.names("battlefield", 1)


def test_undo_pins_a_note_again_and_keeps_what_its_author_wrote_meanwhile():
    table = staged()
    bear = table.piece("Bear 0").id
    table.staging().emit(NotesSet((Note(1, 0, "old", pinned=bear),)))
    move(table, "Bear 0", "graveyard")
    table.staging().emit(NotesSet((Note(1, 0, "new"),)))
    table.play(0, Undo())
    assert table.state.notes == {1: Note(1, 0, "new", pinned=bear)}


def test_undoing_a_secret_choice_does_not_tell_whether_it_had_changed():
    def seen(second):
        table = staged(online=True)
        for command in (ChooseSecretly(number=1), ChooseSecretly(number=second), Undo()):
            table.play(0, command)
        return table.shown(1)

    assert seen(1) == seen(2)


def test_a_view_does_not_grow_with_the_history():
    table = staged()
    sizes = []
    for _ in range(40):
        move(table, "Bear 0", "exile")
        move(table, "Bear 0", "battlefield")
        sizes.append(len(msgspec.msgpack.encode(table.view(0))))
    assert sizes[0] == sizes[-1]


def test_nobody_undoes_from_no_seat():
    table = staged()
    move(table, "Bear 0", "exile")
    assert table.refusal(None, Undo()) == table.refusal(5, Undo()) == "no_such_seat"
