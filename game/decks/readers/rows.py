"""What every reader makes of a file: rows of cards, and notes on what it assumed."""

import re
import unicodedata
from collections.abc import Container
from decimal import Decimal
from typing import Literal, NamedTuple, TypeAlias

from engine.cardtable.model.cards import MAX_COPIES, MAX_ENTRIES, MAX_NAME
from engine.mods.problems import quoted
from game.decks.problems import BrokenLine, Note
from game.decks.readers.names import printed_name
from game.i18n import _, number

MAX_LIST_BYTES = 2 * 1024 * 1024
MAX_LINES = 20_000
MAX_LINE_CHARACTERS = 1_000
MAX_PRINTING = 16

Board: TypeAlias = Literal[
    "main", "sideboard", "commander", "companion", "planes", "schemes", "tokens", "outside"
]
"""Where a file puts a card. `outside` is a maybeboard, or any other list that is not played."""

_WORDS: dict[Board, str] = {
    "main": "deck, main, mainboard, maindeck, decklist, mazo",
    "sideboard": "sideboard, side, sb, banquillo, réserve",
    "commander": "commander, commanders, cmdr, commandzone, comandante, commandant",
    "companion": "companion, companions, compañero, compagnon",
    "planes": "planes",
    "schemes": "schemes",
    "tokens": "tokens, token",
    "outside": "maybeboard, maybe, considering, acquire, acquireboard, wishlist, scratchpad",
}
_COUNT = re.compile(r"([0-9]+(?:(?:[.,][0-9]+)?[eE]\+?[0-9]{1,2}|[.,]0{1,2})?) ?[xX×]?")
_BOARDS = {word: board for board, words in _WORDS.items() for word in words.split(", ")}


class Row(NamedTuple):
    line: int
    copies: int
    name: str
    board: Board = "main"
    set: str = ""
    number: str = ""
    written: str = ""
    """The name before its slashes were changed, if they were."""


class Sheet:
    """A deck as a reader writes it down. It holds every format to the same limits."""

    def __init__(self, known: Container[str] = ()) -> None:
        self.known = known
        """The `name_key` of each installed card."""
        self.title = ""
        self.rows: list[Row] = []
        self.notes: list[Note] = []
        self._cards = 0

    def note(self, code: str, text: str, line: int | None = None) -> None:
        self.notes.append(Note(code, text, line))

    def add(self, row: Row) -> None:
        name = printed_name(row.name, self.known)
        _check_name(row.line, row.name, name)
        self._cards += row.copies
        if self._cards > MAX_ENTRIES:
            cause = _("a deck has at most {limit} cards", limit=number(MAX_ENTRIES))
            raise BrokenLine(row.line, cause)
        if row.copies == 0:
            text = _("{name} has a count of 0, so it is left out.", name=name)
            self.note("zero_count", text, row.line)
            return
        written = row.name if name.count("/") != row.name.count("/") else ""
        code, number_in_set = row.set[:MAX_PRINTING].upper(), row.number[:MAX_PRINTING]
        self.rows.append(row._replace(name=name, set=code, number=number_in_set, written=written))


def board_called(word: str) -> Board | None:
    return _BOARDS.get(re.sub(r"[ _-]", "", word).casefold())


def read_count(line: int, text: str) -> int:
    """`4`, `4x`, or `4.0` or `4E+00` from a spreadsheet."""
    if not text:
        raise BrokenLine(line, _("a card's count is missing"))
    found = _COUNT.fullmatch(text)
    count = Decimal(found[1].replace(",", ".")) if found else None
    if count is None or count != count.to_integral_value():
        raise BrokenLine(line, _("{text} is not a number of cards", text=quoted(text)))
    if count > MAX_COPIES:
        cause = _("a count is at most {limit}, not {text}", limit=MAX_COPIES, text=quoted(text))
        raise BrokenLine(line, cause)
    return int(count)


def _check_name(line: int, written: str, name: str) -> None:
    if not any(character.isalpha() or character == "_" for character in name):
        raise BrokenLine(line, _("a card's name is missing"))
    if len(name) > MAX_NAME:
        cause = _("a card's name has at most {limit} characters", limit=MAX_NAME)
        raise BrokenLine(line, cause)
    if "\ufffd" in name or any(unicodedata.category(character) == "Cc" for character in name):
        raise BrokenLine(line, _("{text} has a damaged character", text=quoted(name)))
    if re.search(r"(?i)\b(?:https?://|www\.)", written):
        raise BrokenLine(line, _("this is a link; export the deck there, and bring its list"))
