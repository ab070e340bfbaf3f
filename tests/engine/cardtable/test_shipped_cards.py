"""The Card Table's shipped mods are enough to play every format and variant, in each language."""

from collections import Counter
from functools import cache

import pytest

from engine.cardtable.contract.tuning import configure
from engine.cardtable.decks.legality import check_deck
from engine.cardtable.model.cards import colours_in
from game.store.mods.library import load_mods
from tests.support.cards import shipped


@cache
def loaded():
    return load_mods("cards", ["playing-cards"])


@pytest.fixture
def content():
    return loaded().content


@pytest.fixture
def starters(content):
    return [deck for deck in content.decks if deck.format == "constructed"]


def test_the_formats_are_those_of_the_manual(content):
    assert loaded().warnings == ()
    assert [
        (it.id, it.life, it.mulligan, it.min_cards, it.max_cards, it.copies, it.commanders)
        for it in content.formats[:4]
    ] == [
        ("commander", 40, "first_free", 100, 100, 1, 2),
        ("constructed", 20, "london", 60, 0, 4, 0),
        ("limited", 20, "london", 40, 0, 0, 0),
        ("free", 20, "london", 0, 0, 0, 0),
    ]


def test_every_seat_of_every_format_gets_a_faultless_deck(content):
    for number in range(len(content.formats)):
        table = configure(content, {"format": number})
        for deck in map(table.starter_deck, range(10)):
            assert check_deck(deck, table.format) == ()
            assert deck.format.startswith("playing_cards") == table.format.shared_deck
            assert table.format.shared_deck or (deck.count("planes") and deck.count("schemes"))


def test_four_starter_decks_have_a_curve_and_the_mana_for_it(starters):
    assert len(starters) == 4
    for deck in starters:
        cards = deck.cards("main")
        spells = [card for card in cards if not card.is_land]
        sources = Counter(it for card in cards if card.is_land for it in colours_in(card.text))
        assert (len(cards), len(spells), deck.count("sideboard")) == (60, 36, 15)
        assert 2.2 <= sum(card.mana_value for card in spells) / len(spells) <= 3
        assert sum(card.is_creature for card in spells) >= 22
        needed = {it for card in (*spells, *deck.cards("sideboard")) for it in card.identity}
        assert len(needed) == 2
        assert all(sources[colour] >= 12 for colour in needed)


def test_a_deck_brings_each_token_that_its_cards_make(content):
    tokens = [card for card in content.cards if card.layout == "token"]
    for deck in content.decks:
        text = " ".join(entry.card.text for entry in deck.entries)
        assert set(deck.cards("tokens")) == {it for it in tokens if f"{it.name} token" in text}


def test_every_card_has_art_and_a_name_of_its_own(content):
    cards = (*content.cards, *content.quick_tokens, *content.helper_tokens)
    assert all(face.icon for card in cards for face in card.faces)
    assert len({card.key for card in cards}) == len(cards)


def test_a_pack_has_thirteen_ranks_in_four_suits(content):
    pack, with_jokers = (deck.cards("main") for deck in content.decks[-2:])
    assert content.starter_deck(0).cards("main") == pack
    assert len({(card.front.type_line, card.mana_value) for card in pack}) == len(pack) == 52
    assert Counter(card.mana_value for card in pack) == dict.fromkeys(range(1, 14), 4)
    assert [card.name for card in with_jokers if card not in pack] == ["Red Joker", "Black Joker"]


def test_the_catalogue_has_ten_common_counters_and_some_two_hundred_others(content):
    kinds = Counter(counter.kind for counter in content.counters)
    assert (kinds["common"], kinds["mana"], kinds["other"] >= 200) == (10, 6, True)
    for counter in content.counters:
        if "/" in counter.id:
            assert [counter.power, counter.toughness] == [int(it) for it in counter.id.split("/")]


@pytest.mark.parametrize("language", ["es", "fr"])
def test_every_word_is_translated(content, language):
    faces = [face for card in content.by_id.values() for face in card.faces]
    named = (*faces, *content.formats, *content.decks, *content.counters, *content.reactions)
    words = {it.name for it in named} | {it.text for it in (*faces, *content.reactions)}
    words |= {face.type_line for face in faces}
    lettered = {it for it in words if any(map(str.isalpha, it))}
    assert {it for it in lettered if not content.theme.wording(language, it)} == set()


def test_the_shipped_pool_has_every_effect_under_names_of_its_own():
    assert len({it.name for it in shipped().reactions}) == len(shipped().reactions) == 120
    assert min(Counter(it.effect for it in shipped().reactions).values()) >= 8


@pytest.mark.parametrize("language", ["en", "es", "fr"])
def test_no_two_cards_or_reactions_share_a_name(content, language):
    names = [face.name for card in content.cards for face in card.faces]
    names += [reaction.name for reaction in content.reactions]
    said = Counter(content.theme.wording(language, name) or name for name in names)
    assert [name for name, count in said.items() if count > 1] == []
