"""Finds every English message that a player may be shown."""

import ast
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent.parent

_CALLS = {
    "_": ("text",),
    "N_": ("text",),
    "ngettext": ("text", "plural"),
    "pgettext": ("context", "text"),
    "TargetError": (None, "text"),
}
"""What each argument of a call is."""
_CODE = ("game/**/*.py", "net/invite.py", "net/server/address.py")
_TABLES = ("net/table/reasons.py", "engine/*/refusals.py")
_AREAS = ("engine/cardtable/**/*.py", "engine/undo.py", "net/server/**/*.py")
_MODS = ("mods/**/*.toml",)
_MOD_KEYS = ("name", "description", "text")


class Message(NamedTuple):
    text: str
    plural: str = ""
    context: str = ""

    @property
    def key(self) -> str:
        """Its name in JSON: `Resume`, `[verb] Trade` or `{n} card | {n} cards`."""
        forms = f"{self.text} | {self.plural}" if self.plural else self.text
        return f"[{self.context}] {forms}" if self.context else forms


def extract(root: Path = ROOT, within: Sequence[Path] = ()) -> list[Message]:
    """The messages in the order of the source, from all files or from those `within` some paths."""
    found: list[Message] = []
    readers = {_CODE: _in_calls, _TABLES: _in_tables, _AREAS: _in_refusals, _MODS: _in_mod}
    for patterns, read in readers.items():
        for path in sorted(path for pattern in patterns for path in root.glob(pattern)):
            if not within or any(path.is_relative_to(each) for each in within):
                found += read(path)
    return [message for message in dict.fromkeys(found) if message.text]


def _nodes(path: Path) -> Iterator[ast.AST]:
    return ast.walk(ast.parse(path.read_bytes(), path))


def _literal(node: ast.AST) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _in_calls(path: Path) -> Iterator[Message]:
    """Babel's own extractor is not used, as on Python 3.11 it misses calls inside f-strings."""
    calls = [node for node in _nodes(path) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        arguments = zip(_CALLS.get(name, ()), call.args, strict=False)
        parts = {role: _literal(argument) or "" for role, argument in arguments if role}
        if parts and all(parts.values()):
            yield Message(**parts)


def _in_tables(path: Path) -> Iterator[Message]:
    for node in _nodes(path):
        if isinstance(node, ast.Dict):
            yield from map(Message, filter(None, map(_literal, node.values)))


def _in_refusals(path: Path) -> Iterator[Message]:
    """Only the tables that are called `refusals`, as an argument or a constant."""
    for node in _nodes(path):
        match node:
            case (
                ast.keyword("refusals", ast.Dict(values=values))
                | ast.Assign([ast.Name("REFUSALS")], ast.Dict(values=values))
                | ast.AnnAssign(ast.Name("REFUSALS"), value=ast.Dict(values=values))
            ):
                yield from map(Message, filter(None, map(_literal, values)))


def _in_mod(path: Path) -> Iterator[Message]:
    """A mod with a `locale` folder translates its own data."""
    if path.name != "manifest.toml" and (path.parent.parent / "locale").is_dir():
        return iter(())
    return _in_toml(tomllib.loads(path.read_text("utf-8")))


def _in_toml(value: object, key: str = "") -> Iterator[Message]:
    if isinstance(value, dict):
        for name, each in value.items():
            yield from _in_toml(each, name)
    elif isinstance(value, list):
        for each in value:
            yield from _in_toml(each)
    elif isinstance(value, str) and key in _MOD_KEYS:
        yield Message(value)
