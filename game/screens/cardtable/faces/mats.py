"""The cloth under a board."""

from engine.cardtable.cards import Mat
from engine.cardtable.state import State
from engine.rules import Seat
from game.ui import Colour, Rect, Shell, Ui, theme


def mat_of(shell: Shell, view: State, seat: Seat) -> Mat | None:
    return view.players[seat].mat


def draw_mat(ui: Ui, mat: Mat | None, rect: Rect, colour: Colour, radius: float = 14) -> None:
    ui.panel(rect, theme.mix(theme.BACKGROUND, colour, 0.2), radius)
