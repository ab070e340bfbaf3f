"""Small mods written in memory, over the shipped `base`."""

import pytest

from engine.estates.loading import ESTATES_MODS
from engine.mods.bundle import Bundle, refusal
from engine.mods.loading import load
from engine.mods.manifest import open_mod
from engine.mods.problems import ModError
from game.store.mods.bundles import read_bundle
from game.store.mods.library import SHIPPED

BASE = open_mod(read_bundle(SHIPPED / "base"))
TINY = """tile = [
  { id = "go", name = "Go", type = "go" },
  { id = "cell", name = "Cell", type = "jail" },
]
"""


def manifest(name, extra=""):
    return f'id = "{name}"\nversion = "1"\nauthor = "A"\nmin_game_version = "0.1.0"\n{extra}'


def mod(name="mine", head="", **files):
    texts = {f"data/{file}.toml": text for file, text in files.items()}
    texts["manifest.toml"] = manifest(name, head)
    data = {file: text.encode() if isinstance(text, str) else text for file, text in texts.items()}
    return open_mod(Bundle(name, data))


def stack(*mods, installed=()):
    shelf = {found.manifest.id: found for found in (BASE, *installed)}

    def find(name):
        if name not in shelf:
            raise refusal(name, "", "no such mod is installed")
        return shelf[name]

    return load(ESTATES_MODS, mods, find)


def errors(*mods, installed=()):
    with pytest.raises(ModError) as caught:
        stack(*mods, installed=installed)
    return [problem for problem in caught.value.problems if problem.severity == "error"]


def tile(loaded, name):
    return loaded.content.tiles[loaded.content.index[name]]
