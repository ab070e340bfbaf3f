"""Text lists. One grammar reads them all, since people paste one program's lines into another's."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.mods.problems import quoted
from game.decks.problems import BrokenLine
from game.decks.readers.card_line import CardLine, plain_category, read_card_line
from game.decks.readers.names import is_card, tidy
from game.decks.readers.rows import MAX_LINE_CHARACTERS, Board, Row, Sheet, board_called
from game.i18n import _

_COMMENT = re.compile(r"//+|#+|;")
_FIELD = re.compile(r"(?i)(?://|#)? ?(?:(name|deck ?name) ?:|author ?:|layout (?:main|sideboard):)")
_RULE = re.compile(r"[-=~*]{3,}")
_HEADING = re.compile(r"\[?([^\W\d][^\[\]():]*?)\]? ?:? ?(?:\([0-9]+(?: cards?)?\)|- [0-9]+)? ?:?")
_SURE_HEADING = re.compile(r"\[.*\]|.*:|.* \([0-9]+ cards?\)")
_CATEGORY = re.compile(
    r"(?i)(?:(?:non-?|other |basic )?(?:creature|land|spell|instant|artifact|enchantment"
    r"|planeswalker|battle)s?|sorcery|sorceries|other|ramp|draw|card draw|removal|tutors?"
    r"|(?:board ?)?wipes?|protection|recursion|utility|interaction|finishers?|wincons?|burn)"
)
_ONE_BLOCK: tuple[Board, ...] = ("commander", "companion")
"""A blank line ends these, as the heading of the deck that follows is often left out."""


class _Line(NamedTuple):
    number: int
    text: str
    card: CardLine | None = None
    heading: Board | None = None
    is_category: bool = False

    @property
    def lacks_count(self) -> bool:
        return self.card is not None and self.card.copies is None


_Block = list[_Line]


def read_text(lines: Sequence[str], sheet: Sheet) -> None:
    tidied = [tidy(line).rstrip(",; ") if line.strip() != ";" else "" for line in lines]
    is_forge = any(line.lower() in ("[metadata]", "[main]") for line in tidied)
    blocks = _blocks(_without_fields(_single_spaced(tidied), sheet), sheet, is_forge)
    if not is_forge:
        _find_title(blocks, sheet)
        _find_categories(blocks, sheet)
    _find_sideboard(blocks, sheet)
    _place(blocks, sheet)


def _single_spaced(lines: list[str]) -> list[tuple[int, str]]:
    """Numbered. A list with a blank line after every line loses those."""
    numbered = list(enumerate(lines, 1))
    if sum(map(bool, lines)) > 2 and not any(a and b for a, b in pairwise(lines)):
        return [(n, text) for n, text in numbered if text or n == 1 or not lines[n - 2]]
    return numbered


def _without_fields(lines: list[tuple[int, str]], sheet: Sheet) -> list[tuple[int, str]]:
    """Takes the title from Arena's `About`, Forge's `[metadata]` or a `NAME:` line."""
    kept, within = [], ""
    for number, text in lines:
        lower = text.lower()
        if lower in ("about", "[metadata]"):
            within = lower
        elif within == "about" and (lower == "name" or lower.startswith("name ")):
            sheet.title, within = text[5:], ""
        elif within == "[metadata]" and (pair := re.match(r"(\w[\w ]*?) ?=", lower)):
            sheet.title = text[pair.end() :].strip() if pair[1] == "name" else sheet.title
        elif field := _FIELD.match(text):
            if field[1]:
                sheet.title = text[field.end() :].strip().removesuffix(" from deckstats.net")
        else:
            kept.append((number, text))
            within = "" if text and not _COMMENT.match(text) else within
    return kept


def _blocks(lines: list[tuple[int, str]], sheet: Sheet, is_forge: bool) -> list[_Block]:
    blocks: list[_Block] = [[]]
    for number, text in lines:
        if not text or _RULE.fullmatch(text):
            blocks.append([])
        elif comment := _COMMENT.match(text):
            if not is_forge and (line := _comment(number, text, comment.end(), not blocks[-1])):
                blocks[-1].append(line)
        else:
            blocks[-1].append(_line(number, text, sheet, is_forge))
    return [block for block in blocks if block]


def _comment(number: int, text: str, start: int, leads: bool) -> _Line | None:
    """`//Sideboard` is a heading, and so is Deckstats' `//burn`."""
    words = text[start:].strip()
    if len(words) > MAX_LINE_CHARACTERS:
        return None
    if not (found := _HEADING.fullmatch(re.sub(r"^[0-9]+ ", "", words))):
        return None
    if board := board_called(found[1]):
        return _Line(number, text, heading=board)
    if _CATEGORY.fullmatch(found[1]) or (leads and re.match(r"//[^\W\d]", text)):
        return _Line(number, text, is_category=True)
    return None


