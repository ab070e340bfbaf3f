"""The cards that the editor offers for what has been typed."""

from collections.abc import Sequence

from engine.cardtable.model.cards import MAX_NAME, Card, Section, card_key, name_key
from game.decks.basics import BASICS
from game.decks.sets import CardSets


def offered(text: str, section: Section, sets: CardSets, found: Sequence[Card]) -> list[Card]:
    """Those of installed sets and of card data, the basic lands, and last the bare name."""
    cards = [*sets.search(text, section), *found]
    key, held = name_key(text), {card.key for card in cards}
    if section != "tokens":
        fitting = (it for it in BASICS.values() if all(word in it.key for word in key.split()))
        cards += [land for land in fitting if land.key not in held]
    cards.sort(key=lambda card: not (card.key.startswith(key) if key else card.front.cost))
    name = " ".join(text.split())[:MAX_NAME]
    is_new = any(map(str.isalpha, name)) and all(card.key != card_key(name) for card in cards)
    return [*cards, Card(name)] if is_new else cards
