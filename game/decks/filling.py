"""A list's names, made into printed cards. No entry is lost, moved or recounted."""

from collections.abc import Iterable
from dataclasses import replace as changed

from msgspec.structs import replace

from engine.cardtable.model.cards import MAX_ENTRIES, Card, Deck, Entry
from engine.files import FileRef
from game.decks.basics import stand_in
from game.decks.problems import Note
from game.decks.reading import Reading
from game.decks.sets import CardSets
from game.store.cards.catalogue import Catalogue, Progress
from game.store.cards.matching import Wanted, tidied

MAX_TOKENS_ADDED = 60


def filled(
    reading: Reading, sets: CardSets, catalogue: Catalogue, progress: Progress | None = None
) -> Reading:
    """With the tokens that its cards make. It may wait for the network, and keeps unknown names."""

    def installed(entry: Entry) -> Card | None:
        name = entry.card.name
        written = reading.spellings.get(name, name)
        return sets.card_named(written, entry.section) or sets.card_named(name, entry.section)

    def at_hand(entry: Entry) -> Card | None:
        return entry.card if entry.card.is_known else installed(entry) or stand_in(entry.card)

    # `Forest (M21) 274` asks for a real printing, so a set's own Forest is only its second choice.
    entries = [
        _printed(it, installed(it)) if _is_lacking(it.card) and not it.card.set else it
        for it in reading.deck.entries
    ]
    wanted = {it: _wanted(it.card) for it in entries if _is_lacking(it.card)}
    spare = {asked for it, asked in wanted.items() if at_hand(it)}
    lookup = catalogue.find(wanted.values(), progress, optional=spare)
    found = {it: lookup.cards[asked] for it, asked in wanted.items() if asked in lookup.cards}
    tokens = catalogue.tokens_of(card for it, card in found.items() if not it.card.is_known)
    entries = [_printed(it, found.get(it) or at_hand(it)) if it in wanted else it for it in entries]
    return _with(reading, _with_tokens(entries, tokens.cards), lookup.notices + tokens.notices)


def translated(reading: Reading, catalogue: Catalogue, language: str) -> Reading:
    """With printings in a language, for those of its cards that have one."""
    entries = reading.deck.entries
    results = catalogue.in_language([entry.card for entry in entries], language)
    return _with(reading, map(_printed, entries, results.cards), results.notices)


def lacks_cards(deck: Deck) -> bool:
    """Whether card data may have something to add."""
    return any(_is_lacking(entry.card) for entry in deck.entries)


def unknown_names(deck: Deck) -> list[str]:
    bare = (it.card.name for it in deck.entries if not (it.card.is_known or it.card.id))
    return list(dict.fromkeys(bare))


def _is_lacking(card: Card) -> bool:
    if not card.id:
        return not card.is_known or card.is_basic
    # A mod's card has an id of its own kind, and is complete even with no text or picture.
    is_printing = bool(tidied(_wanted(card)).id)
    return is_printing and not (card.faces and all(face.picture for face in card.faces))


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


def _with_tokens(entries: list[Entry], tokens: Iterable[Card]) -> list[Entry]:
    held = {_looks(entry.card) for entry in entries if entry.section == "tokens"}
    room = min(MAX_TOKENS_ADDED, MAX_ENTRIES - sum(entry.count for entry in entries))
    new = [card for card in tokens if _looks(card) not in held][:room]
    first = max((entry.id for entry in entries), default=0) + 1
    return entries + [Entry(card, section="tokens", id=n) for n, card in enumerate(new, first)]


def _looks(token: Card) -> tuple[str, ...]:
    return token.key, token.colours, token.front.power, token.front.toughness, token.text


def _with(reading: Reading, entries: Iterable[Entry], notices: Iterable[str]) -> Reading:
    notes = dict.fromkeys((*reading.notes, *(Note("card_data", notice) for notice in notices)))
    return changed(reading, deck=replace(reading.deck, entries=tuple(entries)), notes=tuple(notes))
