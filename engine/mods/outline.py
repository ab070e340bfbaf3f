"""The line of each key in a TOML text, which `tomllib` does not tell.

This pass runs before the parser, so that it can also refuse deep nesting cheaply. It judges
nothing else: over text that is not TOML it merely comes to an end.
"""

import re
import tomllib
from collections import Counter
from contextlib import suppress
from typing import TypeAlias

MAX_NESTING = 32

KeyPath: TypeAlias = tuple[str | int, ...]

TOKEN = re.compile(
    r'''
      \#[^\n]*
    | """ (?: [^"\\] | \\[\s\S] | "(?!"") )*+ "{0,5}
    | \'\'\' (?: [^'] | '(?!'') )*+ '{0,5}
    | " (?: [^"\\\n] | \\. )*+ "?
    | ' [^'\n]*+ '?
    | [][{}=,.\n]
    | [^][{}=,.\s"'\#]+
    ''',
    re.VERBOSE,
)
END = ""
PUNCTUATION = frozenset([*"[]{}=,\n", END])
AFTER_VALUE = frozenset([*"]},\n", END])


class TooDeep(Exception):
    def __init__(self, line: int) -> None:
        self.line = line


def key_lines(text: str) -> dict[KeyPath, int]:
    """The line of every key and table. Raises `TooDeep` past `MAX_NESTING` levels."""
    return _Scanner(text).document()


class _Scanner:
    def __init__(self, text: str) -> None:
        self.tokens = (found[0] for found in TOKEN.finditer(text) if found[0][0] != "#")
        self.token = next(self.tokens, END)
        self.line = 1
        self.lines: dict[KeyPath, int] = {}
        self.lengths: Counter[KeyPath] = Counter()

    def document(self) -> dict[KeyPath, int]:
        table: KeyPath = ()
        while self.token != END:
            if self._accept("["):
                table = self._header()
            else:
                self._pair(table)
        return self.lines

    def _header(self) -> KeyPath:
        listed = self._accept("[")
        path = self._key(())
        if listed:
            self.lengths[path] += 1
            path = self._note((*path, self.lengths[path] - 1))
        return path

    def _pair(self, table: KeyPath) -> None:
        path = self._key(table)
        if self._accept("="):
            self._value(path)
        elif path is table:
            self._take()

    def _key(self, path: KeyPath) -> KeyPath:
        while self.token not in PUNCTUATION:
            if (part := self._take()) != ".":
                if path in self.lengths:
                    path = (*path, self.lengths[path] - 1)
                path = self._note((*path, _unquoted(part)))
        return path

    def _value(self, path: KeyPath) -> None:
        if self._accept("{"):
            self._note(path)
            while self.token != END and not self._accept("}"):
                self._pair(path)
        elif self._accept("["):
            self._note(path)
            self._items(path)
        else:
            while self.token not in AFTER_VALUE:
                self._take()

    def _items(self, path: KeyPath) -> None:
        index = 0
        while self.token != END and not self._accept("]"):
            if self.token in AFTER_VALUE:
                index += self._take() == ","
            else:
                self._value((*path, index))

    def _note(self, path: KeyPath) -> KeyPath:
        if len(path) > MAX_NESTING:
            raise TooDeep(self.line)
        self.lines.setdefault(path, self.line)
        return path

    def _accept(self, token: str) -> bool:
        return self.token == token and bool(self._take())

    def _take(self) -> str:
        token, self.token = self.token, next(self.tokens, END)
        self.line += token.count("\n")
        return token


def _unquoted(key: str) -> str:
    if key[0] in "\"'":
        with suppress(tomllib.TOMLDecodeError):
            return str(tomllib.loads(f"key = {key}")["key"])
    return key
