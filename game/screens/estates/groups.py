"""A group is a colour and a letter, so that colour never stands alone."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from engine.estates.content import Content
from game.screens.table.dressing import behind
from game.stage.colour import rgba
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
PALETTE = (*NAMED_COLOURS.values(), *SPARE_COLOURS)


class GroupStyle(NamedTuple):
    colour: Colour
    letter: str


def group_style(content: Content, place: int) -> GroupStyle:
    """The style of a property's group. Letters follow the board, from Start."""
    group = content.properties[place].group
    number = list(content.groups).index(group)
    lap, letter = divmod(number, len(ascii_uppercase))
    chosen = tuple(
        content.theme.group(name).colour or NAMED_COLOURS.get(name, "") for name in content.groups
    )
    colour = _filled_in(chosen)[number]
    return GroupStyle(colour, ascii_uppercase[letter] + (str(lap + 1) if lap else ""))


@lru_cache(maxsize=8)
def _filled_in(chosen: tuple[Colour, ...]) -> tuple[Colour, ...]:
    """A group with no colour takes, of the least used, the one least like any on the board."""
    colours = [colour and behind(theme.INK, colour) for colour in chosen]
    for number in (number for number, colour in enumerate(chosen) if not colour):
        used = Counter(filter(None, colours))
        colours[number] = max(PALETTE, key=lambda it: (-used[it], _distance(it, used)))
    return tuple(colours)


def _distance(colour: Colour, others: Iterable[Colour]) -> float:
    return min((math.dist(rgba(colour), rgba(other)) for other in others), default=0)
