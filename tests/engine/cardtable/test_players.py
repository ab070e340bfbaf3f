"""Totals, titles, commanders, hands, secret choices and table talk."""

import pytest

from engine.cardtable.actions.moving import Move
from engine.cardtable.actions.stack import Cast, Resolve
from engine.cardtable.flow import commander, hand
from engine.cardtable.flow.choices import Choice, ChooseSecretly, RevealChoices
from engine.cardtable.flow.commander import CommanderDamage, SetCasts, WaiveTax
from engine.cardtable.flow.knockouts import Concede
from engine.cardtable.flow.life import MAX_TOTAL, ChangeLife, Drain, SetLife
from engine.cardtable.flow.talk import Notify, RemoveNote, SetBadge, WriteNote
from engine.cardtable.flow.trackers import ChangePoison, ChangeTracker, SetDaytime, SetTitle
from engine.cardtable.model.pieces import EVERYONE
from engine.cardtable.model.state import Tracker
from engine.undo import Undo
from tests.support.cards import Table, card
from tests.support.cards_flow import begun, lives, sizes


def test_life_changes_for_one_player_everyone_or_all_opponents():
    table = Table(4)
    table.play(3, Concede())
    table.play(0, ChangeLife(-1, player=1))
    table.play(0, ChangeLife(2, scope="everyone"))
    table.play(2, ChangeLife(-4, scope="opponents"))
    assert lives(table) == [18, 17, 22, 20]
    assert table.refusal(0, ChangeLife(1, player=3)) == "player_is_out"
    assert table.refusal(0, ChangeLife(1, player=4)) == "no_such_player"
    table.play(0, SetLife(MAX_TOTAL))
    table.play(0, ChangeLife(5))
    assert lives(table)[0] == MAX_TOTAL


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [26, 17, 20, 17]),
        ({"friendly_fire": True}, [29, 17, 17, 17]),
        ({"shared_life": True}, [26, 14, 26, 14]),
    ],
)
def test_draining_gains_all_that_opponents_lose(options, expected):
    table = begun(teams=[0, 1, 0, 1], **options)
    table.play(0, Drain(3))
    assert lives(table) == expected


def test_phantoms_take_opponent_wide_effects_poison_and_commander_damage():
    table = begun(1, phantoms=3, deck={"commander": 1})
    table.play(0, Drain(2))
    table.play(0, ChangePoison(4, player=1))
    table.play(0, CommanderDamage(player=3, owner=0, change=5))
    assert (lives(table), table.state.players[1].poison) == ([26, 18, 18, 13], 4)


def test_poison_and_trackers_stop_at_zero_and_speed_at_four():
    table = Table()
    for command in (ChangePoison(2), ChangePoison(-5), ChangeTracker("speed", 9)):
        table.play(0, command)
    for name, change in (("Energy ", 3), ("energy", 2), ("storm", 1), ("storm", -4)):
        table.play(1, ChangeTracker(name, change, player=0))
    player = table.state.players[0]
    assert (player.poison, player.trackers) == (0, (Tracker("speed", 4), Tracker("energy", 5)))
    assert table.refusal(0, ChangeTracker("speed", 1)) == "nothing_changes"
    assert table.refusal(0, ChangeTracker(" \n", 1)) == "blank_text"
    codes = [table.refusal(1, ChangeTracker(f"t{number}", 1)) for number in range(21)]
    assert codes == [None] * 20 + ["too_many_trackers"]


def test_there_is_one_monarch_but_any_number_of_blessings():
    table = Table(3)
    for title in ("monarch", "initiative", "blessing"):
        table.play(0, SetTitle(title))
        table.play(0, SetTitle(title, player=1))
    table.play(0, SetTitle("initiative", player=1, held=False))
    table.play(2, SetDaytime("night"))
    now = table.state.table
    assert (now.monarch, now.initiative, now.daytime) == (1, None, "night")
    assert [player.blessing for player in table.state.players] == [True, True, False]
    table.play(1, Concede())
    assert table.state.table.monarch is None


@pytest.mark.parametrize(("helper", "taxes"), [(True, [2, 4]), (False, [0, 0])])
def test_tax_is_two_for_each_cast_from_the_command_zone(helper, taxes):
    table = begun(deck={"commander": 2}, commander_tax=helper)

    def send(zone):
        key = (table.piece("commander 0.1").id,)
        table.play(0, Cast(key) if zone == "stack" else Move(key, zone))

    for expected in taxes:
        for zone in ("stack", "command", "battlefield", "hand", "stack", "command"):
            send(zone)
        assert [commander.tax(table.state, 0, index) for index in (0, 1)] == [0, expected]


def test_casts_can_be_edited_and_tax_waived():
    table = begun(deck={"commander": 1})
    table.play(1, SetCasts(0, 3))
    assert commander.tax(table.state, 0, 0) == 6
    table.play(0, WaiveTax(0))
    assert commander.tax(table.state, 0, 0) == 0
    assert table.refusal(0, SetCasts(0, 1, commander=1)) == "no_such_commander"


def test_commander_damage_deducts_life_and_corrections_refund_only_what_was_recorded():
    table = begun(deck={"commander": 2}, life=40)
    table.play(0, CommanderDamage(1, 0, 6))
    table.play(0, CommanderDamage(1, 0, 3, commander=1))
    table.play(1, CommanderDamage(1, 0, -10))
    assert lives(table) == [40, 37]
    assert [commander.damage(table.state, 1, 0, index) for index in (0, 1)] == [0, 3]
    assert table.refusal(1, CommanderDamage(1, 0, -1)) == "nothing_changes"
    assert table.refusal(0, CommanderDamage(0, 0, 1)) == "own_commander"


