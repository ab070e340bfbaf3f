import tomllib
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.estates.content import Content
from engine.mods.bundle import Bundle
from engine.mods.manifest import GAME_VERSION, open_mod
from engine.mods.outline import key_lines
from engine.mods.problems import MAX_PROBLEMS, ModError
from tests.support.mods import TINY, errors, manifest, mod, stack, tile

ROPE = '[[tile]]\nid = "rope_walk"\n'
FILM = '[[chance]]\nid = "film_crew"\n'
SLUMP = '[[event]]\nid = "rent_slump"\n'
TAXED = 'effect = "wealth_tax"'

FAULTS = [
    ("properties", ROPE + "price = 0", 3, "tile.rope_walk.price", "from 1 to 1,000,000, not 0"),
    ("properties", ROPE + 'price = "60"', 3, "tile.rope_walk.price", "without quotes"),
    ("properties", ROPE + "price = 6.5", 3, "tile.rope_walk.price", "whole number"),
    ("properties", ROPE + "price = nan", 3, "tile.rope_walk.price", "not nan"),
    ("properties", ROPE + "price = 0x" + "f" * 9000, 3, "tile.rope_walk.price", "huge"),
    ("properties", ROPE + "price = 1,500", 3, "price", "plain digits"),
    ("properties", ROPE + "price =\u00a060", 3, "price", "unusual space, U+00A0"),
    ("properties", "```toml\n" + ROPE, 1, "", "start the line with #"),
    ("properties", ROPE + "name = “Rope”", 3, "name", "straight quotes"),
    ("properties", ROPE + 'name = "\\u001b[2J"', 3, "tile.rope_walk.name", "plain text"),
    ("properties", ROPE + "rents = [1, 2]", 3, "tile.rope_walk.rents", "list of 6"),
    ("properties", ROPE + 'type = "proprety"', 3, "tile.rope_walk.type", 'mean "property"?'),
    ("properties", ROPE + 'type = "tax"', 1, "tile.rope_walk.amount", "is missing"),
    ("properties", ROPE + 'type = "community"', 3, "tile.rope_walk.type", "add a [[community]]"),
    ("properties", ROPE + 'after = "eel_qay"', 3, "tile.rope_walk.after", 'mean "eel_quay"?'),
    ("properties", ROPE + ROPE, 4, "tile.rope_walk.id", "already used on line 2"),
    ("properties", '[[tile]]\nid = "expo"\ntype = "jail"', 3, "tile.expo.type", "one jail"),
    ("properties", '[[tile]]\nid = "jail"\nremove = true', 1, "tile", "no jail"),
    ("properties", '[[tile]]\nid = "jail"\ntype = "jial"', 3, "tile.jail.type", 'mean "jail"?'),
    ("properties", '[[tile]]\nid = "start"\ntype = "spotlight"', 3, "tile.start.type", "Start"),
    ("properties", '[[tile]]\nid = "audit"\nmax_pct = 2', 3, "tile.audit.min_pct", "above"),
    ("properties", '[[tile]]\nname = "X"', 1, "tile.id", "needs an id"),
    ("properties", '[tile]\nid = "x"', 1, "tile", "[[tile]]"),
    ("cards", FILM + 'effect = "money"', 3, "chance.film_crew.effect", "a table with a type"),
    (
        "cards",
        FILM + '[chance.effect]\ntype = "move_to"\ntile = "expoo"',
        5,
        "chance.film_crew.effect.tile",
        'mean "expo"?',
    ),
    ("rules", "[rules]\nvelocity_max = 2", 2, "rules.velocity_min", "below velocity_max"),
    ("rules", "[rules]\nvelocity_max = 256", 2, "rules.velocity_max", "2 to 255"),
    ("rules", "[[rules]]\ngo_salary = 1", 1, "rules", "[rules], once"),
    ("rules", "[rules]\ngo_salary = " + "9" * 9000, 0, "", "digits"),
    ("rules", "[rules]\n# caf\xe9".encode("cp1252"), 2, "", "save the file as UTF-8"),
    ("events", "[forecast]\ngap_turns = 0", 2, "forecast.gap_turns", "1 or more"),
    ("events", SLUMP + TAXED, 3, "event.rent_slump.magnitude_pct", "0 to 100"),
]


