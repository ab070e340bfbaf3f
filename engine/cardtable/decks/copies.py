"""How many copies of a card a format allows."""

import re

from engine.cardtable.model.cards import Card
from engine.cardtable.model.content import Format

_ANY_NUMBER = re.compile(r"deck can have any number of cards named", re.I)
_UP_TO = re.compile(r"deck can have up to (\w+) cards named", re.I)
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_BY_NAME: dict[str, int | None] = {
    "cid, timeless artificer": None,
    "dragon's approach": None,
    "hare apparent": None,
    "persistent petitioners": None,
    "rat colony": None,
    "relentless rats": None,
    "shadowborn apostle": None,
    "slime against humanity": None,
    "tempest hawk": None,
    "templar knight": None,
    "seven dwarves": 7,
    "nazgul": 9,
}
"""So that such a deck can start with no card data."""


def most_copies(card: Card, format: Format) -> int | None:
    """None is any number."""
    if not format.copies or card.is_basic or _ANY_NUMBER.search(card.text):
        return None
    if (found := _UP_TO.search(card.text)) and found[1].lower() in _NUMBERS:
        return _NUMBERS.index(found[1].lower()) + 2
    return _BY_NAME.get(card.key, format.copies)
