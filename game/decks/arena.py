"""A deck as Arena's text, which nearly every program reads."""

from collections.abc import Iterable

from engine.cardtable.model.cards import Card, Deck, Entry
from game.decks.readers.names import tidy

_BOTH_NAMES = ("split", "normal")
"""Arena calls a card of any other layout by its front."""


def arena_text(deck: Deck) -> str:
    """Planes and schemes get headings of their own. Tokens, lists and pictures are not written."""
    sections = {
        "Commander": deck.section("commander"),
        "Companion": tuple(entry for entry in deck.entries if entry.companion),
        "Deck": deck.section("main"),
        "Sideboard": deck.section("sideboard"),
        "Planes": deck.section("planes"),
        "Schemes": deck.section("schemes"),
    }
    blocks = [f"About\nName {tidy(deck.name)}\n"] if deck.name.strip() else []
    blocks += [_block(heading, entries) for heading, entries in sections.items() if entries]
    return "\n".join(blocks)


def _block(heading: str, entries: Iterable[Entry]) -> str:
    return "".join([f"{heading}\n", *(f"{it.count} {_printing(it.card)}\n" for it in entries)])


def _printing(card: Card) -> str:
    name = tidy(card.name if card.layout in _BOTH_NAMES else card.front.name)
    if not (card.set.isalnum() and 2 <= len(card.set) <= 6):
        return name
    number = card.number if any(map(str.isdigit, card.number)) else ""
    return f"{name} ({card.set.upper()}) {number}".rstrip()
