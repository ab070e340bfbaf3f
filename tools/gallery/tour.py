"""The legs of the tour. Each is a module here with a function `leg(driver)`."""

from collections.abc import Callable
from importlib import import_module

from tools.gallery.driver import Driver

LEGS = [
    "kit",
    "controls",
    "front",
    "mods",
    "learning",
    "seats",
    "visiting",
    "talk",
    "online",
    "open_port",
    "online_feedback",
    "online_account",
    "online_hosting",
    "online_ranked",
    "settings",
    "dice",
    "estates_board",
    "estates_motion",
    "estates_decisions",
    "estates_dice",
    "themed",
    "estates_advice",
    "hints",
    "cards_decks",
    "cards_moments",
    "couch",
    "coming_back",
    "cards_menus",
    "replay",
    "cards_board",
    "cards_handling",
    "sound",
    "cards_dialogs",
    "cards_faces",
    "cards_setup",
    "cards_panel",
    "friends",
    "groups",
]

LONG_WORDS = ("Esperanza Villalobos",)
"""What the legs' players write that is meant to be too long. No other line may be cut short."""


def leg_named(name: str) -> Callable[[Driver], None]:
    leg: Callable[[Driver], None] = import_module(f"tools.gallery.{name}").leg
    return leg
