"""Card Table mods: how they are read, stacked and checked."""

from pathlib import Path

import pytest

from engine.cardtable.mods.loading import CARD_MODS
from engine.files import files_in
from engine.mods.bundle import Bundle
from engine.mods.loading import load
from engine.mods.manifest import open_mod
from engine.mods.problems import ModError
from game.store.mods.library import SHIPPED, find_mod
from game.words import themed
from tests.support.art import picture
from tests.support.cards import shipped
from tests.support.mods import manifest

ALONE = {
    "data/formats.toml": '[[format]]\nid = "free"\nname = "Free"\n',
    "data/cardset.toml": """
card = [{ id = "pike", name = "Pike", cost = "{1}{U}", type = "Creature", text = "Bites." }]
deck = [{ id = "pond", name = "Pond", main = { pike = 9 } }]
""",
}
PIKE, POND = '[[card]]\nid = "pike"\n', '[[deck]]\nid = "pond"\n'
FREE = '[[format]]\nid = "free"\n'
FILES = {"cardset": "data/cardset.toml", "formats": "data/formats.toml", "es": "locale/es.toml"}


def mod(name="mine", files=(), **texts):
    files = {FILES[file]: text for file, text in texts.items()} | dict(files)
    files["manifest.toml"] = manifest(name, 'game = "cards"')
    data = {file: it.encode() if isinstance(it, str) else it for file, it in files.items()}
    return open_mod(Bundle(name, data))


def over_pond(files=(), **texts):
    return load(CARD_MODS, [mod("pond", ALONE), mod(files=files, **texts)], find_mod, {"fish"})


@pytest.mark.parametrize(
    ("chosen", "above"),
    [
        (["starter-decks"], []),
        (["card-table"], []),
        (["card-table", "playing-cards"], ["playing-cards"]),
        (["playing-cards"], ["playing-cards"]),
    ],
)
def test_the_base_lies_once_under_a_list_that_cannot_stand_alone(chosen, above):
    loaded = load(CARD_MODS, [find_mod(SHIPPED / name) for name in chosen], find_mod)
    assert [it.manifest.id for it in loaded.mods] == ["card-table", "starter-decks", *above]


def test_a_mod_with_a_free_format_and_a_deck_stands_alone():
    loaded = over_pond()
    assert [it.manifest.id for it in loaded.mods] == ["pond", "mine"]
    assert (loaded.content.format.id, loaded.content.starter_deck(3).count()) == ("free", 9)


def test_a_card_takes_its_colours_and_mana_value_from_its_cost():
    text = 'cost = "{x}{2/w}{g}"\npower = 3\ntoughness = "1+*"\n'
    text += 'text = """\n Flying\r\n\n{T}:  Add {R}."""'
    card = over_pond(cardset=PIKE + text).content.named("PIKE")
    assert (card.mana_value, card.colours, card.identity) == (3, "WG", "WRG")
    assert (card.front.power, card.front.toughness) == ("3", "1+*")
    assert card.text == "Flying\n{T}: Add {R}."


@pytest.mark.parametrize(
    ("layout", "value", "turns"), [("transform", 2, True), ("split", 5, False)]
)
def test_two_entries_make_one_card_with_two_faces(layout, value, turns):
    eel = '[[card]]\nid = "eel"\nname = "Eel"\ncost = "{3}"\n'
    (card,) = over_pond(cardset=f'{eel}{PIKE}other_face = "eel"\nlayout = "{layout}"').content.cards
    assert (card.name, card.mana_value, card.is_double_faced) == ("Pike // Eel", value, turns)


def test_a_higher_mod_changes_only_the_counts_that_it_gives():
    eel = '[[card]]\nid = "eel"\nname = "Eel"\n'
    sides = 'companion = "eel"\nmain = { eel = 2 }\nsideboard = { eel = 1, pike = 0 }'
    (deck,) = over_pond(cardset=eel + POND + sides).content.decks
    assert [(it.card.name, it.count, it.section, it.companion) for it in deck.entries] == [
        ("Pike", 9, "main", False),
        ("Eel", 2, "main", False),
        ("Eel", 1, "sideboard", True),
    ]


def test_pictures_are_named_by_hash_so_that_they_travel():
    text = f'{PIKE}picture = "art/Pike.png"\n{POND}back = "pike.png"'
    content = over_pond({"art/pike.png": picture()}, cardset=text).content
    assert files_in(content) == (content.cards[0].front.picture,) == (content.decks[0].back,)


