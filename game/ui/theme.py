"""The colours and measures that every screen shares."""

from typing import NamedTuple

from game.stage.colour import Colour, contrast, fade, mix
from game.stage.palette import HighContrast, Palette

__all__ = ["contrast", "fade", "mix"]

BACKGROUND = "#0F1722"
SKY_TOP = "#16233A"
SKY_BOTTOM = "#2A4466"
PANEL = "#182434"
RAISED = "#223349"
LINE = "#31455F"
TEXT = "#F4F1E8"
MUTED = "#9FB0C6"
PAPER = "#F3EDDD"
INK = "#1D2633"
FOCUS = GOLD = "#F2C14E"
GAIN = "#58C98B"
LOSS = "#F0705F"
LOSS_ON_RAISED = "#F58676"
SCRIM = "#070B12B8"

STANDARD = Palette()
HIGH_CONTRAST = HighContrast(
    fills={
        BACKGROUND: "#000000",
        SKY_TOP: "#000000",
        SKY_BOTTOM: "#0A1220",
        PANEL: "#000000",
        RAISED: "#0C121B",
        LINE: "#1B2A40",
        TEXT: "#FFFFFF",
        MUTED: "#DDE6F2",
        PAPER: "#FFFFFF",
        INK: "#000000",
        FOCUS: "#FFDD33",
        GAIN: "#6BF2A6",
        LOSS: "#FF9C8F",
        LOSS_ON_RAISED: "#FF9C8F",
    },
    inks={LINE: "#A9B8CC", RAISED: "#76869C"},
    outline="#76869C",
)
"""Screens use the names above, and the canvas swaps them as it draws."""

RADIUS = 12
HINT_BAR_HEIGHT = 40
MIN_TEXT_SIZE = 13


class SeatStyle(NamedTuple):
    """A seat is a colour and a symbol, so that colour never stands alone."""

    colour: Colour
    icon: str


SEATS = (
    SeatStyle("#56B4E9", "anchor"),
    SeatStyle("#F0893A", "flame"),
    SeatStyle("#3FC79A", "leaf"),
    SeatStyle("#D98BC4", "gem"),
    SeatStyle("#EFE05C", "star"),
    SeatStyle("#A79BF5", "moon"),
    SeatStyle("#F47C7C", "heart"),
    SeatStyle("#A9D65C", "zap"),
    SeatStyle("#C9D3DF", "crown"),
    SeatStyle("#CFA477", "feather"),
)


def seat_style(seat: int) -> SeatStyle:
    return SEATS[seat % len(SEATS)]


def ink_on(background: Colour) -> Colour:
    """Dark or light text, whichever reads better."""
    return max((INK, TEXT), key=lambda ink: contrast(ink, background))
