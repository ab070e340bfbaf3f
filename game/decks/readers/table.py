"""CSV, by the names in its header, however a spreadsheet has saved it."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from engine.mods.problems import quoted
from game.decks.problems import BrokenLine
from game.decks.readers.card_line import board_of_categories
from game.decks.readers.names import tidy
from game.decks.readers.rows import Board, Row, Sheet, board_called, read_count
from game.i18n import _

DELIMITERS = ",;\t|"
LINES_ABOVE_HEADER = 20
MAX_HEADER_CHARACTERS = 4_000

_COLUMNS = {
    "name": ("cardname", "name", "card"),
    "count": ("count", "quantity", "qty", "amount", "copies"),
    "board": ("board", "section", "zone"),
    "sideboarded": ("sideboarded", "sideboard"),
    "commander": ("commander",),
    "categories": ("category", "categories"),
    "set": ("setcode", "editioncode", "setid", "set", "edition", "printing"),
    "number": ("collectornumber", "collector#", "cardnumber"),
}
"""What each program calls a column, the surest first."""
_SECTIONS: dict[str, Board] = {
    "": "main",
    "lands": "main",
    "nonlands": "main",
    "outside": "sideboard",
}
_YES = ("yes", "true", "1", "y", "x", "vrai", "verdadero", "wahr", "oui", "sí")
_NO = ("no", "false", "0", "n", "", "faux", "falso", "falsch", "non")


class Header(NamedTuple):
    line: int
    delimiter: str
    cells: list[str]
    columns: dict[str, int]


def find_header(lines: Sequence[str]) -> Header | None:
    """The first line that names a column of cards, and at least one more."""
    filled = ((n, line) for n, line in enumerate(lines, 1) if line.strip(f'{DELIMITERS} "'))
    for number, line in islice(filled, LINES_ABOVE_HEADER):
        for delimiter in DELIMITERS:
            rows = csv.reader(
                [line[:MAX_HEADER_CHARACTERS]], delimiter=delimiter, skipinitialspace=True
            )
            cells = list(map(_key, next(rows)))
            columns = {
                column: cells.index(found[0])
                for column, names in _COLUMNS.items()
                if (found := [name for name in names if name in cells])
            }
            if "name" in columns and len(columns) > 1:
                return Header(number, delimiter, cells, columns)
            if "count" in columns and len(cells) > 1 and all(cells):
                raise BrokenLine(number, _("a table needs a header, with Count and Name"))
    return None


def read_table(lines: Sequence[str], header: Header, sheet: Sheet) -> None:
    for number, line in enumerate(lines[: header.line - 1], 1):
        text = tidy(line).strip(f'{DELIMITERS} "')
        if text and not text.lower().startswith("sep="):
            sheet.title = sheet.title or text
            said = _("{text} is above the header, so it is not a card.", text=quoted(text))
            sheet.note("title", said, number)
    if "count" not in header.columns:
        sheet.note("no_count", _("No column gives a count, so each row is one card."), header.line)
    for number, cells in _records(lines, header):
        if any(cells) and list(map(_key, cells)) != header.cells:
            _read_record(number, cells, header, sheet)


def _key(cell: str) -> str:
    return re.sub(r"[ _.:-]", "", tidy(cell)).casefold()


def _records(lines: Sequence[str], header: Header) -> Iterator[tuple[int, list[str]]]:
    """Each with the number of the line that it starts on."""
    padding = re.compile(f'(?<=") +(?={re.escape(header.delimiter)}|$)')
    body = (padding.sub("", line) + "\n" for line in lines[header.line :])
    reader = csv.reader(body, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    start = header.line + 1
    try:
        for cells in reader:
            yield start, list(map(tidy, cells))
            start = header.line + reader.line_num + 1
    except csv.Error as error:
        raise BrokenLine(start, _("its quotes do not match ({cause})", cause=error)) from None


def _read_record(line: int, cells: list[str], header: Header, sheet: Sheet) -> None:
    if any(cells[len(header.cells) :]):
        raise BrokenLine(line, _("it has more cells than the header; put the name in quotes"))
    values = dict.fromkeys(_COLUMNS, "")
    values |= {column: cells[at] for column, at in header.columns.items() if at < len(cells)}
    copies = read_count(line, values["count"]) if "count" in header.columns else 1
    label = values["name"] or next(filter(None, cells))
    if label.casefold() == "total" and copies == sum(row.copies for row in sheet.rows):
        sheet.note("total", _("This row is a total, not a card."), line)
        return
    code = values["set"] if re.fullmatch(r"\w{2,6}", values["set"]) else ""
    board = _board(line, values, sheet)
    sheet.add(Row(line, copies, values["name"], board, code, values["number"].partition("/")[0]))


def _board(line: int, values: dict[str, str], sheet: Sheet) -> Board:
    if values["commander"].casefold() in _YES:
        return "commander"
    if says_yes(line, values["sideboarded"]):
        return "sideboard"
    if values["categories"] and not values["board"]:
        return board_of_categories(tuple(values["categories"].split(",")))
    return board_or_main(line, values["board"], sheet)


def says_yes(line: int, text: str) -> bool:
    if text.casefold() not in _YES + _NO:
        raise BrokenLine(line, _("{text} is neither yes nor no", text=quoted(text)))
    return text.casefold() in _YES


def board_or_main(line: int, word: str, sheet: Sheet) -> Board:
    if board := board_called(word) or _SECTIONS.get(word.casefold()):
        return board
    text = _("{text} is not a known section, so it goes in the main deck.", text=quoted(word))
    sheet.note("unknown_section", text, line)
    return "main"
