"""Legality, game lists and editing."""

import pytest

from engine.cardtable.decks import editing, lists
from engine.cardtable.decks.commanders import candidates, likely_commanders, may_pair
from engine.cardtable.decks.editing import EditError
from engine.cardtable.decks.legality import check_deck, infer_format, may_start
from engine.cardtable.model.cards import (
    Card,
    Deck,
    Entry,
    Face,
    GameList,
    Pick,
    numbered,
    printed_card,
)
from engine.cardtable.model.content import FREE, Format

COMMANDER = Format(id="commander", name="C", min_cards=100, max_cards=100, copies=1, commanders=2)
CONSTRUCTED = Format(id="constructed", name="K", min_cards=60, copies=4)
LIMITED = Format(id="limited", name="L", min_cards=40)
FOREST, OPT = Card("Forest"), Card("Opt")


def card(name, text="", type_line="Legendary Creature — Elf", cost="{G}"):
    return printed_card(Face(name, cost, type_line, text))


def deck(*entries):
    return Deck("Test", numbered(Entry(*entry) for entry in entries))


def led(*leaders, main=()):
    rest = 100 - len(leaders) - len(main)
    return deck(*((it, 1, "commander") for it in leaders), *((it,) for it in main), (FOREST, rest))


def codes(*arguments):
    return [(fault.code, fault.blocks) for fault in check_deck(*arguments)]


@pytest.mark.parametrize(
    ("tried", "format", "code"),
    [
        (deck((FOREST, 59)), CONSTRUCTED, "too_few_cards"),
        (deck((FOREST, 55), (OPT, 3), (Card("OPT", set="XLN"), 2)), CONSTRUCTED, "too_many_copies"),
        (deck((Card("Nazgûl"), 10), (FOREST, 50)), CONSTRUCTED, "too_many_copies"),
        (led(), COMMANDER, "no_commander"),
        (led(card("A"), card("B"), card("C")), COMMANDER, "too_many_commanders"),
        (deck((card("A"), 1, "commander"), (FOREST, 100)), COMMANDER, "needs_list"),
        (deck((FOREST, 400), (OPT, 101, "sideboard")), FREE, "too_large_for_table"),
    ],
)
def test_size_copies_and_commanders_block_a_start(tried, format, code):
    assert codes(tried, format) == [(code, True)]


@pytest.mark.parametrize(
    ("tried", "format", "code"),
    [
        (led(card("A"), main=[card("B", cost="{U}")]), COMMANDER, "outside_identity"),
        (led(card("A", type_line="Instant")), COMMANDER, "ineligible_commander"),
        (led(card("A", "Partner"), card("B")), COMMANDER, "invalid_pair"),
        (deck((FOREST, 56), (OPT, 4), (OPT, 1, "sideboard")), CONSTRUCTED, "copies_with_sideboard"),
    ],
)
def test_identity_eligibility_and_pairs_only_warn(tried, format, code):
    assert codes(tried, format) == [(code, False)]
    assert may_start(tried, format)


def test_basics_any_number_cards_and_unknown_cards_are_legal():
    rats = card("Mice", "A deck can have any number of cards named Mice.")
    assert codes(deck((rats, 30), (Card("Relentless Rats"), 30)), CONSTRUCTED) == []
    assert codes(led(Card("Who"), Card("Knows"), main=[card("B")]), COMMANDER) == []


@pytest.mark.parametrize(
    ("one", "other", "is_pair"),
    [
        (card("A", "Flying\nPartner (You can have two.)"), card("B", "Partner"), True),
        (card("A", "Partner with B, Bee (When…)"), card("B, Bee", "Partner with A"), True),
        (card("A", "Partner with C"), card("B", "Partner"), False),
        (card("A", "Friends forever"), card("B", "Friends forever"), True),
        (card("A", "Partner—Survivors"), card("B", "Partner"), False),
        (
            card("A", "", "Legendary Enchantment — Background"),
            card("B", "Choose a Background"),
            True,
        ),
        (
            card("A", "Doctor's companion"),
            card("B", "", "Legendary Creature — Time Lord Doctor"),
            True,
        ),
    ],
)
def test_two_commanders_pair_only_as_their_texts_allow(one, other, is_pair):
    assert may_pair(one, other) is is_pair


def test_candidates_are_the_eligible_and_then_the_unknown():
    pool = deck((OPT,), (FOREST,), (card("Spell", type_line="Instant"),), (card("Elf"),))
    assert [entry.card.name for entry in candidates(pool)] == ["Elf", "Opt"]
    pair = led(main=[card("A", "Partner"), card("B", "Partner")])
    assert [entry.card.name for entry in likely_commanders(pair)] == ["A", "B"]


