"""The practice bot's choices."""

from random import Random

import pytest

from engine.cardtable.actions.library import Draw
from engine.cardtable.actions.marks import DrawArrows
from engine.cardtable.actions.stack import Cast
from engine.cardtable.bots import BOTS
from engine.cardtable.flow.absence import MarkAbsence
from engine.cardtable.flow.choices import ChooseSecretly
from engine.cardtable.flow.knockouts import Eliminate, StillIn
from engine.cardtable.flow.life import ChangeLife, SetLife
from engine.cardtable.flow.mulligan import Keep, Mulligan
from engine.cardtable.flow.prompts import Lapse
from engine.cardtable.model.cards import Card
from engine.cardtable.model.state import Commander
from engine.undo import Undo
from tests.support.cards import Table, card
from tests.support.cards_flow import lives

FOREST, ISLAND = Card("Forest"), Card("Island")
BEAR = card("Bear", cost="{1}{G}", power="2", toughness="2")


def choice(table, seat=0):
    return BOTS["normal"](table.view(seat), seat, Random(0))


def act(table, seat=0):
    """Let the bot do all that it will, up to the end of a turn. Gives its commands' tags."""
    tags, turn = [], table.state.turn.number
    while table.state.turn.number == turn and (command := choice(table, seat)):
        table.play(seat, command)
        tags.append(command.__struct_config__.tag)
        assert len(tags) < 40
    return tags


def staged(players=2, **options):
    table = Table(players, **options)
    for seat in range(players):
        table.add(seat, "library", *[FOREST] * 5)
    return table


def test_it_plays_the_land_that_it_needs_and_pays_for_what_it_can():
    table = staged()
    table.add(0, "battlefield", ISLAND, arrived=0)
    table.add(0, "hand", ISLAND, FOREST, BEAR, card("Imp", cost="{B}"), card("Ogre", cost="{3}"))
    assert act(table) == ["move", "cast", "tap", "resolve", "pass_turn"]
    assert table.names("battlefield", 0) == ["Island", "Forest", "Bear"]
    assert [it.status.tapped for it in table.state.at("battlefield", 0)] == [True, True, False]


def test_it_spends_each_land_of_two_colours_where_it_is_needed():
    table = staged()
    lands = [
        card(it, "Land", text=f"{{T}}: Add {{{it[0]}}} or {{{it[1]}}}.") for it in ("GU", "GR")
    ]
    table.add(0, "battlefield", *lands, arrived=0)
    table.add(0, "hand", card("Newt", cost="{G}{U}"))
    act(table)
    assert table.names("hand", 0) == []


def test_it_attacks_once_with_what_may_attack():
    table = staged()
    guard, wall = card("Guard", text="Vigilance", power="3"), card("W", text="Defender", power="9")
    table.add(0, "battlefield", BEAR, guard, wall, arrived=0)
    table.add(0, "battlefield", card("New", power="9"), card("Quick", text="Haste", power="1"))
    assert act(table) == ["draw_arrows", "tap", "change_life", "credit", "pass_turn"]
    assert lives(table) == [20, 14]
    tapped = [it.card.name for it in table.state.at("battlefield", 0) if it.status.tapped]
    assert tapped == ["Bear", "Quick"]


def creature(name, size, text=""):
    return card(name, text=text, power=size[0], toughness=size[2])


def take_turns(table):
    """One command each, as a paced table asks them, until seat 0 has passed."""
    for seat in (1, 0) * 12:
        if table.state.turn.active == 0 and (command := choice(table, seat)):
            table.play(seat, command)
    assert table.state.turn.active == 1
    return [table.names("graveyard", seat) for seat in (0, 1)], lives(table)[1]


@pytest.mark.parametrize("online", [False, True])
@pytest.mark.parametrize(
    ("attacker", "blocker", "life", "dead", "left"),
    [
        (("2/2",), ("0/4",), 20, "", 20),
        (("2/2",), ("3/3",), 20, "A", 20),
        (("4/4",), ("1/1",), 20, "", 16),
        (("4/4",), ("1/1",), 4, "B", 4),
        (("4/4", "Trample"), ("1/1",), 4, "B", 1),
        (("2/2", "Flying"), ("3/3",), 20, "", 18),
        (("2/2", "Flying"), ("3/3", "Reach"), 20, "A", 20),
        (("2/2", "Menace"), ("3/3",), 20, "", 18),
        (("2/2", "Deathtouch"), ("0/4",), 20, "", 18),
        (("2/2", "Double strike"), ("1/1",), 20, "", 16),
        (("2/2",), ("2/1", "First strike"), 20, "A", 20),
        (("2/2",), ("3/3", "This creature can’t block."), 20, "", 18),
    ],
)
def test_it_blocks_where_it_survives_or_must(attacker, blocker, life, dead, left, online):
    table = staged(online=online)
    table.staging().set_player(1, life=life)
    keys = table.add(0, "battlefield", creature("A", *attacker), arrived=0)
    table.add(1, "battlefield", creature("B", *blocker))
    table.play(0, DrawArrows(keys, "attack", player=1))
    (lost, slain), life = take_turns(table)
    assert ("".join(lost + slain), life) == (dead, left)


