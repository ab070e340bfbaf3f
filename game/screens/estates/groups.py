"""A group is a colour and a letter, so that colour never stands alone."""

from string import ascii_uppercase
from typing import NamedTuple

from engine.estates.content import Content
from game.screens.table.dressing import behind
from game.ui import Colour, theme

NAMED_COLOURS = {
    "brown": "#BA8662",
    "lightblue": "#7EC4EA",
    "pink": "#E37DB2",
    "orange": "#F29A45",
    "red": "#EC6A5E",
    "yellow": "#EBCB46",
    "green": "#4DB37A",
    "navy": "#7189EB",
    "utility": "#8F9BAE",
}
SPARE_COLOURS = ("#A98BE8", "#45BDB8", "#A9C94F", "#D9A88A", "#CE7890", "#5FA0D9", "#C2A24A")


class GroupStyle(NamedTuple):
    colour: Colour
    letter: str


def group_style(content: Content, place: int) -> GroupStyle:
    """The style of a property's group. Letters follow the board, from Start."""
    group = content.properties[place].group
    number = list(content.groups).index(group)
    lap, letter = divmod(number, len(ascii_uppercase))
    colour = NAMED_COLOURS.get(group, SPARE_COLOURS[number % len(SPARE_COLOURS)])
    if themed := content.theme.group(group).colour:
        colour = behind(theme.INK, themed)
    return GroupStyle(colour, ascii_uppercase[letter] + (str(lap + 1) if lap else ""))