def _line(number: int, text: str, sheet: Sheet, is_forge: bool) -> _Line:
    if len(text) > MAX_LINE_CHARACTERS:
        cause = _("a line has at most {limit} characters", limit=MAX_LINE_CHARACTERS)
        raise BrokenLine(number, cause)
    if found := _HEADING.fullmatch(text):
        if is_forge and text.startswith("["):
            return _Line(number, text, heading=board_called(found[1]) or "outside")
        if board := board_called(found[1]):
            return _Line(number, text, heading=board)
        is_heading = _SURE_HEADING.fullmatch(text) or _CATEGORY.fullmatch(found[1])
        if is_heading and not is_card(text, sheet.known):
            return _Line(number, text, heading="main")
    return _Line(number, text, read_card_line(number, text, sheet.known))


def _may_be_words(line: _Line, sheet: Sheet) -> bool:
    """Whether a line has nothing that shows it to be a card."""
    card = line.card
    if card is None or card.copies is not None or card.board or card.set or card.number:
        return False
    return "://" not in line.text and not is_card(card.name, sheet.known)


def _find_title(blocks: list[_Block], sheet: Sheet) -> None:
    """Words that stand apart at the top, when every card has a count."""
    if not blocks or sheet.title:
        return
    first, *rest = [line for block in blocks for line in block]
    stands_apart = len(blocks[0]) == 1 or blocks[0][1].card is None
    has_counts = any(line.card for line in rest) and not any(line.lacks_count for line in rest)
    if stands_apart and has_counts and _may_be_words(first, sheet):
        sheet.title = first.text
        text = _(
            "{text} is taken as the title. Give it a count if it is a card.",
            text=quoted(first.text),
        )
        sheet.note("title", text, first.number)
        del blocks[0][0]
        blocks[:] = filter(None, blocks)


def _find_categories(blocks: list[_Block], sheet: Sheet) -> None:
    """A player's own heading looks like a card with no count, so the whole list must show it."""
    led = [
        block
        for block in blocks
        if len(block) > 1
        and _may_be_words(block[0], sheet)
        and all(line.card and not line.lacks_count for line in block[1:])
    ]
    headed = sum(block[0].heading in ("main", "commander") for block in blocks)
    countless = sum(line.lacks_count for block in blocks for line in block)
    is_habit = len(led) + headed > 1 and countless == len(led)
    for block in led:
        number, text, below = block[0].number, block[0].text, block[1].card
        is_named = below and text.casefold() in map(plain_category, below.categories)
        if is_named or is_habit:
            block[0] = _Line(number, text, heading="main")
        if is_habit and not is_named:
            said = _(
                "{text} is taken as a heading. Give it a count if it is a card.", text=quoted(text)
            )
            sheet.note("heading", said, number)


def _find_sideboard(blocks: list[_Block], sheet: Sheet) -> None:
    """A blank line starts it only if nothing else marks zones, and there are two blocks."""
    if not all(line.card and not line.card.board for block in blocks for line in block):
        return
    if len(blocks) == 2:
        start = blocks[1][0].number
        blocks[1].insert(0, _Line(start, "", heading="sideboard"))
        sheet.note("sideboard", _("The cards after the blank line are the sideboard."), start)
    elif len(blocks) > 2:
        sheet.note("blocks", _("The list has blocks with no headings. All are in the main deck."))


def _place(blocks: list[_Block], sheet: Sheet) -> None:
    cards = [line.card for block in blocks for line in block if line.card]
    has_counts = any(card.copies is not None for card in cards)
    has_prefixes = any(card.board == "sideboard" for card in cards)
    board: Board = "main"
    for block in blocks:
        for line in block:
            if line.heading:
                board = line.heading
            elif line.is_category and (board != "sideboard" or has_prefixes):
                board = "main"
            elif card := line.card:
                _add(line.number, card, board, sheet, has_counts)
        if board in _ONE_BLOCK and block[-1].card:
            board = "main"


def _add(line: int, card: CardLine, board: Board, sheet: Sheet, has_counts: bool) -> None:
    copies = 1 if card.copies is None else card.copies
    # A category of the player's own says nothing against a heading, unless it is that heading.
    if card.board and (card.board != "main" or board in ("tokens", "planes", "schemes")):
        board = card.board
    sheet.add(Row(line, copies, card.name, board, card.set, card.number))
    if card.copies is None and (has_counts or card.name[0].isdecimal()):
        sheet.note("no_count", _("{name} has no count, so it is one card.", name=card.name), line)
    if card.board == "outside" and "sideboard" in map(plain_category, card.categories):
        text = _(
            "{name} is in both the maybeboard and the sideboard. The first counts.", name=card.name
        )
        sheet.note("two_boards", text, line)
