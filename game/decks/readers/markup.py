"""XML: MTGO's .dek and Cockatrice's .cod. Expat is used bare, for its line numbers."""

from typing import NoReturn
from xml.parsers import expat

from engine.mods.problems import quoted
from game.decks.problems import BrokenLine
from game.decks.readers.names import tidy
from game.decks.readers.rows import Board, Row, Sheet, read_count
from game.decks.readers.table import board_or_main, says_yes
from game.i18n import _

MAX_DEPTH = 32
ROOTS = {"deck": "mtgo", "cockatrice_deck": "cockatrice"}


def read_markup(text: str, sheet: Sheet) -> str:
    """Returns the name of the format."""
    return _Reader(sheet).read(text)


class _Reader:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._path: list[str] = []
        self._format = ""
        self._board: Board = "main"
        self._blank_lines = 0
        self._parser = expat.ParserCreate()
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = lambda _tag: self._path.pop()
        self._parser.CharacterDataHandler = self._text
        self._parser.StartDoctypeDeclHandler = self._doctype

    def read(self, text: str) -> str:
        body = text.lstrip()
        self._blank_lines = text.count("\n", 0, len(text) - len(body))
        try:
            self._parser.Parse(body, True)
        except expat.ExpatError as error:
            cause = _("the XML is broken ({cause})", cause=expat.ErrorString(error.code))
            raise BrokenLine(error.lineno + self._blank_lines, cause) from None
        return self._format

    @property
    def _line(self) -> int:
        return self._parser.CurrentLineNumber + self._blank_lines

    def _refuse(self, cause: str) -> NoReturn:
        raise BrokenLine(self._line, cause)

    def _doctype(self, _name: str, system: str | None, _public: str | None, subset: int) -> None:
        if subset or system:
            self._refuse(_("a deck may not declare XML entities; remove its DOCTYPE"))

    def _text(self, text: str) -> None:
        if self._path[1:] == ["deckname"]:
            self._sheet.title += text

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._path.append(tag.lower())
        values = {key.lower(): tidy(value) for key, value in attributes.items()}
        match self._path:
            case [root] if root in ROOTS:
                self._format = ROOTS[root]
            case [_root]:
                self._refuse(_("{text} is not an MTGO or Cockatrice deck", text=quoted(f"<{tag}>")))
            case ["deck", "cards"]:
                is_aside = says_yes(self._line, values.get("sideboard", ""))
                self._add(values, "quantity", "sideboard" if is_aside else "main")
            case ["cockatrice_deck", "zone"]:
                self._board = board_or_main(self._line, values.get("name", ""), self._sheet)
            case ["cockatrice_deck", "zone", "card"]:
                self._add(values, "number", self._board)
            case ["deck", *_, "cards" | "card"] | [_, "card"] | [_, "zone", *_, "card"]:
                self._refuse(_("this card is not where the format keeps cards"))
            case path if len(path) > MAX_DEPTH:
                self._refuse(_("the XML is nested more than {limit} deep", limit=MAX_DEPTH))

    def _add(self, values: dict[str, str], count: str, board: Board) -> None:
        copies = read_count(self._line, values.get(count, "1"))
        printing = values.get("setshortname", ""), values.get("collectornumber", "")
        self._sheet.add(Row(self._line, copies, values.get("name", ""), board, *printing))
