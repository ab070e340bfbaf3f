"""Who may lead a deck, and with whom. A card with no data gets the benefit of the doubt."""

import re

from engine.cardtable.model.cards import Card, Deck, Entry, card_key

_PARTNER = re.compile(r"^(partner(?: ?[—-] ?[^(\n]+?)?|friends forever) *(?:\(|$)", re.I | re.M)
_PARTNER_WITH = re.compile(r"^partner with ([^(\n]+)", re.I | re.M)


def may_command(card: Card) -> bool:
    if not card.is_known:
        return not card.is_basic
    if "can be your commander" in card.text.casefold():
        return True
    has_body = card.is_creature or bool(card.front.power)
    return card.has_type("legendary") and (has_body or card.has_type("background"))


def may_pair(one: Card, other: Card) -> bool:
    if not (one.is_known and other.is_known):
        return True
    return (
        bool(_partnerships(one) & _partnerships(other))
        or _invites(one, other)
        or _invites(other, one)
    )


def candidates(deck: Deck) -> tuple[Entry, ...]:
    """What an editor offers as commanders: those marked, those known to fit, then the unknown."""
    fitting = (
        e for e in deck.entries if e.section in ("main", "sideboard") and may_command(e.card)
    )
    return (*deck.section("commander"), *sorted(fitting, key=lambda e: not e.card.is_known))


def likely_commanders(deck: Deck) -> tuple[Entry, ...]:
    """Where lists leave an unmarked commander: alone in the sideboard, or first."""
    main, side = (
        deck.section("main"),
        tuple(e for e in deck.section("sideboard") if not e.companion),
    )
    if deck.count("commander") or not main:
        return ()
    repeated = sum(entry.count > 1 and not entry.card.is_basic for entry in main)
    if repeated > 1 or repeated == len(main):
        return ()
    if 0 < len(side) <= 2 and all(map(_could_lead, side)) and deck.count("main") != 100:
        return side
    if not _could_lead(main[0]):
        return ()
    pair = main[:2]
    if len(pair) == 2 and all(_could_lead(e) and e.card.is_known for e in pair):
        return pair if may_pair(pair[0].card, pair[1].card) else main[:1]
    return main[:1]


def _could_lead(entry: Entry) -> bool:
    return entry.count == 1 and may_command(entry.card)


def _partnerships(card: Card) -> set[str]:
    return {found.casefold() for found in _PARTNER.findall(card.text)}


def _invites(card: Card, other: Card) -> bool:
    text = card.text.casefold().replace("’", "'")
    return (
        other.key in map(card_key, _PARTNER_WITH.findall(card.text))
        or ("choose a background" in text and other.has_type("background"))
        or ("doctor's companion" in text and other.has_type("doctor"))
    )
