"""The deck editor's changes. Each gives a new deck, in which entries keep their ids."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

from msgspec.structs import replace

from engine.cardtable.model.cards import (
    MAX_COPIES,
    MAX_ENTRIES,
    Card,
    Deck,
    Entry,
    Face,
    Picture,
    Section,
    card_key,
)

Reason: TypeAlias = Literal[
    "no_such_entry",
    "bad_count",
    "too_many_entries",
    "unequal_swap",
    "bad_list_name",
    "list_name_taken",
    "too_many_lists",
]


class EditError(ValueError):
    def __init__(self, code: Reason) -> None:
        super().__init__(code)
        self.code = code


def entry_of(deck: Deck, entry_id: int) -> Entry:
    for entry in deck.entries:
        if entry.id == entry_id:
            return entry
    raise EditError("no_such_entry")


def add_card(deck: Deck, card: Card, count: int = 1, section: Section = "main") -> Deck:
    """More copies join those of the same printing."""
    if not 0 < count <= MAX_COPIES:
        raise EditError("bad_count")
    for entry in deck.section(section):
        if entry.card == card and not entry.companion:
            return set_count(deck, entry.id, entry.count + count)
    if len(deck.entries) >= MAX_ENTRIES:
        raise EditError("too_many_entries")
    return replace(deck, entries=(*deck.entries, Entry(card, count, section, id=_new_id(deck))))


def set_count(deck: Deck, entry_id: int, count: int) -> Deck:
    """A count of 0 removes the entry."""
    if not 0 <= count <= MAX_COPIES:
        raise EditError("bad_count")
    entry = entry_of(deck, entry_id)
    return _put(deck, entry, replace(entry, count=count) if count else None)


def move_copies(deck: Deck, entry_id: int, section: Section, count: int | None = None) -> Deck:
    """Put some of an entry's copies, or all, in another section."""
    entry = entry_of(deck, entry_id)
    count = entry.count if count is None else count
    if not 0 < count <= entry.count:
        raise EditError("bad_count")
    if section == entry.section:
        return deck
    if count == entry.count and all(it.card != entry.card for it in deck.section(section)):
        return _put(deck, entry, replace(entry, section=section, companion=False))
    return add_card(set_count(deck, entry.id, entry.count - count), entry.card, count, section)


def set_commanders(deck: Deck, entry_ids: Iterable[int]) -> Deck:
    """One copy of each leads the deck. Whoever led it before joins the main deck."""
    wanted = dict.fromkeys(entry_ids)
    for entry in deck.section("commander"):
        if entry.id not in wanted:
            deck = move_copies(deck, entry.id, "main")
    for entry_id in wanted:
        deck = move_copies(deck, entry_id, "commander", 1)
    return deck


def set_companion(deck: Deck, entry_id: int | None) -> Deck:
    """Which entry of the sideboard, if any, starts in the command zone."""
    if entry_id is not None and entry_of(deck, entry_id).section != "sideboard":
        raise EditError("no_such_entry")
    entries = tuple(replace(it, companion=it.id == entry_id) for it in deck.entries)
    return replace(deck, entries=entries)


def set_printing(deck: Deck, entry_id: int, card: Card) -> Deck:
    entry = entry_of(deck, entry_id)
    return _put(deck, entry, replace(entry, card=card))


def set_picture(deck: Deck, entry_id: int, picture: Picture, face: int = 0) -> Deck:
    card = entry_of(deck, entry_id).card
    faces = list(card.faces or [Face(card.name)])
    faces[face % len(faces)] = replace(card.face(face), picture=picture)
    return set_printing(deck, entry_id, replace(card, faces=tuple(faces)))


def swap(deck: Deck, going: Mapping[str, int], coming: Mapping[str, int]) -> Deck:
    """Between games: as many cards, by name, go to the sideboard as come from it."""
    if min((*going.values(), *coming.values()), default=0) < 0:
        raise EditError("bad_count")
    if sum(going.values()) != sum(coming.values()):
        raise EditError("unequal_swap")
    out, back = _copies_named(deck, "main", going), _copies_named(deck, "sideboard", coming)
    for entry_id, count in out.items():
        deck = move_copies(deck, entry_id, "sideboard", count)
    for entry_id, count in back.items():
        deck = move_copies(deck, entry_id, "main", count)
    return deck


def _copies_named(deck: Deck, section: Section, names: Mapping[str, int]) -> dict[int, int]:
    wanted: Counter[str] = Counter()
    for name, count in names.items():
        wanted[card_key(name)] += count
    taken = {}
    for entry in sorted(deck.section(section), key=lambda it: it.companion):
        if count := min(wanted[entry.card.key], entry.count):
            taken[entry.id] = count
            wanted[entry.card.key] -= count
    if wanted.total():
        raise EditError("no_such_entry")
    return taken


def _put(deck: Deck, old: Entry, new: Entry | None) -> Deck:
    entries = (new if entry is old else entry for entry in deck.entries)
    return replace(deck, entries=tuple(entry for entry in entries if entry is not None))


def _new_id(deck: Deck) -> int:
    """Not one that a list remembers, or a deleted copy would come back as another card."""
    ids = [entry.id for entry in deck.entries]
    for it in deck.lists:
        ids += [*it.commanders, *(pick.entry for pick in it.picks)]
    return max(ids, default=0) + 1
