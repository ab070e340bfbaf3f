"""`data/sparring.toml`: the cards that a phantom answers with."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from engine.cardtable.model.cards import Card, Face, colours_in, mana_value, printed_card
from engine.mods.theme import Icon, Id, Lines, Name

MAX_REACTIONS = 1_000

Effect: TypeAlias = Literal["remove", "counter", "wipe", "bounce", "sacrifice"]
TargetType: TypeAlias = Literal[
    "artifact", "battle", "creature", "enchantment", "instant", "land", "planeswalker", "sorcery",
    "noncreature", "nonland",
]  # fmt: skip
ManaValue: TypeAlias = Annotated[int, Meta(ge=0, le=99)]


class ReactionCard(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: Id
    name: Name
    cost: Annotated[
        str, Meta(max_length=100, pattern=r"^(\{[0-9A-Z/]{1,5}\})*$", examples=["{1}{B}"])
    ]
    """The phantom has as much mana as the number of the round."""
    effect: Effect
    text: Lines = ""
    """What the card says. The other keys decide what it does."""
    targets: Annotated[tuple[TargetType, ...], Meta(max_length=10)] = ()
    """It hits a card of any of these types. Left out, it hits anything."""
    min_value: ManaValue = 0
    """The lowest mana value that it hits."""
    max_value: ManaValue = 0
    """The highest mana value that it hits; 0 is no limit."""
    monocoloured: bool = False
    """It hits only a card of exactly one colour."""
    exile: bool = False
    """What it hits is exiled, even if that is indestructible."""
    free: bool = False
    """It can be cast with no mana."""
    untargeted: bool = False
    """Hexproof and shroud do not stop it. Wipes and sacrifices never target."""
    icon: Icon = ""
    """The name of a Lucide icon, which is its art."""

    @property
    def mana(self) -> int:
        return 0 if self.free else mana_value(self.cost)

    @property
    def card(self) -> Card:
        """As it is drawn in the prompt and in previews."""
        kind = "Sorcery" if self.effect == "wipe" else "Instant"
        colours = colours_in(self.cost)
        face = Face(self.name, self.cost, kind, self.text, colours=colours, icon=self.icon)
        return printed_card(face, id=self.id)


class Phantom(Struct, frozen=True, kw_only=True, omit_defaults=True):
    powerful_lands: Annotated[tuple[Name, ...], Meta(max_length=500)] = ()
    """The names of the lands, besides legendary ones, that it thinks worth an answer."""
