"""Actions on a card or the selection."""

from game.screens.cardtable.actions.rows import Row

ROWS: list[Row] = []
