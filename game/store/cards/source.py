"""What a deck needs of card data: printed cards for the names in its list."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.cardtable.cards import Card


class Wanted(NamedTuple):
    """A card as a deck list names it. A printing that does not exist gives another."""

    name: str
    set: str = ""
    number: str = ""
    id: str = ""
    """Scryfall's, of one printing."""


class Lookup(NamedTuple):
    cards: Mapping[Wanted, Card]
    """Without those that were not found."""
    notices: tuple[str, ...] = ()
    """Translated sentences that say what is missing, and why."""
