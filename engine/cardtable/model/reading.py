"""What a card's English text seems to say. The phantom and the bots go by it."""

import re
from functools import lru_cache
from typing import Literal, TypeAlias

from engine.cardtable.model.cards import Card, Face
from engine.cardtable.model.pieces import Piece

Role: TypeAlias = Literal[
    "extra_turn", "tutor", "draw", "wipe", "anthem", "protection", "removal", "token_making",
    "recursion", "ramp",
]  # fmt: skip

NAMELESS = Card("?", (Face("?", type_line="Creature", power="2", toughness="2"),))
"""What a face-down card is to the table, and so what a copy of it is."""

_LAND = r"(land|plains|island|swamp|mountain|forest)"
_WORDS = r"[^.\n]{0,60}"
"""A stretch of one sentence. It is bounded, since a card's text comes from outside."""
_PATTERNS: dict[Role, str] = {
    "extra_turn": r"\bextra turns?\b",
    "tutor": rf"\bsearch your library for (?!{_WORDS}\b{_LAND}\b)",
    "draw": r"\bdraws? (\w+ ){0,3}cards?\b",
    "wipe": r"\b(destroy|exile) (all|each)\b|\bdamage to each (other )?creature\b"
    r"|\b(all|each) (other )?creatures? gets? -",
    "anthem": r"\byou control get \+",
    "protection": rf"\b(gains?|has|have) {_WORDS}\b(hexproof|shroud|indestructible|protection)\b",
    "removal": rf"\b(destroy|exile|counter) (up to \w+ |another )?target\b(?!{_WORDS}graveyard)"
    r"|\bdamage to (any target|target creature)|\btarget creature gets -|\bfights?\b",
    "token_making": rf"\bcreates? {_WORDS}\btokens?\b",
    "recursion": rf"\b(return|put|cast) {_WORDS}\bfrom (your|a) graveyard\b",
    "ramp": rf"\badd (\{{|\w+ mana)|\bsearch your library for {_WORDS}\b{_LAND}\b|additional land",
}
_REMINDER = re.compile(r"\([^()]*\)")


def face_of(piece: Piece) -> Face:
    """A permanent or a spell, as the whole table sees it."""
    return piece.up or NAMELESS.front


def is_land(piece: Piece) -> bool:
    """A basic land is one even if nothing but its name is known."""
    if piece.up is None or piece.card is None:
        return False
    return piece.up.has_type("land") or piece.card.is_basic


def is_creature(piece: Piece) -> bool:
    return face_of(piece).has_type("creature")


def keywords_of(piece: Piece) -> frozenset[str]:
    """Those that are printed on a piece, and those that were given to it."""
    printed, given = _clauses(face_of(piece).text), piece.status.keywords + piece.status.counters
    return printed | {it.name.casefold().replace("_", " ") for it in given} if given else printed


def has_keyword(piece: Piece, keyword: str) -> bool:
    return keyword in keywords_of(piece)


@lru_cache(maxsize=4_096)
def roles(text: str) -> tuple[Role, ...]:
    """What a card with this text is for."""
    said = plain(text)
    return tuple(role for role, pattern in _PATTERNS.items() if re.search(pattern, said))


@lru_cache(maxsize=4_096)
def plain(text: str) -> str:
    """In lower case, without reminders or curly apostrophes."""
    return _REMINDER.sub("", text).casefold().replace("\u2019", "'")


@lru_cache(maxsize=4_096)
def _clauses(text: str) -> frozenset[str]:
    """What stands alone in a line of keywords. One that a sentence grants is not among them."""
    lines = (line.strip().removesuffix(".") for line in plain(text).splitlines())
    lists = ([part.strip() for part in re.split("[,;]", line)] for line in lines)
    return frozenset(part for parts in lists if len(parts[0].split()) <= 3 for part in parts)
