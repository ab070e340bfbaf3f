"""A token as a player asks for it: "green 3/3 beast", "1/1 white spirit with flying"."""

import re
from typing import NamedTuple, Self

from engine.cardtable.model.cards import Card, Face, in_order, name_key
from game.store.cards.printing import HELPER_TYPES

MAX_WORDS = 12
COLOUR_WORDS = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G"}
_COLOURLESS = ("colourless", "colorless")
_FILLERS = frozenset({"a", "an", "and", "create", "the", "token", "tokens", "with"})
_SIZE = re.compile(r"([0-9]{1,3}|[*x]) ?/ ?([0-9]{1,3}|[*x])")


def words_in(text: str) -> list[str]:
    """Letters and digits alone, so that nothing typed can be read as part of a query."""
    return re.findall(r"[^\W_]+", name_key(text[:500]).replace("'", ""))[:MAX_WORDS]


class TokenPhrase(NamedTuple):
    colours: str | None = None
    """None is any colour, and empty is colourless."""
    size: tuple[str, str] | None = None
    words: tuple[str, ...] = ()

    @classmethod
    def of(cls, text: str) -> Self:
        text = text[:500].lower()
        size = _SIZE.search(text)
        words = words_in(_SIZE.sub(" ", text))
        colours = in_order(COLOUR_WORDS.get(word, "") for word in words)
        rest = (w for w in words if w not in (*COLOUR_WORDS, *_COLOURLESS, *_FILLERS))
        return cls(
            colours or ("" if any(word in _COLOURLESS for word in words) else None),
            (size[1].replace("x", "*"), size[2].replace("x", "*")) if size else None,
            tuple(rest),
        )

    def query(self) -> str:
        """In Scryfall's search syntax."""
        terms = [f"({' or '.join(f't:{kind}' for kind in HELPER_TYPES)})"]
        if self.colours is not None:
            terms.append(f"c={self.colours.lower() or 'c'}")
        if self.size:
            stats = zip(("pow", "tou"), self.size, strict=True)
            terms += [f"{stat}={value}" for stat, value in stats if value != "*"]
        return " ".join([*terms, *(f"(name:{w} or t:{w} or o:{w})" for w in self.words)])

    def fits(self, card: Card) -> bool:
        return any(map(self._fits, card.faces))

    def distance(self, card: Card) -> tuple[int, int, int, str]:
        """Least for the plainest token that is named as it was asked for."""
        unnamed = sum(word not in card.key for word in self.words)
        return unnamed, len(card.name), len(card.text), card.name

    def _fits(self, face: Face) -> bool:
        said = name_key(f"{face.name} {face.type_line} {face.text}").replace("'", "")
        return (
            self.colours in (None, face.colours)
            and self.size in (None, (face.power, face.toughness))
            and all(word in said for word in self.words)
        )


def likeness(token: Card, maker: Card) -> tuple[bool, bool, int]:
    """Greatest for the token that a card's text describes, among several of one name."""
    text, face = maker.text.lower(), token.front
    named = [word for word, colour in COLOUR_WORDS.items() if colour in face.colours]
    return (
        f"{face.power}/{face.toughness}" in text,
        all(word in text for word in named or ["colorless"]),
        sum(1 if word in text else -1 for word in words_in(face.text)),
    )
