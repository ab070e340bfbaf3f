"""Which printing a line of a deck list means. Cards are matched by what they are, not by place."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from game.store.cards.printing import Printing, front_name, search_key
from game.store.cards.shelf import Shelf

_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_SET = re.compile(r"[a-z0-9]{3,6}")
_ARENA_SETS = {"dar": "dom"}
"""Where Arena has a code of its own."""

Identifier = dict[str, str]


class Wanted(NamedTuple):
    """A card as a deck list names it. A printing that does not exist gives another."""

    name: str
    set: str = ""
    number: str = ""
    id: str = ""
    """Scryfall's, of one printing."""


def tidied(wanted: Wanted) -> Wanted:
    """Without what cannot be an id or a set, since one such would have a whole request refused."""
    id, code = wanted.id.lower(), wanted.set.strip().lower()
    code = _ARENA_SETS.get(code, code) if _SET.fullmatch(code) else ""
    return Wanted(
        "".join(c for c in " ".join(wanted.name.split()) if c.isprintable()),
        code,
        "".join(filter(str.isprintable, wanted.number.strip())) if code else "",
        id if _UUID.fullmatch(id) else "",
    )


def question(wanted: Wanted) -> str:
    """What its answer is cached as."""
    return "|".join(("card", search_key(wanted.name), *wanted[1:]))


def identifiers(wanted: Wanted) -> list[Identifier]:
    """The ways to ask for a card, from the most exact. A split card may need its front alone."""
    ways = [{"id": wanted.id}] if wanted.id else []
    if wanted.number:
        ways.append({"set": wanted.set, "collector_number": wanted.number})
    if wanted.name:
        front = front_name(wanted.name)
        ways += [{"name": front, "set": wanted.set}] if wanted.set else []
        ways += [{"name": name} for name in dict.fromkeys((wanted.name, front))]
    return ways


def is_asked_for(printing: Printing, identifier: Identifier) -> bool:
    card = printing.card
    facts = {"id": card.id, "set": card.set, "collector_number": card.number.lower()}
    return all(facts[key] == value.lower() for key, value in identifier.items() if key in facts)


def best(wanted: Wanted, printings: Iterable[Printing]) -> Printing | None:
    """The likeliest of those that bear the name: a card before a token, a whole before a face."""
    key = search_key(wanted.name)
    return min(
        (it for it in printings if key in it.keys or it.card.id == wanted.id),
        key=lambda it: (
            it.card.id != wanted.id,
            it.card.layout == "art_series",
            it.is_token,
            search_key(it.card.name) != key,
            search_key(it.card.front.name) != key,
        ),
        default=None,
    )


def exactly(wanted: Wanted, shelf: Shelf) -> Printing | None:
    """The very printing that is wanted."""
    if wanted.id:
        return shelf.with_id(wanted.id)
    if wanted.number:
        return best(wanted, shelf.numbered(wanted.set, wanted.number))
    return _in_set(wanted, shelf, wanted.set)


def roughly(wanted: Wanted, shelf: Shelf) -> Printing | None:
    """The nearest printing that a shelf has."""
    return (
        exactly(wanted, shelf) or _in_set(wanted, shelf, wanted.set) or _in_set(wanted, shelf, "")
    )


def _in_set(wanted: Wanted, shelf: Shelf, code: str) -> Printing | None:
    key = search_key(wanted.name)
    found = shelf.named(key, code)
    # A translated name leads to the card, whose best printing need not bear it.
    return best(wanted, found) or next(iter(found), None)
