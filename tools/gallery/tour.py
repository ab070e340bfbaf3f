"""The legs of the tour. Each is a module under this folder with a function `leg(driver)`."""

from collections.abc import Callable
from importlib import import_module

from tools.gallery.driver import Driver

LEGS = [
    "common.kit",
    "common.controls",
    "common.front",
    "common.mods",
    "common.learning",
    "common.seats",
    "common.visiting",
    "common.talk",
    "online.hub",
    "online.open_port",
    "online.feedback",
    "online.account",
    "online.hosting",
    "online.ranked",
    "common.settings",
    "common.dice",
    "estates.board",
    "estates.motion",
    "estates.decisions",
    "estates.dice",
    "estates.themed",
    "estates.advice",
    "estates.hints",
    "cards.decks",
    "cards.moments",
    "cards.combat",
    "common.couch",
    "common.coming_back",
    "cards.menus",
    "common.replay",
    "cards.board",
    "cards.handling",
    "common.sound",
    "cards.dialogs",
    "cards.faces",
    "cards.setup",
    "cards.panel",
    "online.friends",
    "online.groups",
]

LONG_WORDS = ("Esperanza Villalobos",)
"""What the legs' players write that is meant to be too long. No other line may be cut short."""


def leg_named(name: str) -> Callable[[Driver], None]:
    leg: Callable[[Driver], None] = import_module(f"tools.gallery.{name}").leg
    return leg
