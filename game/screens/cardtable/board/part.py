"""The boards themselves, as the first part of the screen."""

from game.screens.cardtable import faces
from game.screens.cardtable.part import Part
from game.ui import Ui, theme


class Boards(Part):
    def draw(self, ui: Ui) -> None:
        table, places = self.table, self.table.places
        ui.fill(ui.bounds, theme.BACKGROUND)
        for board in places.boards.values():
            ui.panel(board.rect, theme.PANEL)
        for spot in places.spots:
            if spot.id not in table.lifted:
                with ui.group(f"card:{spot.id}", spot.rect, angle=spot.angle, z=1):
                    faces.draw_piece(ui, table.view, spot.piece, spot.rect)