@pytest.mark.parametrize(("online", "dead", "life"), [(False, 3, 20), (True, 0, 14)])
def test_it_has_time_for_each_block_and_trades_where_one_move_buries_both(online, dead, life):
    table = staged(online=online)
    for seat in (0, 1):
        table.add(seat, "battlefield", *[BEAR] * 3, arrived=0)
    assert take_turns(table) == ([["Bear"] * dead] * 2, life)


def test_it_keeps_home_a_creature_that_would_only_die_and_blocks_nothing_after_the_damage():
    table = staged()
    army = table.add(0, "battlefield", BEAR, creature("Owl", "1/1", "Flying"), arrived=0)
    table.add(1, "battlefield", creature("Ogre", "3/3"))
    assert choice(table).cards == army[1:]
    table.play(0, DrawArrows(army, "attack", player=1))
    assert choice(table, 1).card == army[0]
    table.play(0, ChangeLife(-3, 1))
    assert choice(table, 1) is None


def test_it_spares_teammates_records_commander_damage_and_pays_the_tax():
    table = staged(3)
    for seat in (0, 1):
        table.staging().set_player(seat, team=0)
    table.staging().set_player(0, commanders=(Commander("Bear"), Commander("Elk", casts=1)))
    table.add(0, "battlefield", BEAR, *[FOREST] * 4, arrived=0)
    table.add(0, "graveyard", card("Elk", cost="{G}"))
    act(table)
    assert (lives(table), table.state.players[2].damage[0].amount) == ([20, 20, 18], 2)
    assert (
        sum(it.status.tapped for it in table.state.at("battlefield", 0) if it.card == FOREST) == 3
    )


def test_it_carries_out_each_effect_that_it_understands_once():
    table = staged()
    text = "This deals 2 damage to any target. Draw two cards. Create a 1/1 Rat token."
    table.add(0, "battlefield", FOREST, FOREST, arrived=0)
    table.add(0, "hand", card("Gift", "Sorcery", cost="{G}", text=text))
    table.add(0, "hand", card("No", "Instant", cost="{G}", text="Counter target spell."))
    table.add(1, "battlefield", BEAR)
    act(table)
    assert (table.names("graveyard", 1), lives(table)) == (["Bear"], [20, 20])
    assert table.names("hand", 0) == ["No", "Forest"]
    assert [it.kind for it in table.state.at("battlefield", 0)].count("token") == 1


def test_online_it_gives_up_its_own_creature_to_a_spell_that_is_aimed_at_it():
    table = staged(online=True)
    (bear,) = table.add(1, "battlefield", BEAR)
    spell = card("End", "Instant", text="Exile target creature.")
    table.play(0, Cast(table.add(0, "hand", spell)))
    assert act(table, 1) == []
    table.play(0, DrawArrows(table.state.ids("stack"), card=bear))
    act(table, 1)
    assert table.names("exile", 1) == ["Bear"]


def test_without_helpers_it_untaps_and_draws_once():
    table = staged(auto_untap=False, auto_draw=False, first_draw="draw")
    table.staging().set_status(table.add(0, "battlefield", BEAR, arrived=0), tapped=True)
    assert act(table) == [
        *("untap_all", "draw", "move", "draw_arrows", "tap", "change_life", "pass_turn")
    ]


@pytest.mark.parametrize(
    ("lands", "taken", "kind"), [(0, 0, Mulligan), (7, 1, Mulligan), (3, 0, Keep), (0, 2, Keep)]
)
def test_it_sends_back_a_lopsided_hand_twice_at_most(lands, taken, kind):
    table = staged()
    table.staging().set_table(started=False)
    table.staging().set_player(0, kept=False, mulligans=taken)
    table.add(0, "hand", *[FOREST] * lands, *[BEAR] * (7 - lands))
    assert type(choice(table)) is kind


def test_it_goes_out_at_no_life_on_any_turn_and_concedes_when_its_library_is_empty():
    table = staged()
    table.play(0, SetLife(0, 1))
    assert (act(table, 1), table.state.players[1].out.cause) == (["eliminate"], "life")
    assert act(Table(2)) == ["concede"]


def test_it_leaves_a_shared_life_total_to_its_teammate():
    table = staged(4, variant="two_headed_giant", online=True)
    for seat in range(4):
        table.staging().set_player(seat, team=seat // 2)
    table.play(0, SetLife(0, 2))
    assert act(table, 2) == ["set_badge"]
    assert choice(table, 3) == Eliminate()
    table.play(3, StillIn())
    assert (act(table, 2), table.state.attendance[2].badge) == (["set_badge"], None)
    assert all(prompt.silenced for prompt in table.state.prompts if prompt.kind == "knock_out")


def test_it_confirms_a_knock_out_that_goes_unanswered_but_believes_still_in():
    for stays in (False, True):
        table = staged(online=True)
        table.play(0, SetLife(0))
        assert act(table, 1) == []
        table.play(*((0, StillIn()) if stays else (None, Lapse(table.state.prompts[0].id))))
        assert act(table, 1) == ([] if stays else ["eliminate"])


def test_it_agrees_to_an_undo_joins_a_secret_choice_and_skips_an_absentee():
    table = staged(online=True)
    table.play(0, Draw())
    table.play(0, Undo())
    assert (act(table, 1), table.names("hand", 0)) == (["answer_undo"], [])
    table.play(0, ChooseSecretly(number=3))
    assert act(table, 1) == ["choose_secretly"]
    table.play(None, MarkAbsence(0, "long_away"))
    assert act(table, 1) == ["skip_turn"]
