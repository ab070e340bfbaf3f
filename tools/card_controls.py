"""Writes the Card Table's part of docs/controls.md from its table of actions."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from game.screens.cardtable.actions.help import KEY_COLUMNS, MOUSE, PAD, keyed
from game.screens.cardtable.actions.lines import DIGITS, shortcut
from game.screens.cardtable.actions.rows import Row
from game.ui.glyphs import chord_glyph, pad_glyph
from game.ui.input.actions import DEFAULT_BINDINGS
from game.ui.input.devices import Family

PAGE = Path(__file__).parents[1] / "docs" / "controls.md"
START = "<!-- python -m tools.card_controls writes from here -->\n"
END = "<!-- to here -->\n"
_PICTURED = {"start": "Menu", "back": "View"}


def _table(titles: Sequence[str], lines: Iterable[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(line)} |\n" for line in (titles, ["---"] * len(titles), *lines))


def _keys(row: Row) -> str:
    every = [shortcut(row)] if row.keys == DIGITS else [chord_glyph(it).text for it in row.keys]
    return ", ".join(f"`{key}`" for key in every)


def _button(name: str) -> str:
    return _PICTURED.get(name) or pad_glyph(name, Family.XBOX).text


def tables() -> str:
    pad = ((_button(DEFAULT_BINDINGS[action].buttons[0]), words) for action, words in PAD)
    found = [_table(("Pad", "Does"), pad), _table(("Mouse", "Does"), MOUSE)]
    for context, title in KEY_COLUMNS.items():
        lines = ((_keys(row), row.label.rstrip("…")) for row in keyed(context))
        found.append(_table(("Key", title), lines))
    return "\n".join(found)


def rewritten(page: str) -> str:
    before, rest = page.split(START)
    return f"{before}{START}\n{tables()}\n{END}{rest.split(END)[1]}"


if __name__ == "__main__":
    PAGE.write_text(rewritten(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
