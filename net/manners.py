"""The word filter: it finds rude words however they are spelt, and leaves innocent ones alone."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

MASK = "*"

_STAND_INS = {
    "a": "4@аα",
    "b": "8",
    "c": "¢с",
    "e": "3€е",
    "g": "9",
    "i": "1!|іı",
    "k": "кκ",
    "l": "1|",
    "n": "ñ",
    "o": "0øоο",
    "p": "р",
    "s": "5$ѕ",
    "t": "7+",
    "u": "υ",
}
"""Digits, signs and letters of other alphabets that are written in a letter's place."""
_VOWELS = "aeiou"
_GAP = r"(?:[^\w'’@$!|+¢€]|_)"
_LETTER = r"[^\W\d_]"
# The s of "it's hit" begins no word.
_WORD_START = rf"(?<!{_LETTER})(?<!{_LETTER}['’](?=s\b))"


class _Entry(NamedTuple):
    letters: str
    starts_word: bool
    ends_word: bool


class WordFilter:
    """Entries are a `word`, a `stem*`, what is rude `*anywhere*`, or `!something innocent`.

    With no entries it lets everything through.
    """

    def __init__(self, entries: Iterable[str] = ()) -> None:
        folded = [_fold(entry)[0] for entry in entries]
        self._innocent = [entry[1:] for entry in folded if entry.startswith("!")]
        self._rude = [
            _Entry(entry.strip("*"), not entry.startswith("*"), not entry.endswith("*"))
            for entry in folded
            if entry.strip("*") and not entry.startswith("!")
        ]

    def objects_to(self, text: str) -> bool:
        return next(self._spans(text), None) is not None

    def mask(self, text: str) -> str:
        """The text at its own length, with each rude word starred out."""
        hidden = {index for span in self._spans(text) for index in span}
        return "".join(MASK if index in hidden else each for index, each in enumerate(text))

    def _spans(self, text: str) -> Iterator[range]:
        folded, origins = _fold(text)
        for innocent in self._innocent:
            folded = folded.replace(innocent, "x" * len(innocent))
        present = set(folded)
        for entry in self._rude:
            # Patterns are slow to compile, and most texts lack a letter of most entries.
            if any(present.isdisjoint(_spellings(letter)) for letter in entry.letters):
                continue
            for found in _pattern(entry).finditer(folded):
                if _is_meant(entry, found[0]):
                    yield range(origins[found.start()], origins[found.end() - 1] + 1)


NO_FILTER = WordFilter()


def _fold(text: str) -> tuple[str, list[int]]:
    """Lower case without accents or invisible marks, and where each character came from."""
    pieces = [_plain(character) for character in text]
    return "".join(pieces), [index for index, piece in enumerate(pieces) for _ in piece]


@lru_cache(maxsize=1024)
def _plain(character: str) -> str:
    if character in "ñÑ":  # A letter of its own: a Spanish cono is only a cone.
        return "ñ"
    parts = unicodedata.normalize("NFKD", character).casefold()
    return "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Cf"))


def _spellings(letter: str) -> str:
    return letter + _STAND_INS.get(letter, "") + (MASK if letter in _VOWELS else "")


@cache
def _pattern(entry: _Entry) -> re.Pattern[str]:
    def run(index: int, letter: str) -> str:
        one = f"[{re.escape(_spellings(letter).removesuffix(MASK))}]"
        # A doubled letter is repeated only the second time, so that there is one way to match.
        doubled = entry.letters[index + 1 : index + 2] == letter
        written = one if doubled else f"{one}+(?:{_GAP}{one}(?!{_LETTER}))*"
        return rf"(?:{written}|\*)" if index and letter in _VOWELS else written

    runs = [run(index, letter) for index, letter in enumerate(entry.letters)]
    pattern = _WORD_START + f"{_GAP}{{0,3}}".join(runs)
    if not entry.starts_word:
        pattern = rf"(?:{pattern}|(?<!{_LETTER}){_LETTER}+?{''.join(runs)})"
    return re.compile(pattern + (f"(?!{_LETTER})" if entry.ends_word else f"{_LETTER}*"))


def _is_meant(entry: _Entry, found: str) -> bool:
    """A number is no word, and neither is "put a": short words count only if spelt right out."""
    pieces = found.split()
    by_chance = entry.ends_word and len(pieces) > 1 and len(pieces) < len(entry.letters)
    return any(map(str.isalpha, found)) and not by_chance
