"""Several people at one screen, in any game: whose pad is whose, and how they keep secrets."""

from game.screens.couch.claims import Couch
from game.screens.couch.curtain import Curtain

__all__ = ["Couch", "Curtain"]
