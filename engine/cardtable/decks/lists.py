"""Game lists: named selections of a deck's copies. A list may be incomplete, or out of date."""

from collections import Counter
from typing import Final, NamedTuple

from msgspec.structs import replace

from engine.cardtable.decks.copies import most_copies
from engine.cardtable.decks.editing import EditError, entry_of
from engine.cardtable.model.cards import (
    MAX_LIST_NAME,
    MAX_LISTS,
    Deck,
    Entry,
    GameList,
    Pick,
    name_key,
)
from engine.cardtable.model.content import Format

CHOSEN_FROM: Final = ("main", "commander")
"""The other sections accompany every list."""


class Group(NamedTuple):
    """A row of the list editor: every printing of one card."""

    name: str
    entries: tuple[Entry, ...]
    chosen: int


def list_named(deck: Deck, name: str) -> GameList | None:
    return next((it for it in deck.lists if name_key(it.name) == name_key(name)), None)


def played(deck: Deck, chosen: GameList | None = None) -> Deck:
    """The deck that comes to the table: what is left of a list, and what accompanies it."""
    if chosen is None:
        return replace(deck, lists=())
    leading, picked = Counter(chosen.commanders), _picked(chosen)
    entries, spare_id = [], max((entry.id for entry in deck.entries), default=0)
    for entry in deck.entries:
        if entry.section not in CHOSEN_FROM:
            entries.append(entry)
            continue
        leads = min(leading[entry.id], entry.count)
        if follows := min(picked[entry.id], entry.count - leads):
            entries.append(replace(entry, count=follows, section="main"))
        if leads:
            spare_id += 1
            id = spare_id if follows else entry.id
            entries.append(replace(entry, count=leads, section="commander", id=id))
    return replace(deck, entries=tuple(entries), lists=())


def size_of(chosen: GameList) -> int:
    return len(chosen.commanders) + sum(pick.count for pick in chosen.picks)


def deleted_copies(deck: Deck, chosen: GameList) -> int:
    return size_of(chosen) - played(deck, chosen).count(*CHOSEN_FROM)


def without_deleted(deck: Deck, chosen: GameList) -> GameList:
    held = Counter({e.id: e.count for e in deck.entries if e.section in CHOSEN_FROM})
    leading = Counter(chosen.commanders) & held
    return _with(chosen, _picked(chosen) & (held - leading), tuple(leading.elements()))


def whole_list(deck: Deck, name: str) -> GameList:
    """A list of everything, to begin from."""
    picks = tuple(Pick(entry.id, entry.count) for entry in deck.section("main"))
    return GameList(name, picks, tuple(entry.id for entry in deck.section("commander"))[:8])


def pick(deck: Deck, chosen: GameList, entry_id: int, count: int, format: Format) -> GameList:
    """Choose so many of an entry's copies. In singleton, one printing displaces another."""
    entry = _choosable(deck, entry_id)
    picked, leading = _picked(chosen), chosen.commanders
    if count > 0 and most_copies(entry.card, format) == 1:
        count = 1
        picked, leading = _displace(deck, chosen, entry)
    picked[entry.id] = min(count, entry.count - leading.count(entry.id))
    return _with(chosen, picked, leading)


def toggle_commander(deck: Deck, chosen: GameList, entry_id: int, format: Format) -> GameList:
    """One commander too many replaces the last. Whoever steps down stays in the list."""
    entry = _choosable(deck, entry_id)
    picked, leading = _picked(chosen), chosen.commanders
    if entry.id in leading:
        picked[entry.id] += 1
        return _with(chosen, picked, tuple(id for id in leading if id != entry.id))
    if most_copies(entry.card, format) == 1:
        picked, leading = _displace(deck, chosen, entry)
    picked[entry.id] = min(picked[entry.id], entry.count - 1)
    staying = max(format.commanders, 1) - 1
    picked.update(leading[staying:])
    return _with(chosen, picked, (*leading[:staying], entry.id))


def groups(
    deck: Deck, chosen: GameList, name: str = "", type: str = "", is_chosen: bool | None = None
) -> list[Group]:
    """The editor's rows, by name, that pass its filters."""
    taken = _picked(chosen) + Counter(chosen.commanders)
    by_key: dict[str, list[Entry]] = {}
    for entry in deck.entries:
        if entry.section in CHOSEN_FROM:
            by_key.setdefault(entry.card.key, []).append(entry)
    rows = (
        Group(same[0].card.name, tuple(same), sum(min(taken[e.id], e.count) for e in same))
        for _, same in sorted(by_key.items())
    )
    return [
        row
        for row in rows
        if name_key(name) in name_key(row.name)
        and all(map(row.entries[0].card.has_type, type.split()))
        and is_chosen in (None, row.chosen > 0)
    ]


def save_list(deck: Deck, chosen: GameList, replacing: str = "") -> Deck:
    """Add a list, or put it in place of the one called `replacing`. Raises `EditError`."""
    chosen = replace(chosen, name=" ".join(chosen.name.split()))
    if not 0 < len(chosen.name) <= MAX_LIST_NAME:
        raise EditError("bad_list_name")
    old = list_named(deck, replacing)
    if list_named(deck, chosen.name) is not None and list_named(deck, chosen.name) is not old:
        raise EditError("list_name_taken")
    if old is not None:
        return replace(deck, lists=tuple(chosen if it is old else it for it in deck.lists))
    if len(deck.lists) >= MAX_LISTS:
        raise EditError("too_many_lists")
    return replace(deck, lists=(*deck.lists, chosen))


def remove_list(deck: Deck, name: str) -> Deck:
    old = list_named(deck, name)
    return replace(deck, lists=tuple(it for it in deck.lists if it is not old))


def _picked(chosen: GameList) -> Counter[int]:
    picked: Counter[int] = Counter()
    for it in chosen.picks:
        picked[it.entry] += it.count
    return picked


def _with(chosen: GameList, picked: Counter[int], leading: tuple[int, ...]) -> GameList:
    picks = tuple(Pick(id, count) for id, count in picked.items() if count > 0)
    return replace(chosen, picks=picks, commanders=leading)


def _choosable(deck: Deck, entry_id: int) -> Entry:
    entry = entry_of(deck, entry_id)
    if entry.section not in CHOSEN_FROM:
        raise EditError("no_such_entry")
    return entry


def _displace(deck: Deck, chosen: GameList, entry: Entry) -> tuple[Counter[int], tuple[int, ...]]:
    same = {other.id for other in deck.entries if other.card.key == entry.card.key}
    picked = Counter({id: count for id, count in _picked(chosen).items() if id not in same})
    return picked, tuple(id for id in chosen.commanders if id not in same)
