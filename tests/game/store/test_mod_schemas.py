"""An editor with the schemas agrees with the loader."""

import json
import re
import tomllib
from functools import cache

import pytest
from jsonschema import Draft7Validator

from engine.games import MOD_FORMATS
from game.store.mods.authoring import create_mod
from game.store.mods.library import SHIPPED, find_mod
from game.store.mods.schemas import schema_files, schema_path


@cache
def validator(game, file):
    schema = schema_files(game)[schema_path("locale/*.toml" if "locale/" in file else file)]
    return Draft7Validator(json.loads(schema))


def complaints(game, file, text):
    return [error.message for error in validator(game, file).iter_errors(tomllib.loads(text))]


@pytest.mark.parametrize(
    "path", sorted(SHIPPED.glob("*/manifest.toml")), ids=lambda p: p.parent.name
)
def test_every_shipped_mod_fits_the_schemas(path):
    mod = find_mod(path.parent)
    for file, data in mod.bundle.files.items():
        if file.endswith(".toml"):
            assert complaints(mod.manifest.game, file, data.decode()) == [], file


@pytest.mark.parametrize("game", MOD_FORMATS)
def test_each_file_of_a_new_mod_names_a_sound_schema_that_it_fits(game):
    for path in create_mod("Mine", game, "Me").rglob("*.toml"):
        text = path.read_text("utf-8")
        schema = json.loads((path.parent / re.match(r"#:schema (\S+)", text)[1]).read_bytes())
        Draft7Validator.check_schema(schema)
        Draft7Validator(schema).validate(tomllib.loads(text))


@pytest.mark.parametrize(
    ("file", "text", "fits"),
    [
        ("manifest.toml", 'id = "a"', False),
        ("rules.toml", "[rules]\nauction_protection = true", True),
        ("rules.toml", "[rules]\ngo_salery = 1", False),
        ("rules.toml", "[rules]\ngo_salary = -1", False),
        ("properties.toml", '[[tile]]\nid = "a"\nprice = 5\nafter = "b"', True),
        ("properties.toml", '[[tile]]\nid = "a"\nremove = true', True),
        ("properties.toml", "[[tile]]\nprice = 5", False),
        ("properties.toml", '[[tile]]\nid = "a"\ntype = "tax"\nprice = 5', False),
        ("properties.toml", '[[tile]]\nid = "a"\nrents = [1, 2]', False),
        ("cards.toml", '[[chance]]\nid = "a"\neffect = {amount = -5}', True),
        ("cards.toml", '[[chance]]\nid = "a"\neffect = {type = "pay_each", amount = -5}', False),
        ("theme.toml", '[colours]\npaper = "#FFEEDD"', True),
        ("theme.toml", '[colours]\npaper = "cream"', False),
        ("locale/es.toml", '[tile]\nstart = "Salida"', True),
        ("locale/es.toml", '[tiles]\nstart = "Salida"', False),
    ],
)
def test_a_schema_takes_partial_entries_and_refuses_mistakes(file, text, fits):
    assert (complaints("estates", file, text) == []) == fits


def test_a_key_shows_its_docstring_and_default():
    key = validator("estates", "manifest.toml").schema["properties"]["requires"]
    assert (key["description"], key["default"]) == ("The ids of mods to load underneath.", [])
