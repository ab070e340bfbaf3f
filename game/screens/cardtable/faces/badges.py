"""What has been done to a piece."""

from engine.cardtable.pieces import Piece
from engine.cardtable.state import State
from game.ui import Rect, Ui


def draw_badges(ui: Ui, view: State, piece: Piece, rect: Rect) -> None:
    """Upright, on the rect that a piece takes as it lies."""
