"""The picker's questions about the library: search, filters, order and groups."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

from engine.cardtable.model.cards import Deck, in_order, name_key
from engine.cardtable.model.content import Format
from game.decks.marks import Marks

Order: TypeAlias = Literal["name", "last_used", "added", "size", "format"]
Grouping: TypeAlias = Literal["none", "format", "colours", "tag", "language", "source"]


@dataclass(frozen=True)
class Listed:
    ref: str
    """What to ask the library for it by."""
    deck: Deck
    format: Format
    marks: Marks
    mod: str = ""
    """The title of the mod that it comes from; empty for the player's own."""

    @property
    def size(self) -> int:
        return self.deck.count("main", "commander")

    @property
    def tags(self) -> tuple[str, ...]:
        return (*self.deck.tags, *self.marks.tags)

    @property
    def commanders(self) -> tuple[str, ...]:
        return tuple(entry.card.name for entry in self.deck.section("commander"))

    @cached_property
    def colours(self) -> str:
        """A pack's red and black are no mana."""
        if self.format.shared_deck:
            return ""
        entries = (*self.deck.section("commander"), *self.deck.section("main"))
        return in_order(entry.card.identity for entry in entries)

    @cached_property
    def language(self) -> str:
        """The one that was chosen, or else that of most of its printings."""
        found = [entry.card.language for entry in self.deck.entries if entry.card.language]
        return self.marks.language or max(dict.fromkeys(found), key=found.count, default="")

    @cached_property
    def words(self) -> str:
        names = (entry.card.name for entry in self.deck.entries)
        return name_key(" ".join((self.deck.name, self.mod, *self.tags, *names)))


@dataclass(frozen=True)
class Query:
    text: str = ""
    """Each word must be in the deck's name, its tags or its cards' names."""
    format: str = ""
    tags: tuple[str, ...] = ()
    colours: str = ""
    """The deck has at least these."""
    language: str = ""
    favourites: bool = False
    own: bool | None = None
    order: Order = "name"
    reverse: bool = False

    def accepts(self, it: Listed) -> bool:
        return (
            all(word in it.words for word in name_key(self.text).split())
            and self.format in ("", it.format.id)
            and set(map(name_key, self.tags)) <= set(map(name_key, it.tags))
            and all(colour in it.colours for colour in self.colours.upper())
            and self.language in ("", it.language)
            and (it.marks.favourite or not self.favourites)
            and self.own in (None, not it.mod)
        )


ORDERS: Mapping[Order, Callable[[Listed], tuple[float, str]]] = {
    "name": lambda it: (0, name_key(it.deck.name)),
    "last_used": lambda it: (-it.marks.last_used, ""),
    "added": lambda it: (-it.marks.added, ""),
    "size": lambda it: (it.size, ""),
    "format": lambda it: (0, it.format.id),
}
GROUPINGS: Mapping[Grouping, Callable[[Listed], Iterable[str]]] = {
    "none": lambda it: [""],
    "format": lambda it: [it.format.name],
    "colours": lambda it: [it.colours],
    "tag": lambda it: it.tags or [""],
    "language": lambda it: [it.language],
    "source": lambda it: [it.mod],
}


def search(decks: Iterable[Listed], query: Query) -> list[Listed]:
    """Favourites come first, in whichever order is asked for."""
    by_name = sorted(filter(query.accepts, decks), key=ORDERS["name"])
    ordered = sorted(by_name, key=ORDERS[query.order], reverse=query.reverse)
    return sorted(ordered, key=lambda it: not it.marks.favourite)


def grouped(decks: Iterable[Listed], by: Grouping) -> dict[str, list[Listed]]:
    """A deck is under each of its tags. Those with no heading are under the empty one, first."""
    groups: dict[str, list[Listed]] = {}
    for it in decks:
        for heading in GROUPINGS[by](it):
            groups.setdefault(heading, []).append(it)
    return {heading: groups[heading] for heading in sorted(groups, key=name_key)}


def latest(decks: Iterable[Listed]) -> Listed | None:
    """What the picker preselects: the deck that was last played or added."""
    return max(decks, key=lambda it: max(it.marks.last_used, it.marks.added), default=None)
