"""What a seat brings to the Card Table, and what the others are told of it."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.cardtable.core.handlers import Area
from engine.cardtable.decks.legality import check_deck
from engine.cardtable.decks.lists import played
from engine.cardtable.model.cards import MAX_LIST_NAME, Deck, GameList
from engine.cardtable.model.content import Content
from engine.rules import KitLabel, Seat

AREA = Area(
    refusals={
        "deck_too_few_cards": "A deck has too few cards for this format.",
        "deck_too_many_cards": "A deck has too many cards for this format.",
        "deck_needs_list": "A deck is too large for this format, and needs a game list.",
        "deck_too_many_copies": "A deck has too many copies of a card.",
        "deck_no_commander": "A deck has no commander.",
        "deck_too_many_commanders": "A deck has too many commanders.",
        "deck_too_large_for_table": "A deck has more than 500 cards in all.",
        "deck_outside_identity": "A deck has cards outside its commander’s colours.",
        "deck_ineligible_commander": "A deck is led by a card that is not usually a commander.",
        "deck_invalid_pair": "A deck has two commanders that do not usually go together.",
        "deck_deleted_copies": "A game list names cards that are no longer in its deck.",
        "deck_copies_with_sideboard": "With its sideboard, a deck has too many copies of a card.",
    }
)


class Kit(Struct, frozen=True, omit_defaults=True):
    """A deck as it is played. The rest of the pool that its list is from stays at home."""

    deck: Deck
    list_name: Annotated[str, Meta(max_length=MAX_LIST_NAME)] = ""


def kit_of(deck: Deck, chosen: GameList | None = None) -> Kit:
    return Kit(replace(played(deck, chosen), tags=()), chosen.name if chosen else "")


def label(content: Content, kit: Kit | None, seat: Seat) -> KitLabel:
    """Faults are told by their codes, since the cards at fault are the owner's secret."""
    deck = deck_for(content, kit, seat)
    faults = check_deck(deck, content.format)
    problems, warnings = (
        tuple(dict.fromkeys(f"deck_{fault.code}" for fault in faults if fault.blocks == blocks))
        for blocks in (True, False)
    )
    size = deck.count("main", "commander")
    return KitLabel(deck.name, kit.list_name if kit else "", size, problems, warnings)


def deck_for(content: Content, kit: Kit | None, seat: Seat) -> Deck:
    """Whoever brings nothing gets a starter deck."""
    return content.starter_deck(seat) if kit is None else kit.deck
