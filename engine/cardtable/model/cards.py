"""Printed cards and the decks made of them. A card's text travels with it, so no database does."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.files import FileRef
from engine.folding import folded

MAX_FACES = 5
MAX_NAME = 200
MAX_TEXT = 2_000
MAX_MANA_VALUE = 1_000_000
MAX_DECK_CARDS = 500
"""The most cards that a seat may bring to a table."""
MAX_ENTRIES = 5_000
"""The most lines in a stored deck, which may be a pool that game lists choose from."""
MAX_COPIES = 1_000
MAX_LISTS = 100
MAX_LIST_NAME = 60
MAX_TAGS = 32

COLOURS = "WUBRG"
FACE_JOIN = " // "
PERMANENT_TYPES = ("artifact", "battle", "creature", "enchantment", "land", "planeswalker")

Id: TypeAlias = Annotated[str, Meta(max_length=64)]
Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Line: TypeAlias = Annotated[str, Meta(max_length=MAX_NAME)]
Text: TypeAlias = Annotated[str, Meta(max_length=MAX_TEXT)]
Stat: TypeAlias = Annotated[str, Meta(max_length=8)]
"""A number as it is printed, which may also be `*` or `1+*`."""
Colours: TypeAlias = Annotated[str, Meta(max_length=5, pattern="^[WUBRG]*$", examples=["G", "WU"])]
Url: TypeAlias = Annotated[str, Meta(max_length=500)]
Picture: TypeAlias = Url | FileRef | None
"""An address that each device fetches for itself, or a file that travels between them."""
EntryId: TypeAlias = Annotated[int, Meta(ge=0, le=2**31)]
Copies: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_COPIES)]
Section: TypeAlias = Literal["main", "sideboard", "commander", "planes", "schemes", "tokens"]
SECTIONS: tuple[Section, ...] = get_args(Section)

_SYMBOL = re.compile(r"\{([^{}]+)\}")


class Face(Struct, frozen=True, omit_defaults=True):
    name: Name
    cost: Line = ""
    """Symbols in braces: `{2}{G}{G}`."""
    type_line: Line = ""
    text: Text = ""
    power: Stat = ""
    toughness: Stat = ""
    loyalty: Stat = ""
    colours: Colours = ""
    icon: Id = ""
    """A Lucide icon, which is the art of a card that has no picture."""
    picture: Picture = None

    def has_type(self, word: str) -> bool:
        """Whether a type, supertype or subtype is on the type line, in any case."""
        return word.casefold() in _words(self.type_line)

    @property
    def is_permanent(self) -> bool:
        return any(map(self.has_type, PERMANENT_TYPES))

    @property
    def stats(self) -> str:
        """What is printed in its corner."""
        return f"{self.power}/{self.toughness}" if self.power or self.toughness else self.loyalty


class Card(Struct, frozen=True, omit_defaults=True):
    """One printing. A name that nobody knows is a card with a name alone."""

    name: Name
    """Its faces' names are joined by ` // `."""
    faces: Annotated[tuple[Face, ...], Meta(max_length=MAX_FACES)] = ()
    layout: Id = "normal"
    """Scryfall's word: `split`, `adventure`, `transform`, `modal_dfc`, `saga`, `token`..."""
    mana_value: Annotated[int, Meta(ge=0, le=MAX_MANA_VALUE)] = 0
    identity: Colours = ""
    set: Id = ""
    number: Id = ""
    artist: Line = ""
    id: Id = ""
    """Scryfall's id of the printing, or the card's id in its mod."""
    language: Id = ""

    @property
    def key(self) -> str:
        return card_key(self.name)

    @property
    def front(self) -> Face:
        return self.face(0)

    def face(self, index: int) -> Face:
        return self.faces[index % len(self.faces)] if self.faces else Face(self.name)

    def has_type(self, word: str) -> bool:
        """Whether the front has it."""
        return self.front.has_type(word)

    @property
    def is_known(self) -> bool:
        """Whether there is more to it than a name."""
        return any(face.type_line or face.text for face in self.faces)

    @property
    def is_land(self) -> bool:
        return self.has_type("land") or self.key in _BASICS

    @property
    def is_basic(self) -> bool:
        return self.has_type("basic") or self.key in _BASICS

    @property
    def is_creature(self) -> bool:
        return self.has_type("creature")

    @property
    def is_permanent(self) -> bool:
        return self.front.is_permanent or self.is_land

    @property
    def is_double_faced(self) -> bool:
        """Whether it can be turned to another face. A split card shows all of its own at once."""
        return len(self.faces) > 1 and self.layout not in ("split", "adventure", "omen")

    @property
    def colours(self) -> str:
        faces = self.faces if self.layout == "split" else self.faces[:1]
        return in_order(face.colours for face in faces)

    @property
    def text(self) -> str:
        """The rules text of every face."""
        return "\n".join(face.text for face in self.faces if face.text)


