"""The stack, tokens, markers, arrows, graveyards, dice and coins."""

from collections import Counter

import pytest

from engine.cardtable.actions.dice import SIDES, FlipCoins, RollDice
from engine.cardtable.actions.marks import (
    ClearArrows,
    DrawArrows,
    MoveMarker,
    PlaceMarker,
    RemoveMarker,
    arrows,
    attackers_of,
    markers,
)
from engine.cardtable.actions.moving import Move
from engine.cardtable.actions.stack import Activate, Cast, Resolve
from engine.cardtable.actions.tidying import EmptyZone, TakeRandom
from engine.cardtable.actions.tokens import Copy, CreateTokens, described
from engine.cardtable.model.cards import Card, Face, printed_card
from engine.cardtable.model.content import Content
from tests.support.cards import Table, card


def halves(subtype):
    faces = Face("Imp", type_line="Creature"), Face("Prank", type_line=f"Instant — {subtype}")
    return printed_card(*faces, layout="adventure")


@pytest.mark.parametrize(
    ("spell", "face", "zone"),
    [
        (card("Bear"), 0, "battlefield"),
        (card("Zap", "Instant"), 0, "graveyard"),
        (halves("Adventure"), 0, "battlefield"),
        (halves("Adventure"), 1, "exile"),
        (halves("Omen"), 1, "library"),
        (Card("Unheard Of"), 0, "battlefield"),
    ],
)
def test_a_spell_resolves_to_where_its_type_says(spell, face, zone):
    table = Table()
    table.play(0, Cast(table.add(0, "hand", spell), face))
    assert table.names("stack", to=None) == [spell.name]
    assert table.play(1, Resolve())[0].to == zone
    assert table.names(zone, 0) == [spell.name]
    assert table.refusal(1, Resolve()) == "empty_stack"


def test_a_spell_cast_face_down_arrives_face_down_whatever_it_is():
    table = Table()
    table.play(0, Cast(table.add(0, "hand", card("Zap", "Instant")), face_down=True))
    table.play(0, Resolve())
    assert [table.names("battlefield", 0, to=seat) for seat in (0, 1)] == [["Zap"], [None]]


def test_abilities_and_copied_spells_vanish_last_in_first_out_and_waits_are_cleared():
    table = Table()
    zap = table.add(0, "hand", card("Zap", "Instant"))
    table.play(0, Cast(zap))
    table.play(1, Activate(table.add(1, "battlefield", "Mage")))
    table.play(1, Copy(zap))
    table.staging().set_attendance(1, badge="wait")
    told = [table.play(0, Resolve())[0] for _ in range(3)]
    assert [(it.cards[0].name, it.to) for it in told] == [
        ("Zap", None),
        ("Mage", None),
        ("Zap", "graveyard"),
    ]
    assert len(table.state.pieces) == 2 and table.state.attendance[1].badge is None


def test_tokens_come_by_name_loose_or_piled_for_anyone():
    gold = card("Gold", "Token Artifact")
    table = Table(content=Content(quick_tokens=(gold,)), online=True)
    table.play(0, CreateTokens("gold", 100))
    table.play(0, CreateTokens("Gold", 1_000, pile=True, player=1, tapped=True))
    [pile] = table.state.at("battlefield", 1)
    assert (pile.card, pile.count, pile.owner, pile.status.tapped) == (gold, 1_000, 1, True)
    assert len(table.state.ids("battlefield", 0)) == 100
    for command in (
        CreateTokens("Gold", 101),
        CreateTokens("Gold", 1_001, True),
        Copy((pile.id,), 0),
    ):
        assert table.refusal(1, command) == "token_count"
    assert table.refusal(0, CreateTokens(" ")) == "token_name"


def test_a_token_can_be_described():
    face = described("Green and white 3/3 elf  beast token").front
    assert (face.name, face.colours, face.power, face.toughness) == ("Elf Beast", "WG", "3", "3")
    assert face.has_type("creature") and described("Mystery").name == "Mystery"


def test_a_copy_is_as_printed_and_enters_with_its_loyalty():
    table = Table()
    sage = table.add(0, "battlefield", card("Sage", "Planeswalker", loyalty="4"))
    table.play(0, Copy(sage))
    copy = table.state.at("battlefield", 0)[1]
    assert (copy.kind, copy.card.name, copy.status.counters[0].count) == ("token", "Sage", 4)


