"""The Lounge tab."""

from game.i18n import N_
from game.screens.online.slice import Slice


class LoungeTab(Slice):
    title = N_("Lounge")
