"""What a seat brings to the Card Table, and what the others are told of it."""

from typing import Annotated

from msgspec import Meta, Struct

from engine.cardtable.cards import MAX_LIST_NAME, Deck
from engine.cardtable.content import Content
from engine.rules import Seat


class Kit(Struct, frozen=True, omit_defaults=True):
    """A deck as it is played. The rest of the pool that its list is from stays at home."""

    deck: Deck
    list_name: Annotated[str, Meta(max_length=MAX_LIST_NAME)] = ""


def deck_for(content: Content, kit: Kit | None, seat: Seat) -> Deck:
    """Whoever brings nothing gets a starter deck."""
    return content.starter_deck(seat) if kit is None else kit.deck
