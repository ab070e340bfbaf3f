"""Whether a deck may start a game of some format, and what is merely odd about it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Literal, TypeAlias

from msgspec import Struct

from engine.cardtable.decks.commanders import likely_commanders, may_command, may_pair
from engine.cardtable.decks.copies import most_copies
from engine.cardtable.decks.lists import deleted_copies, played
from engine.cardtable.model.cards import MAX_DECK_CARDS, Card, Deck, GameList
from engine.cardtable.model.content import Format

Code: TypeAlias = Literal[
    "too_few_cards",
    "too_many_cards",
    "needs_list",
    "too_many_copies",
    "no_commander",
    "too_many_commanders",
    "too_large_for_table",
    "outside_identity",
    "ineligible_commander",
    "invalid_pair",
    "deleted_copies",
    "copies_with_sideboard",
]
WARNINGS: tuple[Code, ...] = (
    "outside_identity",
    "ineligible_commander",
    "invalid_pair",
    "deleted_copies",
    "copies_with_sideboard",
)
"""The rest block a start."""


class Fault(Struct, frozen=True):
    code: Code
    names: tuple[str, ...] = ()
    """The cards at fault, which only the deck's owner may be told."""
    count: int = 0
    limit: int = 0

    @property
    def blocks(self) -> bool:
        return self.code not in WARNINGS


def check_deck(deck: Deck, format: Format, chosen: GameList | None = None) -> tuple[Fault, ...]:
    """All that is wrong with a deck, or with one of its lists. What blocks a start comes first."""
    brought = played(deck, chosen)
    faults = [*_size(brought, format, chosen is not None), *_copies(brought, format)]
    if format.commanders:
        faults += _commanders(brought, format)
    if chosen is not None and (gone := deleted_copies(deck, chosen)):
        faults.append(Fault("deleted_copies", count=gone))
    return tuple(sorted(faults, key=lambda fault: not fault.blocks))


def may_start(deck: Deck, format: Format, chosen: GameList | None = None) -> bool:
    return not any(fault.blocks for fault in check_deck(deck, format, chosen))


def infer_format(deck: Deck, formats: Sequence[Format]) -> Format:
    """The format that a deck names, or else the strictest that it fits."""
    if named := next((it for it in formats if it.id == deck.format), None):
        return named
    size = deck.count("main", "commander") + sum(
        entry.count for entry in likely_commanders(deck) if entry.section == "sideboard"
    )
    is_led = deck.count("commander") or any(it.commanders for it in deck.lists)
    for it in formats:
        is_singleton = it.commanders and 0 < it.max_cards <= size and not any(_copies(deck, it))
        if is_singleton or (it.commanders and is_led):
            return it
    fitting = [it for it in formats if not it.shared_deck and may_start(deck, it)]
    return max(fitting, key=lambda it: (it.min_cards, bool(it.copies)), default=formats[0])


def _size(deck: Deck, format: Format, is_list: bool) -> Iterator[Fault]:
    size = deck.count("main", "commander")
    if size < format.min_cards:
        yield Fault("too_few_cards", count=size, limit=format.min_cards)
    elif size > (format.max_cards or size):
        code: Code = "needs_list" if format.commanders and not is_list else "too_many_cards"
        yield Fault(code, count=size, limit=format.max_cards)
    elif deck.count() > MAX_DECK_CARDS:
        yield Fault("too_large_for_table", count=deck.count(), limit=MAX_DECK_CARDS)


def _copies(deck: Deck, format: Format) -> Iterator[Fault]:
    cards: dict[str, Card] = {}
    inside: Counter[str] = Counter()
    aside: Counter[str] = Counter()
    for entry in deck.entries:
        if entry.section in ("main", "commander", "sideboard"):
            cards.setdefault(entry.card.key, entry.card)
            (aside if entry.section == "sideboard" else inside)[entry.card.key] += entry.count
    for key, card in cards.items():
        limit = most_copies(card, format)
        if limit is not None and inside[key] > limit:
            yield Fault("too_many_copies", (card.name,), inside[key], limit)
        elif limit is not None and inside[key] + aside[key] > limit:
            yield Fault("copies_with_sideboard", (card.name,), inside[key] + aside[key], limit)


def _commanders(deck: Deck, format: Format) -> Iterator[Fault]:
    count = deck.count("commander")
    if not count:
        yield Fault("no_commander")
        return
    if count > format.commanders:
        yield Fault("too_many_commanders", count=count, limit=format.commanders)
        return
    leaders = deck.cards("commander")
    is_lone_background = count == 1 and leaders[0].has_type("background")
    if unfit := _names(card for card in leaders if is_lone_background or not may_command(card)):
        yield Fault("ineligible_commander", unfit)
    for one, other in combinations(leaders, 2):
        if not may_pair(one, other):
            yield Fault("invalid_pair", (one.name, other.name))
    if all(card.is_known for card in leaders):
        allowed = {colour for card in leaders for colour in card.identity}
        cards = (entry.card for entry in deck.section("main"))
        if strays := _names(card for card in cards if not allowed.issuperset(card.identity)):
            yield Fault("outside_identity", strays)


def _names(cards: Iterable[Card]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(card.name for card in cards))
