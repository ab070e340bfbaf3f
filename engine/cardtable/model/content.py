"""What a Card Table is set with: its formats, options, card sets, tokens and counters."""

from functools import cached_property
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from engine.cardtable.model.cards import (
    MAX_DECK_CARDS,
    Card,
    Copies,
    Deck,
    Entry,
    Line,
    Picture,
    Section,
    card_key,
    numbered,
)
from engine.cardtable.model.reactions import MAX_REACTIONS, Phantom, ReactionCard
from engine.mods.theme import PLAIN, Icon, Id, Name, Theme

MAX_CARDS = 5_000
MAX_DECKS = 200
MAX_FORMATS = 64
MAX_COUNTERS = 1_000

Life: TypeAlias = Annotated[int, Meta(ge=1, le=9_999)]
HandSize: TypeAlias = Annotated[int, Meta(ge=0, le=60)]
DeckSize: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_DECK_CARDS)]
Limit: TypeAlias = Annotated[int, Meta(ge=1, le=999)]
Bonus: TypeAlias = Annotated[int, Meta(ge=-99, le=99)]
Mulligan: TypeAlias = Literal["london", "first_free", "friendly", "free", "none"]
"""With `none`, the hands that are dealt are kept, and nobody is asked."""
Variant: TypeAlias = Literal["none", "teams", "two_headed_giant", "archenemy"]
Intensity: TypeAlias = Literal["off", "light", "realistic", "ruthless"]
ShownZone: TypeAlias = Literal["command", "sideboard", "library", "graveyard", "exile", "stack"]
CounterKind: TypeAlias = Literal["common", "mana", "power_toughness", "keyword", "other"]
HELPERS = ("auto_untap", "auto_draw", "commander_tax", "entry_counters", "lethal_warnings")


class Format(Struct, frozen=True, kw_only=True):
    id: Id
    name: Name
    life: Life = 20
    hand_size: HandSize = 7
    mulligan: Mulligan = "london"
    """What a mulligan costs; "none" keeps the hands that are dealt."""
    min_cards: DeckSize = 0
    """The smallest deck, counting its commanders."""
    max_cards: DeckSize = 0
    """The largest deck, counting its commanders; 0 is no limit."""
    copies: DeckSize = 0
    """The most copies of one name; 0 is any number."""
    commanders: Annotated[int, Meta(ge=0, le=8)] = 0
    """The most commanders. Unless it is 0, a deck needs at least one."""
    zones: Annotated[tuple[ShownZone, ...], Meta(max_length=6)] = (
        *("command", "sideboard", "library"),
        *("graveyard", "exile", "stack"),
    )
    """The zones that are shown beside the hand and the battlefield."""
    shared_deck: bool = False
    """Everyone plays from the first seat's deck, and discards to one pile."""
    helpers: bool = True
    """Whether untapping, drawing and the other helpers start switched on."""


class Options(Struct, frozen=True, kw_only=True):
    """What the host may change. Choosing a format sets life, hand, mulligan and helpers."""

    later_fields = ()

    format: Id = "constructed"
    """The id of the format that a table starts with."""
    life: Life = 20
    """Life at the start."""
    hand_size: HandSize = 7
    """Cards in an opening hand."""
    mulligan: Mulligan = "london"
    first_draw: Literal["usual", "skip", "draw"] = "usual"
    """The starter's first draw. It is usually skipped with one or two players."""
    poison_limit: Limit = 10
    commander_damage_limit: Limit = 21
    best_of: Annotated[int, Meta(ge=1, le=5)] = 1
    """The games in a match: 1, 3 or 5."""
    auto_untap: bool = True
    """Untap at the start of a turn."""
    auto_draw: bool = True
    """Draw at the start of a turn."""
    commander_tax: bool = True
    """Count the casts of a commander."""
    entry_counters: bool = True
    """Add printed loyalty, and a saga's first lore counter."""
    lethal_warnings: bool = True
    """Prompt a player whose life, poison or commander damage is lethal."""
    protected_battlefield: bool = True
    """Online, others' permanents can only be inspected or taken."""
    touch_anything: bool = False
    """Anyone may handle anything."""
    variant: Variant = "none"
    planechase: bool = False
    friendly_fire: bool = False
    """Effects on all opponents hit teammates too."""
    shared_life: bool = False
    """A team has one life total."""
    team_hands: bool = True
    """Teammates see each other's hands."""
    giant_life: Life = 30
    """A pair's life in Two-Headed Giant."""
    archenemy_life: Life = 40
    phantoms: Annotated[int, Meta(ge=1, le=9)] = 1
    """The opponents of a solo player."""
    sparring: Intensity = "off"
    """How often a phantom answers a solo player."""