@pytest.mark.parametrize(("file", "text", "line", "key", "mend"), FAULTS, ids=range(len(FAULTS)))
def test_one_fault_is_one_error_with_file_line_key_and_mend(file, text, line, key, mend):
    [error] = errors(mod(**{file: text}))
    assert (error.place.mod, error.place.file) == ("mine", f"data/{file}.toml")
    assert (error.place.line, error.key) == (line, key)
    assert mend in error.message


def test_all_the_errors_come_at_once():
    broken = mod(
        head="name = 5",
        properties=ROPE + 'price = -1\nrents = [1]\n[[tile]]\nid = "jail"\nremove = true',
        cards=FILM + 'effect = { type = "move_to", tile = "moon" }',
        rules="[rules]\ngo_salary = -1\nvelocity_min = 9",
    )
    assert {error.key for error in errors(broken)} == {
        "name",
        "tile",
        "tile.rope_walk.price",
        "tile.rope_walk.rents",
        "chance.film_crew.effect.tile",
        "rules.go_salary",
        "rules.velocity_min",
    }


def test_an_unreadable_board_does_not_make_its_cards_look_wrong():
    cards = '[[chance]]\nid = "c"\ntext = "C"\neffect = { type = "move_to", tile = "cell" }'
    broken = mod(properties=TINY + "oops", cards=cards, rules="[rules]\ngo_salary = -1")
    assert [e.place.file for e in errors(broken)] == ["data/properties.toml", "data/rules.toml"]


def test_a_misspelt_id_in_a_partial_entry_is_pointed_out():
    first, *_ = errors(mod(properties='[[tile]]\nid = "rope_wlak"\nprice = 5'))
    assert 'this id is new; did you mean "rope_walk"?' in first.message


@pytest.mark.parametrize(
    ("files", "advice"),
    [
        ({"rules": "[rules]\ngo_salery = 1"}, 'did you mean "go_salary"?'),
        ({"rules": "[rule]\ngo_salary = 1"}, 'did you mean "rules"?'),
        ({"rules": "go_salary = 1"}, "put it under [rules]"),
        ({"cards": "[rules]\ngo_salary = 1"}, "move it to data/rules.toml"),
        ({"rule": "[rules]\ngo_salary = 1"}, 'did you mean "data/rules.toml"?'),
        ({"properties": ROPE + "prise = 1"}, 'did you mean "price"?'),
        ({"properties": '[[tile]]\nid = "audt"\nremove = true'}, 'did you mean "audit"?'),
        ({"head": 'descripton = "x"'}, 'did you mean "description"?'),
    ],
)
def test_what_is_ignored_is_a_warning_with_advice(files, advice):
    loaded = stack(mod(**files))
    [warning] = loaded.warnings
    assert advice in warning.message
    assert loaded.content == stack().content


def test_a_problem_cannot_drive_the_terminal():
    [warning] = stack(mod(rules='[rules]\n"\\u001b[2J\\n" = 1')).warnings
    assert str(warning).isprintable()


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_reads_the_same_however_an_editor_saved_it(encoding, ending):
    def saved(text):
        return mod(properties=(ROPE + text).replace("\n", ending).encode(encoding))

    assert tile(stack(saved('name = "Café 東"\n')), "rope_walk").name == "Café 東"
    assert errors(saved("\nprice = 0\n"))[0].place.line == 4


def test_true_is_one_and_a_whole_float_is_a_number():
    rules = stack(mod(rules="[rules]\nwin_full_groups = true\ngo_salary = 250.0")).content.rules
    assert [repr(rules.win_full_groups), repr(rules.go_salary)] == ["1", "250"]


def test_a_gap_of_zero_is_harmless_without_events():
    assert stack(mod(properties=TINY, events="[forecast]\ngap_turns = 0")).content.events == ()