@pytest.mark.parametrize(
    ("tried", "format"),
    [
        (deck((card("A"), 1, "commander"), (FOREST, 5)), COMMANDER),
        (led(main=[card("A")]), COMMANDER),
        (deck((OPT,), (FOREST, 98), (card("A"), 1, "sideboard")), COMMANDER),
        (deck((OPT,), (FOREST, 103)), COMMANDER),
        (deck((OPT, 4), (FOREST, 96)), CONSTRUCTED),
        (deck((OPT, 5), (FOREST, 55)), LIMITED),
        (deck((FOREST, 39)), FREE),
    ],
)
def test_the_format_is_inferred(tried, format):
    assert infer_format(tried, [COMMANDER, CONSTRUCTED, LIMITED, FREE]) == format


POOL = deck(
    *((card("A"), 1, "commander"), (card("B"),), (card("C"),), (OPT, 2)),
    *((Card("Opt", set="XLN"),), (FOREST, 120), (Card("Fog"), 1, "sideboard")),
)
HUNDRED = GameList("Hundred", (Pick(4), Pick(6, 98)), (1,))


def test_a_list_brings_its_copies_and_the_sideboard():
    brought = lists.played(POOL, HUNDRED)
    assert [brought.count(it) for it in ("commander", "main", "sideboard")] == [1, 99, 1]
    assert codes(POOL, COMMANDER, HUNDRED) == []


def test_a_deleted_copy_warns_and_never_comes_back_as_another_card():
    pool = lists.save_list(deck((FOREST, 60), (OPT,)), GameList("All", (Pick(1, 60), Pick(2))))
    pool = editing.add_card(editing.set_count(pool, 2, 0), Card("Fog"))
    assert codes(pool, CONSTRUCTED, pool.lists[0]) == [("deleted_copies", False)]
    assert lists.without_deleted(pool, pool.lists[0]).picks == (Pick(1, 60),)


def test_in_singleton_a_printing_displaces_another_and_basics_go_by_quantity():
    chosen = lists.pick(POOL, lists.pick(POOL, HUNDRED, 5, 3, COMMANDER), 6, 30, COMMANDER)
    assert set(chosen.picks) == {Pick(5, 1), Pick(6, 30)}
    rows = lists.groups(POOL, chosen, name="OP", is_chosen=True)
    assert [(row.name, len(row.entries), row.chosen) for row in rows] == [("Opt", 2, 1)]
    assert [row.name for row in lists.groups(POOL, chosen, type="elf", is_chosen=False)] == [
        "B",
        "C",
    ]


def test_a_third_commander_replaces_the_second():
    chosen = HUNDRED
    for entry in (2, 3):
        chosen = lists.toggle_commander(POOL, chosen, entry, COMMANDER)
    assert chosen.commanders == (1, 3)
    assert Pick(2) in chosen.picks


def test_an_incomplete_list_saves_under_a_name_of_its_own():
    pool = lists.save_list(POOL, GameList(" My  list "))
    for name in ("MY LIST", " ", "x" * 61):
        with pytest.raises(EditError):
            lists.save_list(pool, GameList(name))
    assert lists.save_list(pool, HUNDRED, replacing="my list").lists == (HUNDRED,)
    assert lists.remove_list(pool, "My list") == POOL


def test_editing_keeps_every_copy():
    edited = editing.set_picture(editing.set_commanders(POOL, [2, 4]), 7, "picture")
    assert [it.name for it in edited.cards("commander")] == ["B", "Opt"]
    assert edited.count() == POOL.count()
    assert edited.cards("sideboard")[0].front == Face("Fog", picture="picture")
    assert [it.id for it in editing.set_companion(POOL, 7).entries if it.companion] == [7]


def test_a_swap_is_equal_and_by_name_and_keeps_an_unknown_card():
    before = deck((OPT, 1), (Card("Opt", set="XLN"), 2), (Card("Unheard Of"), 2, "sideboard"))
    after = editing.swap(before, {"opt": 2}, {"Unheard Of": 2})
    assert sorted(it.name for it in after.cards("main")) == ["Opt", "Unheard Of", "Unheard Of"]
    assert [it.name for it in after.cards("sideboard")] == ["Opt", "Opt"]
    for going, coming in (({"Opt": 1}, {}), ({"Opt": 3}, {"Unheard Of": 3})):
        with pytest.raises(EditError):
            editing.swap(before, going, coming)