def _motley(table):
    cards = (
        card("Wood", "Land"),
        card("Zap", "Instant", cost="{R}", colours="R"),
        card("Idol", "Artifact", cost="{2}"),
        card("Angel", cost="{3}{W}", colours="W"),
    )
    return table.add(0, "hand", *cards)


@pytest.mark.parametrize(
    ("by", "order"),
    [
        ("name", ["Angel", "Idol", "Wood", "Zap"]),
        ("mana_value", ["Wood", "Zap", "Idol", "Angel"]),
        ("type", ["Angel", "Zap", "Idol", "Wood"]),
        ("colour", ["Angel", "Zap", "Idol", "Wood"]),
    ],
)
def test_sorting_a_hand_leaves_no_id_to_follow(by, order):
    table = Table()
    old = _motley(table)
    table.play(0, hand.SortHand(by))
    new = table.state.ids("hand", 0)
    assert (table.names("hand", 0), list(new)) == (order, sorted(set(new) - set(old)))


def test_a_shown_card_is_not_sorted_among_hidden_ones():
    table = Table()
    table.staging().show(_motley(table)[:1], EVERYONE)
    table.play(0, hand.SortHand("name"))
    assert table.names("hand", 0, to=1) == ["Wood", None, None, None]


def test_arranging_takes_the_whole_hand():
    table = Table()
    keys = _motley(table)
    assert table.refusal(0, hand.ArrangeHand(keys[1:])) == "not_whole_hand"
    table.play(0, hand.ArrangeHand(keys[::-1]))
    assert table.names("hand", 0) == ["Angel", "Idol", "Zap", "Wood"]


@pytest.mark.parametrize(
    ("seat", "command", "sees"),
    [
        (0, hand.RevealHand(), [1, 2, None]),
        (0, hand.RevealHand(to=(2,)), [2]),
        (1, hand.InspectHand(0), [1]),
    ],
)
def test_a_hand_is_known_to_those_it_is_shown_to_until_it_is_concealed(seat, command, sees):
    table = Table(3)
    _motley(table)
    table.play(seat, command)
    assert [it for it in (1, 2, None) if "Angel" in repr(table.shown(it))] == sees
    table.play(seat, hand.ConcealHand(0))
    assert not any(any(table.names("hand", 0, to=it)) for it in (1, 2, None))


def test_discarding_takes_chosen_random_or_all_cards():
    table = begun()
    first = hand.Discard(table.state.ids("hand", 1)[:1])
    assert table.refusal(0, first) == "hidden_card"
    table.play(0, hand.InspectHand(1))
    table.play(0, first)
    table.play(0, hand.DiscardAtRandom(2, player=1))
    table.play(0, hand.DiscardHand())
    assert (sizes(table, "hand"), sizes(table, "graveyard")) == ([0, 4], [7, 3])
    assert table.refusal(0, hand.DiscardAtRandom()) == "empty_hand"


def test_choices_are_secret_until_they_are_revealed_together():
    table = Table(3)
    assert table.refusal(0, RevealChoices()) == "no_choices"
    assert table.refusal(0, ChooseSecretly(number=1, word="one")) == "choose_one"
    table.play(0, ChooseSecretly(word="quince"))
    first = table.shown(1)
    table.play(0, ChooseSecretly(word="quince"))
    assert table.shown(1)[:2] == first[:2]
    assert "quince" not in repr((first, table.view(1), table.view(None)))
    table.play(1, ChooseSecretly(number=0))
    table.play(2, ChooseSecretly(player=1))
    [told] = table.play(1, RevealChoices())
    expected = Choice(0, "word", "quince"), Choice(1, "number", "0"), Choice(2, "player", "1")
    assert told.choices == expected
    assert table.state.undo.sensitive


def test_a_badge_is_cleared_by_choosing_it_again_and_a_wait_by_resolving():
    table = Table(3)
    for seat, badge in ((0, "away"), (0, "away"), (1, "wait"), (2, "thinking")):
        table.play(seat, SetBadge(badge))
    table.play(0, Cast(table.add(0, "hand", "Bear")))
    assert [it.badge for it in table.state.attendance] == [None, "wait", "thinking"]
    table.play(0, Resolve())
    assert [it.badge for it in table.state.attendance] == [None, None, "thinking"]


def test_only_authors_edit_notes_and_each_has_thirty():
    table = Table()
    table.play(0, WriteNote("Upkeep"))
    assert table.refusal(1, WriteNote("Mine", note=1)) == "not_your_note"
    assert table.refusal(1, RemoveNote(1)) == "not_your_note"
    assert table.refusal(0, WriteNote("x", pinned=table.add(0, "hand", "Elf")[0])) == "wrong_zone"
    codes = [table.refusal(0, WriteNote("More")) for _ in range(30)]
    assert codes == [None] * 29 + ["too_many_notes"]
    table.play(0, WriteNote("Pay\x1b 2\nthen draw", note=1))
    table.play(0, RemoveNote(2))
    assert (table.state.notes[1].text, len(table.state.notes)) == ("Pay 2\nthen draw", 29)


def test_notices_badges_and_notes_neither_undo_nor_block_undoing():
    table = Table(online=True)
    table.play(0, ChangeLife(-1))
    for aside in (Notify("good_luck"), SetBadge("wait"), WriteNote("Hm")):
        table.play(1, aside)
    table.play(0, Undo())
    assert (lives(table), len(table.state.notes)) == ([20, 20], 1)
    assert table.state.attendance[1].badge == "wait"
