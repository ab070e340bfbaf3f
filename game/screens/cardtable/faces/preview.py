"""The large card, above every dialog."""

from engine.cardtable.cards import Card
from engine.cardtable.pieces import Piece
from engine.cardtable.state import State
from game.ui import Rect, Screen, Shell, Ui


def previews(ui: Ui, rect: Rect, what: Card | Piece | None, view: State | None = None) -> None:
    """Enlarge a card while the pointer or the focus is on a rect. A piece needs its view."""


class Preview:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell

    def point_at(self, screen: Screen, view: State, piece: Piece | None, rect: Rect | None) -> None:
        """For a screen that knows what is pointed at. None lets go."""


def preview_of(shell: Shell) -> Preview:
    return shell.service(Preview)
