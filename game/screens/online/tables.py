"""The Tables tab."""

from game.i18n import N_
from game.screens.online.slice import Slice


class TablesTab(Slice):
    title = N_("Tables")