def test_markers_are_placed_moved_and_removed_up_to_two_hundred():
    table = Table(online=True)
    for _ in range(200):
        table.play(0, PlaceMarker(1, 2, colour=3))
    assert table.refusal(1, PlaceMarker(0, 0)) == "marker_limit"
    first = markers(table.state)[0].id
    assert table.refusal(1, RemoveMarker(first)) == "protected"
    table.play(0, MoveMarker(first, 7, 8, size=2))
    moved = table.view(None).marks[first]
    assert (moved.x, moved.y, moved.colour, moved.size) == (7, 8, 3, 2)
    table.play(0, RemoveMarker(first))
    assert table.refusal(0, MoveMarker(first, 0, 0)) == "no_such_marker"


def test_arrows_are_drawn_once_and_go_with_their_cards():
    table = Table(online=True)
    army, wall = table.add(0, "battlefield", "Ant", "Bee"), table.add(1, "battlefield", "Wall")
    for _ in range(2):
        table.play(0, DrawArrows(army, "attack", player=1))
    table.play(1, DrawArrows(wall, card=army[0]))
    assert (len(arrows(table.state)), attackers_of(table.state, 1)) == (3, 2)
    assert table.refusal(0, DrawArrows(army)) == "arrow_target"
    assert table.refusal(0, DrawArrows(army, card=table.add(1, "hand", "X")[0])) == "wrong_zone"
    table.play(0, Move(army[:1], "graveyard"))
    assert table.refusal(1, ClearArrows()) == "no_arrows"
    assert table.play(1, ClearArrows(everyone=True))[0].count == 1
    horde = table.add(0, "battlefield", *["Rat"] * 201)
    assert table.refusal(0, DrawArrows(horde, player=1)) == "arrow_limit"
    for kind in ("attack", "target"):
        table.play(0, DrawArrows(horde[:200], kind, player=1))
    assert table.refusal(0, DrawArrows(horde[200:], "attack", player=1)) == "arrow_limit"


def test_a_marker_moves_to_another_battlefield():
    table = Table()
    table.play(0, PlaceMarker(1, 1))
    [key] = table.state.marks
    assert table.refusal(0, MoveMarker(key, 2, 2, player=5)) == "no_such_player"
    [told] = table.play(0, MoveMarker(key, 2, 2, player=1))
    assert (told.board, table.state.marks[key].board) == (1, 1)


def test_a_graveyard_is_picked_from_at_random_and_emptied():
    table = Table()
    table.add(0, "library", "Top")
    table.add(0, "graveyard", *"ABCDEFGH")
    table.play(1, TakeRandom("graveyard", "battlefield", player=0))
    table.play(0, EmptyZone("graveyard", "exile"))
    assert table.refusal(0, TakeRandom("graveyard", "hand")) == "empty_zone"
    assert table.refusal(0, EmptyZone("exile", "exile")) == "already_exiled"
    table.play(0, EmptyZone("exile", "random_bottom"))
    top, *rest = table.names("library", 0)
    assert top == "Top" and rest != sorted(rest)
    assert sorted(rest + table.names("battlefield", 0)) == list("ABCDEFGH")


@pytest.mark.parametrize("sides", SIDES)
def test_a_die_shows_every_face_and_no_other(sides):
    table = Table()
    rolls = [table.play(0, RollDice(sides, 100))[0].results for _ in range(10)]
    assert {face for roll in rolls for face in roll} == set(range(1, sides + 1))


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (RollDice(7), "no_such_die"),
        (RollDice(6, 101), "dice_count"),
        (FlipCoins(51), "coin_count"),
        (FlipCoins(1, thumbs=5), "thumb_count"),
    ],
)
def test_dice_and_coins_have_limits(command, code):
    assert Table().refusal(0, command) == code


@pytest.mark.parametrize(
    ("thumbs", "coins", "odds"), [(0, 1, 1 / 2), (1, 2, 3 / 4), (2, 4, 15 / 16)]
)
def test_each_thumb_doubles_the_coins_of_a_flip(thumbs, coins, odds):
    table = Table()
    flips = [table.play(0, FlipCoins(50, thumbs))[0] for _ in range(40)]
    assert Counter(it.coins for it in flips) == {coins: 40}
    assert sum(it.wins for it in flips) / 2_000 == pytest.approx(odds, abs=0.03)


def test_flipping_until_a_loss_stops_at_the_first_or_after_a_thousand_wins():
    table = Table()
    for _ in range(20):
        *won, lost = table.play(0, FlipCoins(None, 1))[0].heads
        assert all(won) and lost == 0
    assert table.play(0, FlipCoins(None, 4))[0].wins == 1_000