@pytest.mark.parametrize(
    "text",
    ["a = " + "[" * 100_000, "a = " + "{b = " * 33 + "1" + "}" * 33, "a." * 100_000 + "a = 1"],
    ids=["lists", "tables", "dots"],
)
def test_nesting_has_a_limit(text):
    [error] = errors(mod(rules=text))
    assert "limit of 32 levels" in error.message


def test_brackets_in_text_and_comments_are_not_nesting():
    name = "[" * 50
    assert tile(stack(mod(properties=f'{ROPE}name = "{name}" # {name}')), "rope_walk").name == name


def parks(count):
    return "".join(f'[[tile]]\nid="p{n}"\nname="P"\ntype="free_parking"\n' for n in range(count))


def test_a_board_has_at_most_400_tiles():
    assert len(stack(mod(properties=parks(368))).content.tiles) == 400
    for count in (369, 900):
        assert "more tiles than the limit of 400" in errors(mod(properties=parks(count)))[0].message


def test_both_decks_together_have_at_most_5000_cards():
    card = '[[community]]\nid="c{}"\ntext=""\neffect.type="go_to_jail"\n'
    [error] = errors(mod(cards="".join(map(card.format, range(4990)))))
    assert "more cards than the limit of 5,000" in error.message


def test_a_flood_of_errors_is_cut_short():
    found = errors(mod(cards="".join(f'[[chance]]\nid = "c{n}"\n' for n in range(300))))
    assert len(found) == MAX_PROBLEMS + 1
    assert "only the first" in found[-1].message


@pytest.mark.parametrize(
    ("text", "key", "mend"),
    [
        (manifest("m").replace("0.1.0", "99.0"), "min_game_version", "update Parlour"),
        (manifest("m").replace("0.1.0", "soon"), "min_game_version", "a version such as"),
        (manifest("m").replace('"1"', "1.0"), "version", "put it in quotes"),
        (manifest("m").replace('author = "A"', ""), "author", "is missing"),
        (manifest("m", 'requires = "base"'), "requires", "square brackets"),
    ],
)
def test_a_manifest_is_checked(text, key, mend):
    [error] = errors(open_mod(Bundle("m", {"manifest.toml": text.encode()})))
    assert (error.place.file, error.key) == ("manifest.toml", key)
    assert mend in error.message


def test_mods_are_held_to_the_projects_own_version():
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text("utf-8"))
    assert project["project"]["version"] == GAME_VERSION


def test_lines_are_found_past_text_that_looks_like_keys():
    text = '''[[a]]
note = """
[[a]]
x = 1"""
[[a]]  # x = 2
'x' = 3
[a.b]
list = [
  1.5,
  { "y\\u0031" = 1 },
]'''
    lines = key_lines(text)
    assert ("a", 0, "x") not in lines
    assert lines["a", 1, "x"] == 6
    assert lines["a", 1, "b", "list", 1, "y1"] == 10


KEYS = ["id", "type", "name", "price", "effect", "effect.type", "effect.tile", "after", "remove"]
VALUES = ['"jail"', '"go"', '"film_crew"', '"move_to"', '""', "-1", "true", "[]", "[{}]", "{}"]
ENTRIES = st.dictionaries(st.sampled_from(KEYS), st.sampled_from([*VALUES, "inf", "2020-01-01"]))


@settings(max_examples=100)
@given(st.sampled_from(VALUES[:3]), ENTRIES, st.text("[]{}=,.\"'#\\\n a1", max_size=12))
def test_any_mod_gives_content_that_guests_accept_or_an_error_that_says_why(name, keys, noise):
    body = "".join(f"{key} = {value}\n" for key, value in ({"id": name} | keys).items())
    for files in ({"properties": "[[tile]]\n" + body}, {"cards": "[[chance]]\n" + body}):
        try:
            content = stack(mod(**files, events=noise)).content
        except ModError as error:
            assert error.problems[0].message
        else:
            assert msgspec.msgpack.decode(msgspec.msgpack.encode(content), type=Content) == content
