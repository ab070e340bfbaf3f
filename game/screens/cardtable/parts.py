"""The parts of the table's screen, in the order in which they draw and are offered input."""

from game.screens.cardtable.actions.part import Actions
from game.screens.cardtable.actions.shortcuts import Shortcuts
from game.screens.cardtable.banners.part import Banners
from game.screens.cardtable.board.divider import Divider
from game.screens.cardtable.board.life import Life
from game.screens.cardtable.board.part import Boards
from game.screens.cardtable.board.showcase import Showcase
from game.screens.cardtable.dialogs.part import CardDialogs
from game.screens.cardtable.faces.rows import Looks
from game.screens.cardtable.handling.arrows import Arrows
from game.screens.cardtable.handling.part import Handling, HandlingHints
from game.screens.cardtable.handling.presence import Presence
from game.screens.cardtable.moments.dice import Dice
from game.screens.cardtable.moments.handover import Handover
from game.screens.cardtable.moments.questions import Questions
from game.screens.cardtable.panel.bubbles import Bubbles
from game.screens.cardtable.panel.chronicle import Chronicle
from game.screens.cardtable.panel.part import Panel
from game.screens.cardtable.part import Part
from game.screens.cardtable.setup.interlude import Interlude

PARTS: list[type[Part]] = [
    Boards,
    Life,
    Divider,
    Handover,
    Dice,
    Chronicle,
    Panel,
    Bubbles,
    CardDialogs,
    Banners,
    Presence,
    Handling,
    Arrows,
    Actions,
    Shortcuts,
    HandlingHints,
    Questions,
    Looks,
    Interlude,
    Showcase,
]