class Counter(Struct, frozen=True, omit_defaults=True):
    id: Id
    """What commands call it."""
    name: Name
    kind: CounterKind = "other"
    """Where the catalogue lists it."""
    power: Bonus = 0
    """What each one adds to a creature's power."""
    toughness: Bonus = 0
    """What each one adds to a creature's toughness."""
    icon: Icon = ""
    """The name of a Lucide icon."""


class Ingredient(Struct, frozen=True, array_like=True):
    card: Id
    count: Copies
    section: Section
    companion: bool = False


class Recipe(Struct, frozen=True, omit_defaults=True):
    """A mod's deck. It names its cards by id, so that each is sent and stored once."""

    id: Id
    name: Line
    format: str = ""
    ingredients: Annotated[tuple[Ingredient, ...], Meta(max_length=MAX_DECK_CARDS)] = ()
    back: Picture = None


Cards: TypeAlias = Annotated[tuple[Card, ...], Meta(max_length=MAX_CARDS)]
FREE = Format(id="free", name="Free")


class Content(Struct, frozen=True, kw_only=True, dict=True):
    """A table's mods, merged and checked. With no arguments it is a bare, free-form table."""

    later_fields = ()

    formats: Annotated[tuple[Format, ...], Meta(min_length=1, max_length=MAX_FORMATS)] = (FREE,)
    options: Options = Options(format=FREE.id)
    cards: Cards = ()
    quick_tokens: Cards = ()
    helper_tokens: Cards = ()
    """Reminders that are not permanents: dungeons, the monarch, the Ring."""
    recipes: Annotated[tuple[Recipe, ...], Meta(max_length=MAX_DECKS)] = ()
    counters: Annotated[tuple[Counter, ...], Meta(max_length=MAX_COUNTERS)] = ()
    reactions: Annotated[tuple[ReactionCard, ...], Meta(max_length=MAX_REACTIONS)] = ()
    phantom: Phantom = Phantom()
    theme: Theme = PLAIN

    @cached_property
    def format(self) -> Format:
        """The format being played. Its life, hand and mulligan are read from `options`."""
        return next((it for it in self.formats if it.id == self.options.format), self.formats[0])

    @cached_property
    def by_id(self) -> dict[str, Card]:
        """Every card and token."""
        return {card.id: card for card in (*self.quick_tokens, *self.helper_tokens, *self.cards)}

    @cached_property
    def counter_by_id(self) -> dict[str, Counter]:
        return {counter.id: counter for counter in self.counters}

    @cached_property
    def decks(self) -> tuple[Deck, ...]:
        return tuple(map(self._made, self.recipes))

    def named(self, name: str) -> Card | None:
        """The card or token of that name, however it is typed."""
        return self._by_key.get(card_key(name))

    def starter_deck(self, seat: int) -> Deck:
        """The deck of a seat that brings none. Seats take the format's decks in turn."""
        wanted = self.format
        own = [deck for deck in self.decks if deck.format == wanted.id]
        pooled = {it.id for it in self.formats if it.shared_deck}
        others = [deck for deck in self.decks if (deck.format in pooled) == wanted.shared_deck]
        decks = own or [deck for deck in others if _suits(deck, wanted)] or self.decks
        return decks[seat % len(decks)] if decks else Deck()

    @cached_property
    def _by_key(self) -> dict[str, Card]:
        return {card.key: card for card in self.by_id.values()}

    def _made(self, recipe: Recipe) -> Deck:
        entries = numbered(
            Entry(self.by_id.get(it.card) or Card(it.card), it.count, it.section, it.companion)
            for it in recipe.ingredients
        )
        return Deck(recipe.name, entries, back=recipe.back, format=recipe.format, id=recipe.id)


def _suits(deck: Deck, wanted: Format) -> bool:
    size = deck.count("main", "commander")
    led = bool(deck.count("commander")) == bool(wanted.commanders)
    return led and wanted.min_cards <= size <= (wanted.max_cards or size)
