"""The parts of the table's screen, in the order in which they draw and are offered input."""

from game.screens.cardtable.actions.part import Actions
from game.screens.cardtable.part import Part

PARTS: list[type[Part]] = [
    Actions,
]
