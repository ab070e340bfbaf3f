"""One line of a text list: a count, a name, and whatever each program writes around them."""

import re
from collections.abc import Container
from typing import NamedTuple

from engine.mods.problems import quoted
from game.decks.problems import BrokenLine
from game.decks.readers.names import is_card
from game.decks.readers.rows import Board, board_called, read_count
from game.i18n import _

_PREFIX = re.compile(r"(?i)(SB|MB|CM|CMDR): ?")
_PREFIXES: dict[str, Board] = {"sb": "sideboard", "mb": "outside"}
_COUNT = re.compile(r"([0-9]+)(?:[xX×]| [x×](?= [^(\[]))?(?: |$)|[xX×]([0-9]+)(?: |$)")
_COUNT_BEHIND = re.compile(r"(?: [x×] ?|(?<![0-9])[,;])([0-9]+)$")
_BAD_COUNT = re.compile(r"[-−][0-9]+x? |[0-9]+[.,][0-9]+(?:[eE]\+?[0-9]+)?x? |[0-9]+x?[A-Z][a-z]")
_TWO_CELLS = re.compile(r"\"?([0-9]+)\"?[,;](?![0-9]{1,3}x? )")
_CELL_BREAK = re.compile(r";(?! )|,(?![ ,]|[0-9]{3} )")

_LABEL = re.compile(r" \^[^^]*\^")
_COMMENT = re.compile(r" #(?![^\[]*\])")
_COMMANDER_COMMENT = re.compile(r"(?i)!commander ?(?:$|[!#])")
_MARK = re.compile(r"(?i) \*([a-z][a-z:-]{0,11})\*(?= |$)")
_FOIL = re.compile(r"(?i) \((?:F|FE|foil)\)$")
_SET_IN_FRONT = re.compile(r"\[([^\]:# ]*)(?:[:#]([^\]]*))?\] ?")
_BRACKETS = re.compile(r" \[([^\[\]]*)\]$")
_SET_CODE = re.compile(r"[A-Z0-9_]{0,6}(?:-[A-Z0-9]{2,5})?|[a-z0-9]{3}|(?=.*[0-9])[a-z0-9]{4}")
_VARIANT = re.compile(r" <[^<>]*>$")
_PRINTING = re.compile(r"(?:^| )\((\w{0,6})\)(?: ((?=\S*[0-9★])[^\s()]{1,12}|[A-Z]{1,3}))?$")


class CardLine(NamedTuple):
    copies: int | None
    name: str
    board: Board | None
    """None if the line does not say."""
    set: str = ""
    number: str = ""
    categories: tuple[str, ...] = ()


def read_card_line(line: int, text: str, known: Container[str]) -> CardLine:
    board: Board | None = None
    text = _out_of_cells(line, text)
    if prefix := _PREFIX.match(text):
        board, text = _PREFIXES.get(prefix[1].lower(), "commander"), text[prefix.end() :]
    copies, text = _take_count(line, text, known)
    if is_card(text, known):
        return CardLine(copies, text, board)
    text, is_commander = _take_remarks(f" {text}")
    text, categories, code = _take_brackets(text)
    if categories:
        board = board_of_categories(categories)
    name, found_code, number = _take_printing(_VARIANT.sub("", text).strip(), known)
    board = "commander" if is_commander else board
    return CardLine(copies, name, board, found_code or code, number, categories)


def board_of_categories(categories: tuple[str, ...]) -> Board:
    """Archidekt's `[Commander{top},Ramp]`. The first category decides if a card is played."""
    if "{nodeck}" in categories[0].lower():
        first = board_called(plain_category(categories[0]))
        return "sideboard" if first == "sideboard" else "outside"
    for category in categories:
        board = board_called(plain_category(category))
        if board in ("commander", "sideboard", "companion"):
            return board
        if board == "outside" and category == categories[0]:
            return board
    return "main"


def plain_category(category: str) -> str:
    return category.partition("{")[0].strip().casefold()


def _out_of_cells(line: int, text: str) -> str:
    """A spreadsheet saves `4 Name` as `4;Name`, or in quotes if it has a comma."""
    cells = _TWO_CELLS.match(text)
    if len(_CELL_BREAK.findall(re.split(r"[\[#^<]", text)[0])) > 1:
        raise BrokenLine(line, _("a table needs a header, with Count and Name"))
    if cells:
        return f"{cells[1]} {_unquoted(text[cells.end() :].strip())}"
    return _unquoted(text) if re.match(r'"(?:SB: ?)?[0-9]+[xX]? ', text) else text


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'".*"', cell) else cell


def _take_count(line: int, text: str, known: Container[str]) -> tuple[int | None, str]:
    if is_card(re.split(r" [(\[]|\|", text)[0], known):
        return None, text
    if found := _COUNT.match(text):
        return read_count(line, found[1] or found[2]), text[found.end() :]
    if _BAD_COUNT.match(text):
        cause = _("{text} needs a whole count, a space and a name", text=quoted(text))
        raise BrokenLine(line, cause)
    if found := _COUNT_BEHIND.search(text):
        return read_count(line, found[1]), _unquoted(text[: found.start()])
    return None, text


def _take_remarks(text: str) -> tuple[str, bool]:
    """Without labels, tags, comments and marks; and whether one of them says `commander`."""
    text, *comment = _COMMENT.split(_LABEL.sub("", text), maxsplit=1)
    is_commander = any(map(_COMMANDER_COMMENT.search, comment))
    is_commander |= "cmdr" in map(str.lower, _MARK.findall(text))
    return _FOIL.sub("", _MARK.sub("", text)), is_commander


def _take_brackets(text: str) -> tuple[str, tuple[str, ...], str]:
    """Brackets at the end hold Archidekt's categories, or MTGGoldfish's set."""
    if not (found := _BRACKETS.search(text)):
        return text, (), ""
    text, inside = text[: found.start()], found[1]
    has_printing = (printing := _PRINTING.search(text)) and printing[2]
    if not inside or (
        _SET_CODE.fullmatch(inside) and not has_printing and not board_called(inside)
    ):
        return text, (), inside
    return text, tuple(inside.split(",")), ""


def _take_printing(text: str, known: Container[str]) -> tuple[str, str, str]:
    """The name, its set and its number."""
    code = number = ""
    if found := _SET_IN_FRONT.match(text):
        code, number, text = found[1], found[2] or "", text[found.end() :]
    if "|" in text:
        # Forge marks a foil with a plus. Its third field is an art's index, or a [number].
        name, code, art, *_more = map(str.strip, [*text.split("|"), ""])
        return name.removesuffix("+"), code, art[1:-1] if art.startswith("[") else ""
    found = _PRINTING.search(text)
    if not found or is_card(text, known):
        return text, code, number
    inside, name = found[1], text[: found.start()]
    if inside.isdecimal() and not found[2]:
        return name, code, number
    if found[2] or not inside.istitle() or not inside.isalpha():
        return name, inside, found[2] or ""
    return text, code, number
