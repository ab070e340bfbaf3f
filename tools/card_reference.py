"""`python -m tools.card_reference` rewrites the tables of docs/card-commands.md from the code."""

import json
import re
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
_BLOCK = re.compile(r"<!-- (\w+) -->\n.*?<!-- end -->", re.DOTALL)


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    for row in (heads, ["---"] * len(heads), *rows):
        yield "| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |"


def _verbs() -> Iterator[str]:
    dialect = DIALECTS[CARDS.id]
    for topic, words in list(dialect.topics.items())[1:]:
        verbs = ((word, dialect.verbs[word]) for word in words)
        rows = ((f"`{f'{word} {it.arguments}'.strip()}`", it.summary) for word, it in verbs)
        yield from ("", *_table([f"`help {topic}`", "To"], rows))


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
    kinds: list[type[Any]] = [*HANDLERS, *UNDO_COMMANDS]
    rows = ((f"`{it.__struct_config__.tag}`{_sender(it)}", ", ".join(_fields(it))) for it in kinds)
    return _table(["`type`", "Fields"], rows)


def _narration() -> Iterator[str]:
    rows = (
        (f"`{it.__struct_config__.tag}`", ", ".join(f"`{name}`" for name in it.__struct_fields__))
        for it in NARRATIONS
    )
    return _table(["`type`", "Fields"], rows)


def _refusals() -> Iterator[str]:
    return _table(["Code", "Means"], ((f"`{code}`", it) for code, it in sorted(REFUSALS.items())))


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
