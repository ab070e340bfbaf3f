"""`data/cardset.toml`: how the cards, tokens and decks of a mod are written and read."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.cardtable.model.cards import (
    MAX_DECK_CARDS,
    SECTIONS,
    Card,
    Colours,
    Face,
    Stat,
    colours_in,
    in_order,
    printed_card,
)
from engine.cardtable.model.content import MAX_CARDS, MAX_DECKS, Ingredient, Recipe
from engine.mods.merging import Merged, Section
from engine.mods.problems import Flaw, did_you_mean, quoted
from engine.mods.theme import Icon, Id, Lines, Name
from engine.mods.theming import ArtPath

FILE = "data/cardset.toml"

Title: TypeAlias = Annotated[str, Meta(min_length=1, max_length=98)]
"""Short enough for two faces' names to make a card's."""
OptionalId: TypeAlias = Annotated[str, Meta(max_length=64)]
Cost: TypeAlias = Annotated[
    str,
    Meta(max_length=100, pattern=r"^(\{[0-9A-Za-z/]{1,5}\})*$", examples=["{2}{G}", "{X}{W/U}"]),
]
Number: TypeAlias = Annotated[int, Meta(ge=-999, le=9_999)] | Stat
Counts: TypeAlias = dict[str, Annotated[int, Meta(ge=0, le=MAX_DECK_CARDS)]]
Shelf: TypeAlias = Literal["deck", "quick", "helper"]


class CardEntry(Struct, frozen=True, kw_only=True):
    id: Id
    """What decks call it."""
    name: Title
    cost: Cost = ""
    type: Name = ""
    """The type line, such as "Creature — Otter Scout". The table reads its English words."""
    text: Lines = ""
    """The rules text, with a line for each ability."""
    power: Number = ""
    toughness: Number = ""
    loyalty: Number = ""
    colours: Colours = ""
    """Some of WUBRG. Left out, they are those of the cost."""
    mana_value: Annotated[int, Meta(ge=0, le=999)] = 0
    """Left out, it is that of the cost."""
    icon: Icon = ""
    """The name of a Lucide icon, which is the art of a card that has no picture."""
    picture: ArtPath = ""
    """A PNG or JPEG of the whole card, in the art folder."""
    artist: Name = ""
    other_face: OptionalId = ""
    """The id of the entry that is its back, or its other half."""
    layout: Literal["transform", "modal_dfc", "flip", "split", "adventure", "omen"] = "transform"
    """How the two faces go together."""


class TokenEntry(CardEntry, frozen=True, kw_only=True):
    shelf: Shelf = "deck"
    """Where players find it: with the decks that list it, or among the quick or helper tokens."""


class DeckEntry(Struct, frozen=True, kw_only=True):
    id: Id
    name: Title
    format: OptionalId = ""
    """The id of the format that it is for. It is checked against it, and dealt in it."""
    back: ArtPath = ""
    """A PNG or JPEG for the backs of its cards."""
    companion: OptionalId = ""
    """The id of a card in its sideboard."""
    main: Counts = {}
    """How many of each card, by id. 0 takes out a lower mod's."""
    sideboard: Counts = {}
    commander: Counts = {}
    planes: Counts = {}
    schemes: Counts = {}
    tokens: Counts = {}


CARDS = Section("card", FILE, CardEntry, MAX_CARDS, "cards")
TOKENS = Section("token", FILE, TokenEntry, MAX_CARDS, "tokens")
DECKS = Section("deck", FILE, DeckEntry, MAX_DECKS, "decks")


def shelves(merged: Merged) -> dict[Shelf, tuple[Card, ...]]:
    """Every card and token of a stack, by where players find it."""
    found: dict[Shelf, list[Card]] = {"deck": [], "quick": [], "helper": []}
    for section, kind in ((CARDS, CardEntry), (TOKENS, TokenEntry)):
        entries = dict(zip(merged.lists[section.name], merged.entries(section, kind), strict=True))
        for entry, card in _printed(merged, section, entries):
            found[entry.shelf if isinstance(entry, TokenEntry) else "deck"].append(card)
    for name in merged.lists[TOKENS.name]:
        if name in merged.lists[CARDS.name]:
            merged.blame(Flaw(TOKENS.name, name, "id", "is a card's id too; give each its own"))
    if len(found["deck"]) > MAX_CARDS:
        over = f"there are more cards and decks' tokens than the limit of {MAX_CARDS:,}"
        merged.blame(Flaw(TOKENS.name, None, "", over))
    return {shelf: tuple(cards) for shelf, cards in found.items()}


