"""Every action of the Card Table, gathered from the modules that define them."""

from functools import cache
from importlib import import_module

from game.screens.cardtable.actions.rows import Row

SOURCES: tuple[str, ...] = (
    "actions.on_cards",
    "board.rows",
    "actions.on_zones",
    "actions.on_table",
    "dialogs.rows",
    "faces.rows",
    "handling.rows",
    "moments.rows",
    "panel.rows",
)
"""Modules of `game.screens.cardtable` with a list `ROWS`. They may import the screen's parts."""


@cache
def rows() -> dict[str, Row]:
    """By id."""
    table: dict[str, Row] = {}
    for source in SOURCES:
        for row in import_module(f"game.screens.cardtable.{source}").ROWS:
            if table.setdefault(row.id, row) is not row:
                raise ValueError(f"two actions have the id {row.id!r}")
    return table
