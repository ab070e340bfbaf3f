"""How a narration event becomes a sentence."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from engine.cardtable.model.events import AboutCards, Named, Narration
from engine.cardtable.model.pieces import Zone
from engine.cardtable.model.state import State
from engine.rules import Seat
from game.i18n import _, ngettext, number
from game.words.cards.terms import ZONES, card_name, player_name

Category: TypeAlias = Literal[
    "move", "card", "library", "stack", "player", "turn", "table", "chance", "talk", "phantom",
    "ending",
]  # fmt: skip
E = TypeVar("E", bound=Narration)


@dataclass(frozen=True)
class Teller:
    """One event, already redacted for whoever is told, and the view that it was applied to."""

    view: State
    names: Sequence[str]
    event: Narration

    @property
    def seat(self) -> Seat | None:
        return getattr(self.event, "seat", None)

    @property
    def cards(self) -> tuple[Named, ...]:
        return self.event.cards if isinstance(self.event, AboutCards) else ()

    def who(self, *seats: Seat | None) -> str:
        return ", ".join(player_name(self.view, self.names, seat) for seat in seats)

    def zone(self, zone: Zone) -> str:
        """Its owner is named unless it is the actor's own."""
        label = _(ZONES[zone.kind])
        return label if zone.seat in (None, self.seat) else f"{label} ({self.who(zone.seat)})"

    def say(self, template: str, **more: object) -> str:
        """Translate a template, whose fields are the event's own, `{name}` and `{cards}`.

        `{whose}` follows a zone, and names its `player` in brackets unless that is the actor.
        """
        own = {key: getattr(self.event, key) for key in self.event.__struct_fields__}
        fields = {key: number(it) if type(it) is int else it for key, it in own.items()}
        fields |= {"name": self.who(self.seat), "cards": listed(self.cards)}
        if "player" in own:
            fields["player"] = self.who(own["player"])
            fields["whose"] = "" if own["player"] == self.seat else f" ({fields['player']})"
        return _(template, **fields | more)

    def behalf(self, player: Seat, template: str, **more: object) -> str:
        """A sentence about `{player}`, which says so if someone else did it for them."""
        sentence = self.say(template, **more)
        if self.seat in (None, player):
            return sentence
        return _("{sentence} (by {name})", sentence=sentence, name=self.who(self.seat))


class Row(NamedTuple):
    kind: type[Narration]
    category: Category
    tell: Callable[[Teller, Any], str]


def says(kind: type[E], category: Category, how: str | Callable[[Teller, E], str]) -> Row:
    """`how` is a template for `Teller.say`, or makes the sentence itself."""
    if isinstance(how, str):
        return Row(kind, category, lambda teller, _event: teller.say(how))
    return Row(kind, category, how)


def listed(cards: Iterable[Named]) -> str:
    """`Bear, Forest ×2, 3 cards`: those without a name are only counted."""
    counts = Counter(card_name(card.name) for card in cards)
    hidden = counts.pop("", 0)
    parts = [times(name, count) for name, count in counts.items()]
    return ", ".join([*parts, card_count(hidden)] if hidden or not parts else parts)


def times(name: str, count: int) -> str:
    return name if count == 1 else f"{name} \N{MULTIPLICATION SIGN}{number(count)}"


def card_count(count: int) -> str:
    return ngettext("{n} card", "{n} cards", count)


def lasting(sentence: str, temporary: bool) -> str:
    return _("{sentence} (until end of turn)", sentence=sentence) if temporary else sentence