def recipes(merged: Merged, cards: Mapping[str, Card]) -> Iterator[Recipe]:
    entries = merged.entries(DECKS, DeckEntry)
    for (name, node), entry in zip(merged.lists[DECKS.name].items(), entries, strict=True):
        ingredients = tuple(
            Ingredient(card, count, section, section == "sideboard" and card == entry.companion)
            for section in SECTIONS
            for card, count in getattr(entry, section).items()
            if count
        )
        for it in ingredients:
            if it.card not in cards and not merged.report.full:
                mend = f"no card has the id {quoted(it.card)}{did_you_mean(it.card, cards)}"
                key = f"{it.section}.{it.card}"
                merged.blame(Flaw(DECKS.name, name, key, mend, lacks=("id", it.card)))
        if entry.companion and not any(it.companion for it in ingredients):
            merged.blame(Flaw(DECKS.name, name, "companion", "must be in the sideboard; add it"))
        back = merged.art.take(node.table.get("back"), f"{DECKS.label(name)}.back", "picture")
        yield Recipe(name, entry.name, entry.format, ingredients, back)


def _printed(
    merged: Merged, section: Section, entries: Mapping[str, CardEntry]
) -> Iterator[tuple[CardEntry, Card]]:
    """A card for each entry that is not another's second face."""
    nodes = merged.lists[section.name]
    faces = {name: _face(merged, section, name, entry) for name, entry in entries.items()}
    backs = {name: _other_face(merged, section, name, entries) for name in entries}
    seconds = set(backs.values())
    for name, entry in entries.items():
        if name and name in seconds:
            continue
        if back := backs[name]:
            layout = "double_faced_token" if section is TOKENS else entry.layout
            card = printed_card(faces[name], faces[back], layout=layout, id=name)
        else:
            card = printed_card(faces[name], layout=_layout(section, faces[name]), id=name)
        value = entry.mana_value if "mana_value" in nodes[name].table else card.mana_value
        yield entry, replace(card, mana_value=value, artist=entry.artist)


def _face(merged: Merged, section: Section, name: str, entry: CardEntry) -> Face:
    node = merged.lists[section.name][name]
    merged.art.check_icon(node, f"{section.label(name)}.icon", entry.icon)
    label = f"{section.label(name)}.picture"
    return Face(
        name=entry.name,
        cost=entry.cost.upper(),
        type_line=entry.type,
        text=entry.text,
        power=str(entry.power),
        toughness=str(entry.toughness),
        loyalty=str(entry.loyalty),
        colours=in_order(entry.colours) if "colours" in node.table else colours_in(entry.cost),
        icon=entry.icon,
        picture=merged.art.take(node.table.get("picture"), label, "picture"),
    )


def _other_face(
    merged: Merged, section: Section, name: str, entries: Mapping[str, CardEntry]
) -> str:
    other = entries[name].other_face
    if not other or (other in entries and not entries[other].other_face):
        return other
    if other in entries:
        mend = f"{quoted(other)} has an other_face of its own; give the key to the front alone"
    else:
        hint = "" if merged.report.full else did_you_mean(other, entries)
        mend = f"no {section.name} has the id {quoted(other)}{hint}"
    merged.blame(Flaw(section.name, name, "other_face", mend, lacks=("id", other)))
    return ""


def _layout(section: Section, face: Face) -> str:
    if section is TOKENS:
        return "token"
    kinds = {"saga": "saga", "plane": "planar", "phenomenon": "planar", "scheme": "scheme"}
    return next((layout for word, layout in kinds.items() if face.has_type(word)), "normal")
