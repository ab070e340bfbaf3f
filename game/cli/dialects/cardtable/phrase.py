"""The rest of a typed line: cards by name or number, `@player`, counts, flags and `key=value`."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, TypeAlias, TypeVar

import msgspec

from engine.cardtable.flow.teams import opponents
from engine.cardtable.model.cards import name_key
from engine.cardtable.model.pieces import SHARED, Piece, ZoneKind
from engine.cardtable.model.reading import is_creature, is_land
from engine.cardtable.model.state import State
from engine.rules import Seat
from game.cli.dialects.dialect import (
    Scene,
    Verb,
    is_number,
    mistake,
    pick,
    read_number,
    read_player,
)
from game.i18n import _
from game.words.cards.terms import card_name, player_name

Reader: TypeAlias = Callable[[Scene[State], str], Any]
Test: TypeAlias = Callable[[Piece], bool]
Zones: TypeAlias = Sequence[ZoneKind]
T = TypeVar("T", bound=str)

FIELD: Zones = ("battlefield",)
ON_TABLE: Zones = (
    "battlefield", "stack", "hand", "command", "graveyard", "exile", "library", "sideboard",
    "schemes", "plane",
)  # fmt: skip
"""Where a name is looked for, in this order, unless a verb knows better."""
IN_HAND: Zones = ("hand", "command", "library", "exile", "graveyard", "sideboard")
MAX_NAME_PARTS = 4

_GROUPS: dict[str, Test] = {
    "all": lambda _piece: True,
    "lands": lambda it: (
        is_land(it) if it.up else bool(it.card and it.card.is_land and not it.face_down)
    ),
    "creatures": lambda it: (
        is_creature(it) if it.up or it.face_down else bool(it.card and it.card.is_creature)
    ),
}
_SIGNED = re.compile(r"[+-]?[0-9]{1,15}")
_PAIR = re.compile(r"([+-]?[0-9]{1,9})/([+-]?[0-9]{1,9})")


def verb(arguments: str, summary: str, read: Callable[["Phrase"], Any]) -> Verb[Reader]:
    """A verb that leaves no word unread, and whose command is one that the host can decode."""

    def run(scene: Scene[State], text: str) -> Any:
        phrase = Phrase(scene, text, arguments)
        answer = read(phrase)
        if phrase.words:
            raise phrase.misread()
        if not isinstance(answer, list):
            try:
                msgspec.json.decode(msgspec.json.encode(answer), type=type(answer))
            except (msgspec.ValidationError, UnicodeError) as error:
                raise mistake(_("That is out of range: {cause}", cause=error)) from None
        return answer

    return Verb(arguments, summary, run)


class Phrase:
    """Each method takes the words that it reads, so read cards and free text last."""

    def __init__(self, scene: Scene[State], text: str, usage: str = "") -> None:
        self.scene, self.view, self.seat = scene, scene.view, scene.seat
        self.words, self._usage = text.split(), usage

    def misread(self) -> Exception:
        if not self._usage:
            return mistake(_("Nothing follows that command."))
        return mistake(_("After the command, write: {usage}", usage=self._usage))

    def _take(self, wanted: Callable[[str], object]) -> str | None:
        index = next((i for i, word in enumerate(self.words) if wanted(word.lower())), None)
        return None if index is None else self.words.pop(index)

    def flag(self, word: str) -> bool:
        return self._take(word.__eq__) is not None

    def one_of(self, words: Collection[T]) -> T | None:
        taken = (self._take(words.__contains__) or "").lower()
        return next((word for word in words if word == taken), None)

    def needs(self, words: Collection[T]) -> T:
        if (word := self.one_of(words)) is None:
            raise self.misread()
        return word

    def value(self, key: str) -> str | None:
        word = self._take(lambda it: it.startswith(f"{key}="))
        return word and word.partition("=")[2]

    def option(self, key: str) -> int | None:
        return None if (value := self.value(key)) is None else read_number(value)

    def point(self) -> tuple[int, int] | None:
        if (value := self.value("at")) is None:
            return None
        x, _comma, y = value.partition(",")
        return read_number(x), read_number(y)

    def maybe_number(self) -> int | None:
        word = self._take(_SIGNED.fullmatch)
        return None if word is None else int(word)

    def number(self, default: int | None = None) -> int:
        if (found := self.maybe_number()) is not None:
            return found
        if default is None:
            raise self.misread()
        return default

    def pair(self) -> tuple[int, int] | None:
        found = _PAIR.fullmatch(self._take(_PAIR.fullmatch) or "")
        return (int(found[1]), int(found[2])) if found else None

    def place(self, text: str) -> Seat:
        places = range(len(self.view.players))
        return read_player([player_name(self.view, self.scene.names, it) for it in places], text)

    def player(self) -> Seat | None:
        word = self._take(lambda it: it.startswith("@"))
        if word is None:
            return None
        return self.seat if word.lower() == "@me" else self.place(word[1:].rstrip(","))

    def players(self) -> tuple[Seat, ...]:
        return tuple(it for it in iter(self.player, None) if it is not None)

    def whose(self) -> Seat:
        """The player that is named, with or without the `@`, or else the typist."""
        named = self.player()
        if named is None and self.words:
            named = self.place(self.text())
        return (self.seat or 0) if named is None else named

    def someone(self) -> Seat:
        if not self.words:
            raise self.misread()
        return self.whose()

    def opponent(self) -> Seat:
        """With one opponent left, there is no need to name them."""
        if len(rivals := opponents(self.view, self.seat or 0)) != 1:
            raise mistake(_("Say whom, with an @ before their name or number."))
        return rivals[0]

    def text(self) -> str:
        text, self.words = " ".join(self.words), []
        return text

    def part(self, text: str) -> "Phrase":
        return Phrase(self.scene, text, self._usage)

    def after(self, *joints: str) -> "Phrase":
        """Split off what follows the last of these words. It is empty if there is none."""
        spots = [i for i, word in enumerate(self.words) if word.lower() in joints]
        rest = self.part("")
        if spots:
            self.words, rest.words = self.words[: spots[-1]], self.words[spots[-1] + 1 :]
        return rest

    def card(self, zones: Zones = ON_TABLE, prefer: Test | None = None) -> int:
        if len(found := self.cards(zones, prefer)) > 1:
            raise mistake(_("Name just one card."))
        return found[0]

    def maybe_cards(self, zones: Zones = ON_TABLE) -> tuple[int, ...]:
        return self.cards(zones) if self.words else ()

    def cards(self, zones: Zones = ON_TABLE, prefer: Test | None = None) -> tuple[int, ...]:
        """`bear, 2 forest, #14, lands`. Among copies, those that `prefer` likes go first."""
        parts = [part.strip() for part in self.text().split(",") if part.strip()]
        if not parts:
            raise self.misread()
        shelves, found = list(self._shelves(zones)), list[int]()
        names = {name_key(name) for shelf in shelves for it in shelf for name in names_of(it)}
        while parts:
            # A comma also stands inside names, so the longest run that is a name is one card.
            runs = range(min(len(parts), MAX_NAME_PARTS), 1, -1)
            size = next((n for n in runs if name_key(", ".join(parts[:n])) in names), 1)
            free = [[it for it in shelf if it.id not in found] for shelf in shelves]
            found += self._find(", ".join(parts[:size]), free, prefer or _GROUPS["all"])
            del parts[:size]
        return tuple(found)

    def _shelves(self, zones: Zones) -> Iterator[list[Piece]]:
        """What is being looked at, then the typist's own zones, then the others'."""
        view, seat = self.view, self.seat or 0
        look = view.players[seat].look
        if look and "library" in zones and look.kind not in ("view", "search", "land"):
            yield [view.pieces[key] for key in look.cards if key in view.pieces]
        elif look and "library" in zones:
            yield view.at("library", look.library)
        yield from (view.at(kind, seat) for kind in zones)
        for kind in zones:
            if kind not in SHARED:
                yield [it for it in view.everywhere(kind) if it.zone.seat != seat]

    def _find(self, text: str, shelves: list[list[Piece]], prefer: Test) -> list[int]:
        words = text.split()
        if all(map(is_number, words)):
            if absent := [it for it in words if read_number(it) not in self.view.pieces]:
                raise mistake(_("No card has the number {number}.", number=absent[0]))
            return [read_number(it) for it in words]
        if text.lower() == "commander":
            own = (it for shelf in shelves for it in shelf if it.owner == self.seat)
            if leaders := [it.id for it in own if self.view.commander_index(it) is not None]:
                return leaders[:1]
        if group := _GROUPS.get(text.lower()):
            if not (found := [it.id for it in shelves[0] if group(it) and prefer(it)]):
                raise mistake(_unknown(text))
            return found
        count = 1
        if words[0].isdecimal() and is_number(words[0]):
            count, text = read_number(words[0]), " ".join(words[1:])
        copies = _copies(text, shelves)
        if len(copies) < count:
            raise mistake(
                _("There are too few of {text}: {count}.", text=repr(text), count=len(copies))
            )
        return [it.id for it in sorted(copies, key=prefer, reverse=True)[:count]]


def names_of(piece: Piece) -> list[str]:
    """In the player's language, and then as printed."""
    names = [piece.card.name, *(face.name for face in piece.card.faces)] if piece.card else []
    return [*map(card_name, names), *names]


def _copies(text: str, shelves: list[list[Piece]]) -> list[Piece]:
    """The cards of the one name that fits, from the first shelf where any does."""
    wanted = name_key(text)
    for key, fits in ((wanted, str.__eq__), (wanted, str.__contains__), (wanted[:-1], str.__eq__)):
        for shelf in shelves:
            hits = [it for it in shelf if any(fits(name_key(n), key) for n in names_of(it))]
            if hits:
                choices = {names_of(it)[0]: names_of(it) for it in hits}
                spellings = [[*names, *map(name_key, names)] for names in choices.values()]
                name = list(choices)[pick(key, spellings, _unknown(text))]
                return [it for it in hits if names_of(it)[0] == name]
    raise mistake(_unknown(text))


def _unknown(text: str) -> str:
    return _("No card that fits here is called {text}. Type hand or board.", text=repr(text))