class Entry(Struct, frozen=True, omit_defaults=True):
    """The copies of one printing in one section of a deck."""

    card: Card
    count: Copies = 1
    section: Section = "main"
    companion: bool = False
    """A companion is in the sideboard, and starts in the command zone."""
    id: EntryId = 0
    """What game lists call it. It is unique in its deck, and stays through edits."""


class Pick(Struct, frozen=True, array_like=True):
    """Some of one entry's copies."""

    entry: EntryId
    count: Copies = 1


class GameList(Struct, frozen=True, omit_defaults=True):
    """A named selection from a deck's main and commander sections."""

    name: Annotated[str, Meta(min_length=1, max_length=MAX_LIST_NAME)]
    picks: Annotated[tuple[Pick, ...], Meta(max_length=MAX_ENTRIES)] = ()
    """The copies in the library. Commanders are not among them."""
    commanders: Annotated[tuple[EntryId, ...], Meta(max_length=8)] = ()


class Mat(Struct, frozen=True, omit_defaults=True):
    picture: Picture = None
    dimming: Annotated[int, Meta(ge=0, le=90)] = 35
    blur: Annotated[int, Meta(ge=0, le=20)] = 0
    artist: Line = ""
    """Given for a card's art, which is shown unaltered and with this credit."""


class Deck(Struct, frozen=True, omit_defaults=True):
    name: Line = ""
    entries: Annotated[tuple[Entry, ...], Meta(max_length=MAX_ENTRIES)] = ()
    lists: Annotated[tuple[GameList, ...], Meta(max_length=MAX_LISTS)] = ()
    back: Picture = None
    mat: Mat | None = None
    tags: Annotated[tuple[Id, ...], Meta(max_length=MAX_TAGS)] = ()
    format: Id = ""
    """The id of the format that it was made for, if that is known."""
    id: Id = ""
    """Its id in a mod or in the player's library."""

    def section(self, section: Section) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.entries if entry.section == section)

    def cards(self, section: Section) -> tuple[Card, ...]:
        """Every copy in a section."""
        return tuple(entry.card for entry in self.section(section) for _ in range(entry.count))

    def count(self, *sections: Section) -> int:
        """How many copies these sections hold, or the whole deck if none is named."""
        return sum(e.count for e in self.entries if not sections or e.section in sections)


def numbered(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """The entries of a new deck, with ids from 1."""
    return tuple(replace(entry, id=number) for number, entry in enumerate(entries, 1))


def printed_card(*faces: Face, layout: str = "normal", id: str = "") -> Card:
    """A card whose name, mana value and colour identity follow from its faces."""
    paid = faces if layout == "split" else faces[:1]
    return Card(
        name=FACE_JOIN.join(face.name for face in faces)[:MAX_NAME],
        faces=faces,
        layout=layout,
        mana_value=min(sum(mana_value(face.cost) for face in paid), MAX_MANA_VALUE),
        identity=in_order(face.colours + colours_in(face.cost + face.text) for face in faces),
        id=id,
    )


def name_key(name: str) -> str:
    """A name without its case, accents, ligatures, curly quotes or odd spaces."""
    return " ".join(folded(name).split())


@lru_cache(maxsize=8_192)
def card_key(name: str) -> str:
    """What every printing of a card shares, be it named in full or by its front alone."""
    return name_key(name.partition(FACE_JOIN)[0])


def symbols(text: str) -> list[str]:
    """What stands in braces: `{2}{W/U}` gives `2` and `W/U`."""
    return _SYMBOL.findall(text.upper())


def mana_value(cost: str) -> int:
    firsts = (symbol.partition("/")[0] for symbol in symbols(cost))
    return sum(int(it) if it.isdecimal() else it not in ("X", "Y", "Z") for it in firsts)


def colours_in(text: str) -> str:
    """The colours of the mana symbols in a cost or a rules text."""
    parts = (part for symbol in symbols(text) for part in symbol.split("/"))
    return in_order(part for part in parts if len(part) == 1)


def in_order(colours: Iterable[str]) -> str:
    """Each colour once, as in WUBRG."""
    found = "".join(colours)
    return "".join(colour for colour in COLOURS if colour in found)


def printed_number(stat: str) -> int:
    """A printed power, toughness or loyalty. One that is not a number counts as 0."""
    return int(stat) if re.fullmatch(r"[+-]?[0-9]+", stat) else 0


@lru_cache(maxsize=4_096)
def _words(type_line: str) -> frozenset[str]:
    return frozenset(type_line.casefold().split())


_BASICS = frozenset(
    f"{snow}{land}"
    for snow in ("", "snow-covered ")
    for land in ("plains", "island", "swamp", "mountain", "forest", "wastes")
)
"""Known by name, so that a deck read with no card data can still be legal."""