@pytest.mark.parametrize(
    ("file", "text", "line", "key", "words"),
    [
        ("cardset", PIKE + 'cost = "2G"', 3, "card.pike.cost", 'like "{2}{G}"'),
        ("cardset", PIKE + "power = 1.5", 3, "card.pike.power", "put it in quotes"),
        ("cardset", PIKE + "power = 99999", 3, "card.pike.power", "to 9,999"),
        ("cardset", PIKE + 'colours = "green"', 3, "card.pike.colours", 'like "G"'),
        ("cardset", PIKE + 'text = "a\\u001b"', 3, "card.pike.text", "plain text"),
        ("cardset", PIKE + 'other_face = "pyke"', 3, "card.pike.other_face", 'mean "pike"?'),
        ("cardset", PIKE + 'other_face = "pike"', 3, "card.pike.other_face", "front alone"),
        ("cardset", PIKE + "remove = true", 3, "card.pike.remove", "breaks deck.pond"),
        ("cardset", '[[card]]\nid = "eel"', 1, "card.eel.name", "is missing"),
        ("cardset", '[[token]]\nid = "pike"\nname = "P"', 2, "token.pike.id", "card's id too"),
        ("cardset", POND + "[deck.main]\npyke = 1", 4, "deck.pond.main.pyke", 'mean "pike"?'),
        ("cardset", POND + "main.pike = -1", 3, "deck.pond.main.pike", "from 0 to 500"),
        ("cardset", POND + 'main = ["pike"]', 3, "deck.pond.main", "must be a table"),
        ("cardset", POND + "sideboard.pike = 495", 1, "deck.pond", "limit of 500"),
        ("cardset", POND + 'companion = "pike"', 3, "deck.pond.companion", "in the sideboard"),
        ("formats", FREE + "life = 0", 3, "format.free.life", "from 1 to 9,999"),
        ("formats", FREE + 'zones = ["exil"]', 3, "format.free.zones", 'mean "exile"?'),
        ("formats", FREE + "min_cards = 9\nmax_cards = 8", 3, "format.free.min_cards", "above"),
        ("formats", FREE + "remove = true", 1, "format", "at least one"),
        ("formats", '[rules]\nformat = "fre"', 2, "rules.format", 'mean "free"?'),
        ("formats", "[rules]\nbest_of = 2", 2, "rules.best_of", "1, 3 or 5"),
    ],
)
def test_a_fault_is_one_error_with_its_line_key_and_mend(file, text, line, key, words):
    with pytest.raises(ModError) as caught:
        over_pond(**{file: text})
    (error,) = caught.value.problems
    assert (error.place.mod, error.place.line, error.key) == ("mine", line, key)
    assert words in error.message


@pytest.mark.parametrize(
    ("cardset", "formats", "words"),
    [
        (PIKE + 'icon = "fsh"', "", 'mean "fish"?'),
        ('[[counter]]\nid = "a"\nname = "A"\nicon = "fsh"', "", 'mean "fish"?'),
        (PIKE + 'picture = "art/gone.png"', "", "not in the mod's art/ folder"),
        (PIKE + 'color = "G"', "", 'mean "colours"?'),
        (POND + 'format = "fre"', "", 'mean "free"?'),
        (
            POND + 'format = "free"',
            FREE + "min_cards = 10",
            "at least 10 cards, and the deck has 9",
        ),
        (POND + 'format = "free"', FREE + "max_cards = 8", "at most 8"),
        (POND + 'format = "free"', FREE + "copies = 4", 'has 9 of "Pike"'),
        (POND + 'format = "free"', FREE + "commanders = 1", "needs a commander"),
    ],
)
def test_what_still_plays_is_a_warning(cardset, formats, words):
    (warning,) = over_pond(cardset=cardset, formats=formats).warnings
    assert words in warning.message


def test_rules_win_over_the_format_that_they_name():
    text = f"[rules]\nhand_size = 3\n{FREE}life = 9\nhand_size = 5\nhelpers = false"
    options = over_pond(formats=text).content.options
    assert (options.life, options.hand_size, options.auto_draw) == (9, 3, False)


def test_a_locale_translates_names_types_and_lines_of_text():
    spanish = 'card.pike = "Lucio"\ncard_type.pike = "Criatura"\ncard_text.pike = "Muerde.\\nNada."'
    theme = over_pond(es=spanish).content.theme
    said = [theme.wording("es_MX", words) for words in ("Pike", "Creature", "Bites.", "Pond")]
    assert said == ["Lucio", "Criatura", "Muerde.\nNada.", None]


def test_a_card_reads_in_the_players_language(monkeypatch):
    monkeypatch.setattr(themed, "language", lambda: "fr")
    themed.wear(shipped().theme)
    said = [themed.in_language(words) for words in ("Truffle Boar", "Nobody Knows")]
    assert said == ["Sanglier truffier", "Nobody Knows"]


def test_the_first_version_of_the_format_still_loads():
    sample = find_mod(Path(__file__).parents[2] / "samples" / "card-set-1")
    loaded = load(CARD_MODS, [sample], find_mod)
    deck = loaded.content.starter_deck(0)
    assert loaded.warnings == ()
    assert (deck.name, deck.count("main"), loaded.content.options.life) == ("Mill Pond", 24, 12)
