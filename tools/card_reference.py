"""`python -m tools.card_reference` rewrites the tables of docs/card-commands.md from the code."""

import json
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec import inspect
from msgspec.structs import fields

from engine.cardtable.catalogue import HANDLERS, NARRATIONS, REFUSALS
from engine.cardtable.game import CARDS
from engine.plain import plain
from engine.undo import UNDO_COMMANDS
from game.cli.dialects import DIALECTS

PAGE = Path(__file__).resolve().parent.parent / "docs" / "card-commands.md"
WIDTH = 120
_BLOCK = re.compile(r"<!-- (\w+) -->\n.*?<!-- end -->", re.DOTALL)


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    for row in (heads, ["---"] * len(heads), *rows):
        yield "| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |"


def _verbs() -> Iterator[str]:
    dialect = DIALECTS[CARDS.id]
    topics = list(dialect.topics.items())[1:]
    return _table(["`help`", "Commands"], ((f"`{topic}`", _code(it)) for topic, it in topics))


def _choices(shape: inspect.Type) -> list[str]:
    if isinstance(shape, inspect.UnionType):
        return [word for part in shape.types for word in _choices(part)]
    return sorted(map(str, shape.values)) if isinstance(shape, inspect.LiteralType) else []


def _fields(kind: type[Any]) -> Iterator[str]:
    for field in fields(kind):
        default = "" if field.required else f"={json.dumps(_default(field))}"
        choices = ", ".join(_choices(inspect.type_info(field.type)))
        yield f"`{field.name}{default}`" + (f" ({choices})" if choices else "")


def _default(field: Any) -> object:
    value = plain(field.default)
    return {} if isinstance(value, dict) else value


def _sender(kind: type[Any]) -> str:
    if kind in HANDLERS and HANDLERS[kind].sender != "player":
        return " (null)" if HANDLERS[kind].sender == "table" else " (null too)"
    return ""


def _commands() -> Iterator[str]:
    """Commands with the same fields share a row."""
    kinds: list[type[Any]] = [*HANDLERS, *UNDO_COMMANDS]
    alike: dict[str, list[str]] = {}
    for kind in kinds:
        name = f"`{kind.__struct_config__.tag}`{_sender(kind)}"
        alike.setdefault(", ".join(_fields(kind)), []).append(name)
    return _table(["`type`", "Fields"], ((", ".join(names), it) for it, names in alike.items()))


def _narration() -> Iterator[str]:
    """Events with the same fields share a row."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for kind in NARRATIONS:
        alike.setdefault(kind.__struct_fields__, []).append(str(kind.__struct_config__.tag))
    return _table(["`type`", "Fields"], ((_code(tags), _code(it)) for it, tags in alike.items()))


def _refusals() -> Iterator[str]:
    yield from textwrap.wrap(f"{_code(sorted(REFUSALS))}.", WIDTH)


def _code(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def rewritten(page: str) -> str:
    tables = {
        "verbs": _verbs,
        "commands": _commands,
        "narration": _narration,
        "refusals": _refusals,
    }

    def block(found: re.Match[str]) -> str:
        body = "\n".join(tables[found[1]]()).strip()
        return f"<!-- {found[1]} -->\n\n{body}\n\n<!-- end -->"

    return _BLOCK.sub(block, page)


if __name__ == "__main__":
    PAGE.write_text(rewritten(PAGE.read_text("utf-8")), "utf-8")
