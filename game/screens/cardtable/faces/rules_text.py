"""Rules text, wrapped with its symbols, and with loyalty costs and chapters in a gutter."""

import re
from typing import NamedTuple

from game.screens.cardtable.faces.mana import draw_symbol, symbol_width
from game.stage.canvas import Canvas
from game.stage.text import ELLIPSIS
from game.ui import Colour, Rect, theme

LEADING = 1.24
PARAGRAPH_GAP = 0.36
SYMBOL = 1.08
"""These three are shares of the size of the text."""
WEIGHT = 500

_PARTS = re.compile(r"(\{[^{}\s]{1,8}\})")
_MARK = re.compile(r"([+\u2212-]?(?:[0-9]{1,2}|X))\s?:\s+|([IV]{1,3}(?:, [IV]{1,3})*)\s—\s+")
_REMINDER = re.compile(r" ?\([^()]*\)")


class Line(NamedTuple):
    words: str
    y: float
    indent: float = 0
    mark: str = ""
    is_heading: bool = False


class Block(NamedTuple):
    lines: tuple[Line, ...]
    size: float

    @property
    def height(self) -> float:
        return self.lines[-1].y + self.size * LEADING if self.lines else 0


def fitted(ui: Canvas, text: str, width: float, height: float, largest: float) -> Block:
    """As large as fits. Failing that it loses its reminders, and at last its end."""
    sizes = range(round(largest), theme.MIN_TEXT_SIZE - 1, -1)
    terse = _REMINDER.sub("", text).strip() or text
    for words, size in (*((text, size) for size in sizes), (terse, theme.MIN_TEXT_SIZE)):
        if (block := wrapped(ui, words, width, size)).height <= height:
            return block
    lines = [line for line in block.lines if line.y + block.size * LEADING <= height]
    if lines:
        lines[-1] = lines[-1]._replace(words=lines[-1].words.rpartition(" ")[0] + ELLIPSIS)
    return Block(tuple(lines), block.size)


def wrapped(ui: Canvas, text: str, width: float, size: float) -> Block:
    """A paragraph that begins with a tab is a heading: the name of an adventure, say."""
    paragraphs = [(_MARK.match(it), it) for it in text.split("\n") if it.strip()]
    marks = [_mark(found) for found, _words in paragraphs if found]
    gutter = max((ui.measure(mark, size, 700) + size * 1.2 for mark in marks), default=0)
    lines: list[Line] = []
    y = 0.0
    for found, words in paragraphs:
        indent, mark, heading = gutter if found else 0, _mark(found), words.startswith("\t")
        room = (width - indent) * (0.92 if heading else 1)
        for row in _rows(ui, words[found.end() if found else 0 :], room, size):
            lines.append(Line(row, y, indent, mark, heading))
            y, mark = y + size * LEADING, ""
        y += size * PARAGRAPH_GAP
    return Block(tuple(lines), size)


def draw_block(ui: Canvas, block: Block, x: float, y: float) -> None:
    size = block.size
    for line in block.lines:
        row = Rect(x + line.indent, y + line.y, ui.bounds.w, size * LEADING)
        if line.mark:
            chip = Rect(x, row.y, line.indent - size * 0.4, row.h)
            ui.panel(chip, theme.INK, size * 0.3)
            ui.text(line.mark, chip, size, 700, theme.PAPER, "centre")
        draw_words(ui, line.words, row, size, 800 if line.is_heading else WEIGHT, theme.INK)


def draw_words(ui: Canvas, words: str, row: Rect, size: float, weight: int, ink: Colour) -> None:
    """One line, with `{T}` and its like as symbols."""
    for index, part in enumerate(_PARTS.split(words)):
        if index % 2:
            taken = draw_symbol(ui, part[1:-1].upper(), row.x, row.cy, size * SYMBOL) + 1
        else:
            taken = ui.text(part, row, size, weight, ink).w
        row = row.moved(taken)


def _mark(found: re.Match[str] | None) -> str:
    return (found[1] or found[2].replace(" ", "")) if found else ""


def _rows(ui: Canvas, words: str, room: float, size: float) -> list[str]:
    rows: list[str] = []
    space, used = ui.measure(" ", size, WEIGHT), room
    for word in words.strip().split(" "):
        width = _width(ui, word, size)
        if rows and used + space + width <= room:
            rows[-1], used = f"{rows[-1]} {word}", used + space + width
        else:
            rows += [word] if width <= room else _broken(ui, word, room, size)
            used = _width(ui, rows[-1], size)
    return rows


def _broken(ui: Canvas, word: str, room: float, size: float) -> list[str]:
    """Between any two letters or symbols, as Japanese needs."""
    rows = [""]
    for unit in re.findall(f"{_PARTS.pattern[1:-1]}|.", word):
        if rows[-1] and _width(ui, rows[-1] + unit, size) > room:
            rows.append("")
        rows[-1] += unit
    return rows


def _width(ui: Canvas, word: str, size: float) -> float:
    return sum(
        symbol_width(part[1:-1].upper(), size * SYMBOL) + 1
        if index % 2
        else ui.measure(part, size, WEIGHT)
        for index, part in enumerate(_PARTS.split(word))
    )
