"""A deck of bare names, made into one of printed cards. No entry is lost, moved or recounted."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.cardtable.cards import MAX_ENTRIES, Card, Deck, Entry
from engine.files import FileRef
from game.store.cards.catalogue import Catalogue, Progress
from game.store.cards.matching import Wanted, tidied

MAX_TOKENS_ADDED = 60


class Filled(NamedTuple):
    deck: Deck
    notices: tuple[str, ...] = ()


def filled(deck: Deck, catalogue: Catalogue, progress: Progress | None = None) -> Filled:
    """The deck with each bare name looked up, and with the tokens that those cards make."""
    bare = {entry.card: _wanted(entry.card) for entry in deck.entries if _is_bare(entry.card)}
    lookup = catalogue.find(bare.values(), progress)
    found = {card: lookup.cards[it] for card, it in bare.items() if it in lookup.cards}
    entries = [_printed(entry, found.get(entry.card)) for entry in deck.entries]
    tokens = catalogue.tokens_of(found.values())
    held = {_looks(entry.card) for entry in entries if entry.section == "tokens"}
    new = [card for card in tokens.cards if _looks(card) not in held]
    room = min(MAX_TOKENS_ADDED, MAX_ENTRIES - len(entries))
    last = max((entry.id for entry in entries), default=0)
    entries += [Entry(card, section="tokens", id=n) for n, card in enumerate(new[:room], last + 1)]
    notices = tuple(dict.fromkeys(lookup.notices + tokens.notices))
    return Filled(replace(deck, entries=tuple(entries)), notices)


def translated(deck: Deck, catalogue: Catalogue, language: str) -> Filled:
    """The deck with printings in a language, for those of its cards that have one."""
    results = catalogue.in_language([entry.card for entry in deck.entries], language)
    entries = map(_printed, deck.entries, results.cards)
    return Filled(replace(deck, entries=tuple(entries)), results.notices)


def _is_bare(card: Card) -> bool:
    """A mod's card has an id of its own kind, and is complete even with no text."""
    return not card.is_known and tidied(_wanted(card)).id == card.id.lower()


def _wanted(card: Card) -> Wanted:
    return Wanted(card.name, card.set, card.number, card.id)


def _printed(entry: Entry, card: Card | None) -> Entry:
    """A picture that the player gave stays on its face."""
    if card is None:
        return entry
    faces = list(card.faces)
    for index, face in enumerate(entry.card.faces[: len(faces)]):
        if isinstance(face.picture, FileRef):
            faces[index] = replace(faces[index], picture=face.picture)
    return replace(entry, card=replace(card, faces=tuple(faces)))


def _looks(token: Card) -> tuple[str, ...]:
    return token.key, token.colours, token.front.power, token.front.toughness, token.text
