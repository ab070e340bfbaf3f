"""The measures and colours of frames, and the sixteen colours that players choose from."""

from typing import NamedTuple

from engine.cardtable.model.cards import Face, colours_in, in_order
from game.i18n import N_
from game.ui import Colour, theme

ROUNDING = 0.055
NAMED_WIDTH = 56
"""A narrower card has no words."""

EDGE = "#0B1017"
FAINT = "#4A5568"
"""Lesser words on paper."""
BLACK = "#000000"
WHITE = "#FFFFFF"

COLOUR_NAMES = {
    "#F0705F": N_("Red"),
    "#F0893A": N_("Orange"),
    "#F2C14E": N_("Gold"),
    "#F3EA6B": N_("Yellow"),
    "#A9D65C": N_("Lime"),
    "#58C98B": N_("Green"),
    "#3CC4BE": N_("Teal"),
    "#9BDDF5": N_("Sky"),
    "#5E9CF0": N_("Blue"),
    "#A79BF5": N_("Purple"),
    "#DD7FE0": N_("Magenta"),
    "#F7A8C6": N_("Pink"),
    "#C19366": N_("Brown"),
    "#F4F1E8": N_("White"),
    "#9FA9B6": N_("Grey"),
    "#20242C": N_("Black"),
}
PALETTE: tuple[Colour, ...] = tuple(COLOUR_NAMES)
"""What the colour of a label, highlight, marker or note stands for."""


class Ink(NamedTuple):
    frame: Colour
    scene: Colour
    """The sky of the art."""

    @property
    def title(self) -> Colour:
        return max((theme.INK, WHITE), key=lambda ink: theme.contrast(ink, self.frame))


INKS = {
    "W": Ink("#E2D5A6", "#A8935A"),
    "U": Ink("#2C6FB7", "#2F7CC4"),
    "B": Ink("#4B4059", "#65507F"),
    "R": Ink("#BC4530", "#C8502F"),
    "G": Ink("#2C7C4A", "#389158"),
}
GOLD = Ink("#DDB24C", "#B08A34")
METAL = Ink("#A9B6C4", "#66798E")
NEUTRAL = Ink("#5C6B80", "#55667E")
LAND = Ink("#7F674A", "#8A7150")
ABILITY = Ink("#1F6F78", "#258591")
PLANE = Ink("#3F4A9C", "#5560C0")
SCHEME = Ink("#6E2438", "#93324C")

BASIC_TYPES = {"plains": "W", "island": "U", "swamp": "B", "mountain": "R", "forest": "G"}


def is_land(face: Face) -> bool:
    return face.has_type("land") or (not face.type_line and bool(mana_made(face)))


def mana_made(face: Face) -> str:
    """The colours that a land gives. A basic one may be known by its name alone."""
    words = (face.type_line or face.name.removeprefix("Snow-Covered ").replace(" ", "")).casefold()
    basics = (colour for word, colour in BASIC_TYPES.items() if word in words.split())
    return in_order((*basics, colours_in(face.text)))


def colours_of(face: Face) -> str:
    return mana_made(face) if is_land(face) else face.colours or colours_in(face.cost)


def ink_of(face: Face) -> Ink:
    colours = colours_of(face)
    if is_land(face):
        return Ink(LAND.frame, INKS[colours[0]].scene) if len(colours) in (1, 2) else LAND
    if colours:
        return INKS[colours] if len(colours) == 1 else Ink(GOLD.frame, INKS[colours[0]].scene)
    if face.has_type("plane") or face.has_type("phenomenon"):
        return PLANE
    if face.has_type("scheme"):
        return SCHEME
    return METAL if face.has_type("artifact") else NEUTRAL
