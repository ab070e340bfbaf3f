"""Scryfall's card objects, read into the little that Parlour keeps of each."""

import re

import msgspec
from msgspec import Struct

from engine.cardtable.model import cards
from engine.cardtable.model.cards import FACE_JOIN, Card, Face, in_order, name_key

HELPER_TYPES = ("token", "emblem", "dungeon", "card")
"""A type line that begins so is of something made in play. The monarch's is plain `Card`."""
_NO_PICTURE = ("missing", "placeholder")
_SLASHES = re.compile(r"/+")


class Related(Struct, frozen=True):
    id: str
    name: str


class Printing(Struct, frozen=True, omit_defaults=True):
    card: Card
    oracle: str = ""
    """What every printing of the card shares, in any language."""
    released: str = ""
    aliases: tuple[str, ...] = ()
    """Other names that are printed on it, such as a translation."""
    makes: tuple[Related, ...] = ()
    """Its tokens, emblems and the like."""

    @property
    def keys(self) -> set[str]:
        faces = [face.name for face in self.card.faces]
        return set(map(search_key, {self.card.name, FACE_JOIN.join(faces), *faces, *self.aliases}))

    @property
    def is_token(self) -> bool:
        return _is_helper(self.card.front.type_line) and self.card.layout != "art_series"


class _Side(Struct):
    name: str
    oracle_id: str | None = None
    printed_name: str | None = None
    flavor_name: str | None = None
    mana_cost: str | None = None
    cmc: float | None = None
    type_line: str | None = None
    oracle_text: str | None = None
    power: str | None = None
    toughness: str | None = None
    loyalty: str | None = None
    colors: list[str] | None = None
    artist: str | None = None
    image_uris: dict[str, str | None] | None = None


class _Part(Struct):
    id: str
    name: str
    component: str = ""
    type_line: str = ""


class _Object(_Side, kw_only=True):
    id: str
    layout: str = "normal"
    lang: str = "en"
    set: str = ""
    collector_number: str = ""
    released_at: str = ""
    image_status: str = ""
    color_identity: list[str] | None = None
    card_faces: list[_Side] | None = None
    all_parts: list[_Part] | None = None


_OBJECTS = msgspec.json.Decoder(_Object)


def search_key(name: str) -> str:
    """A name without case, accents or punctuation, whichever slashes join its faces."""
    plain = name_key(name)
    return "/".join("".join(filter(str.isalnum, part)) for part in _SLASHES.split(plain)) or plain


def front_name(name: str) -> str:
    return _SLASHES.split(name)[0].strip() or name


def read_printing(data: bytes | msgspec.Raw) -> Printing | None:
    """One card object, or None if it is not one."""
    try:
        found = _OBJECTS.decode(data)
    except (ValueError, RecursionError):
        return None
    sides = (found.card_faces or [found])[: cards.MAX_FACES]
    if not (found.id and found.name and all(side.name for side in sides)):
        return None
    # A reversible card is one card printed twice, and has its facts on each face alone.
    name = FACE_JOIN.join(dict.fromkeys(found.name.split(FACE_JOIN)))
    card = Card(
        name=name[: cards.MAX_NAME],
        faces=tuple(_face(side, found) for side in sides),
        layout=found.layout[:64],
        mana_value=int(min(max(found.cmc or sides[0].cmc or 0, 0), cards.MAX_MANA_VALUE)),
        identity=in_order(found.color_identity or ()),
        set=found.set[:64].lower(),
        number=found.collector_number[:64],
        artist=(found.artist or sides[0].artist or "")[: cards.MAX_NAME],
        id=found.id[:64],
        language=found.lang[:64],
    )
    aliases = (it for side in (found, *sides) for it in (side.printed_name, side.flavor_name) if it)
    made = (
        Related(part.id, part.name)
        for part in found.all_parts or ()
        if part.id != found.id
        and (part.component in ("token", "meld_result") or _is_helper(part.type_line))
    )
    oracle = found.oracle_id or sides[0].oracle_id or found.id
    return Printing(card, oracle, found.released_at, tuple(dict.fromkeys(aliases)), tuple(made))


def _face(side: _Side, whole: _Object) -> Face:
    """The rules read a face, so its words are the English ones whatever its picture says."""
    # New layouts appear, so the picture is taken from wherever it is.
    picture = (side.image_uris or whole.image_uris or {}).get("normal") or ""
    has_picture = 0 < len(picture) <= 500 and whole.image_status not in _NO_PICTURE
    cost = (side.mana_cost or "")[: cards.MAX_NAME]
    if side.colors is not None:
        colours = in_order(side.colors)
    else:
        colours = cards.colours_in(cost) if cost else in_order(whole.colors or ())
    return Face(
        name=side.name[: cards.MAX_NAME],
        cost=cost,
        type_line=(side.type_line or "")[: cards.MAX_NAME],
        text=(side.oracle_text or "")[: cards.MAX_TEXT],
        power=(side.power or "")[:8],
        toughness=(side.toughness or "")[:8],
        loyalty=(side.loyalty or "")[:8],
        colours=colours,
        picture=picture if has_picture else None,
    )


def _is_helper(type_line: str) -> bool:
    return type_line.lower().partition(" ")[0] in HELPER_TYPES
