"""How cards look, on the table and in any dialog: faces, backs, badges, mats and the preview."""

from game.screens.cardtable.faces.badges import draw_badges
from game.screens.cardtable.faces.drawing import (
    RATIO,
    card_rect,
    corner_radius,
    draw_back,
    draw_card,
    draw_piece,
)
from game.screens.cardtable.faces.inks import COLOUR_NAMES, NAMED_WIDTH, PALETTE
from game.screens.cardtable.faces.mana import draw_cost
from game.screens.cardtable.faces.mats import draw_mat, mat_of
from game.screens.cardtable.faces.preview import preview_of, previews
from game.screens.cardtable.faces.studio import settings_of, studio

__all__ = [
    "COLOUR_NAMES", "NAMED_WIDTH", "PALETTE", "RATIO",
    "card_rect", "corner_radius", "draw_back", "draw_badges", "draw_card", "draw_cost", "draw_mat",
    "draw_piece", "mat_of", "preview_of", "previews", "settings_of", "studio",
]  # fmt: skip
