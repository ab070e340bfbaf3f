"""A TOML file as a tree in which every value knows where it was written."""

import json
import re
import tomllib
from typing import TypeAlias

from msgspec import Struct

from engine.mods.bundle import Bundle
from engine.mods.outline import MAX_NESTING, KeyPath, TooDeep, key_lines
from engine.mods.problems import Place, Report

MAX_LINE_SEARCHED = 1_000
POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
KEY_OF_LINE = re.compile(r"\s*([\w.-]{1,64})\s*=")
ODD_SPACE = re.compile(r"[^\S \t]|[\u200b\ufeff]")
VALUE_MEND = 'write text in straight quotes, "like this", and numbers as plain digits, like 1500'
TWICE_MEND = "this is given twice; keep one, or write [[double brackets]] for each of a list"
MENDS = {
    "Invalid value": VALUE_MEND,
    "Invalid statement": "write key = value or a [heading], or start the line with # for a note",
    "Expected newline": VALUE_MEND,
    "Illegal character": "close the text with a quote on the same line",
    "Unescaped": "write \\\\ for a backslash",
    "Cannot": TWICE_MEND,
}
LINE_MENDS = {
    r"^\s*```": "delete this line, which is Markdown, or start the line with # for a note",
    r"=\s*(True|False|TRUE|FALSE|yes|no|on|off)\b": "write true or false, in small letters",
    r"^\s*(?=[\w-]*(?:[^\x00-\x7f]| +\w))\w[\w -]*=": (
        'put a key with an accent or a space in quotes, "like this" = ...'
    ),
    r"=\s*\{[^}]*$": "keep all from { to } on one line",
}


class Node(Struct, eq=False):
    """A value: a `Table`, a list of nodes, or text, a number or a date."""

    value: object
    place: Place
    faulty: bool = False
    """An error has been reported here, so whatever follows from it need not be."""
    known_ids: tuple[str, ...] = ()
    """For a new entry, the ids under it: if it lacks keys, it may have meant one of those."""

    @property
    def table(self) -> "Table":
        """The keys of a table; any other value has none."""
        return self.value if isinstance(self.value, dict) else {}

    def get(self, key: str) -> object:
        """The value under a key, or None."""
        return found.value if (found := self.table.get(key)) else None

    def plain(self) -> object:
        if isinstance(self.value, dict):
            return {key: item.plain() for key, item in self.table.items()}
        if isinstance(self.value, list):
            return [item.plain() for item in self.value]
        return self.value


Table: TypeAlias = dict[str, Node]


def parse(bundle: Bundle, file: str, report: Report) -> Node | None:
    """One file of a bundle, or None, with an error reported, if it cannot be read."""
    data = bundle.files[file]
    try:
        text = re.sub(r"\r\n?", "\n", data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError as error:
        place = Place(bundle.name, file, data.count(b"\n", 0, error.start) + 1)
        report.add(place, "", "is not UTF-8 or UTF-16 text; save the file as UTF-8")
        return None
    try:
        lines = key_lines(text)
        return _located(tomllib.loads(text), (), Place(bundle.name, file), lines)
    except TooDeep as error:
        mend = f"is nested deeper than the limit of {MAX_NESTING} levels"
        report.add(Place(bundle.name, file, error.line), "", mend)
    except tomllib.TOMLDecodeError as error:
        line, key, message = _explained(str(error), text.rstrip().split("\n"))
        report.add(Place(bundle.name, file, line), key, message)
    except ValueError:
        report.add(Place(bundle.name, file), "", "has a number of thousands of digits; shorten it")
    return None


def _located(value: object, path: KeyPath, place: Place, lines: dict[KeyPath, int]) -> Node:
    if (line := lines.get(path, place.line)) != place.line:
        place = Place(place.mod, place.file, line)
    if isinstance(value, dict):
        value = {key: _located(item, (*path, key), place, lines) for key, item in value.items()}
    elif isinstance(value, list):
        value = [_located(item, (*path, at), place, lines) for at, item in enumerate(value)]
    return Node(value, place)


def _explained(complaint: str, lines: list[str]) -> tuple[int, str, str]:
    """The line, key and message for what the parser said."""
    position = POSITION.search(complaint)
    line = min(int(position[1]), len(lines)) if position and position[1] else len(lines)
    key = KEY_OF_LINE.match(lines[line - 1])
    cause = POSITION.sub("", complaint)[:200]
    mend = next((f"; {mend}" for start, mend in MENDS.items() if cause.startswith(start)), "")
    for pattern, particular in LINE_MENDS.items():
        if re.search(pattern, lines[line - 1][:MAX_LINE_SEARCHED]):
            mend = f"; {particular}"
    if odd := ODD_SPACE.search(lines[line - 1]):
        mend = f"; this line has an unusual space, U+{ord(odd[0]):04X}; type it again"
    return line, key[1] if key else "", f"is not valid TOML ({cause}){mend}"
