"""Which cards a search or a dig is after, and the digs that have names."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from engine.cardtable.model.cards import MAX_MANA_VALUE, Card, Id, Line, name_key

COLOURLESS = "C"

ManaValue: TypeAlias = Annotated[int, Meta(ge=-1, le=MAX_MANA_VALUE)]
Words: TypeAlias = Annotated[tuple[Id, ...], Meta(max_length=12)]
Preset: TypeAlias = Literal[
    "discover", "cascade", "reveal_until", "reveal_n", "jodah", "sunbird", "custom"
]
REPEATABLE: tuple[Preset, ...] = ("discover", "cascade", "jodah")


class Filter(Struct, frozen=True, omit_defaults=True):
    """A card matches if it meets every part that is set, so an empty filter takes any card."""

    nonland: bool = False
    supertypes: Words = ()
    """All of these: legendary, basic, snow."""
    types: Words = ()
    """Any of these types or subtypes."""
    min_value: ManaValue | None = None
    max_value: ManaValue | None = None
    colours: Annotated[str, Meta(max_length=6, pattern="^[WUBRGC]*$")] = ""
    """Any of these; C is colourless."""
    name: Line = ""
    """Part of the name, in any case and with or without accents."""

    def matches(self, card: Card) -> bool:
        colours = card.colours or COLOURLESS
        return (
            not (self.nonland and card.is_land)
            and all(_is(card, word) for word in self.supertypes)
            and (not self.types or any(_is(card, word) for word in self.types))
            and (self.min_value is None or card.mana_value >= self.min_value)
            and (self.max_value is None or card.mana_value <= self.max_value)
            and (not self.colours or any(colour in colours for colour in self.colours))
            and (not self.name or name_key(self.name) in name_key(card.name))
        )


LANDS = Filter(types=("land",))


class Quest(Struct, frozen=True, omit_defaults=True):
    """What one dig does: it reveals `depth` cards, or if that is None, until `hits` match."""

    preset: Preset
    wanted: Filter
    hits: int = 1
    depth: int | None = None


def quest_of(preset: Preset, number: int, wanted: Filter, depth: int | None = None) -> Quest:
    """A preset's dig. `number` is its mana value, or how many cards it reveals or finds."""
    match preset:
        case "discover":
            return Quest(preset, Filter(nonland=True, max_value=number))
        case "cascade":
            return Quest(preset, Filter(nonland=True, max_value=number - 1))
        case "jodah":
            return Quest(
                preset, Filter(nonland=True, supertypes=("legendary",), max_value=number - 1)
            )
        case "sunbird":
            return Quest(preset, Filter(nonland=True, max_value=number), depth=number)
        case "reveal_n":
            return Quest(preset, wanted, hits=number, depth=number)
        case "reveal_until":
            return Quest(preset, wanted, hits=number)
        case "custom":
            return Quest(preset, wanted, hits=number, depth=depth)


def _is(card: Card, word: str) -> bool:
    """A basic land is known by its name, even with no card data."""
    word = word.casefold()
    return (
        card.has_type(word)
        or (word == "land" and card.is_land)
        or (card.is_basic and word in ("basic", card.key.rpartition(" ")[2]))
    )
