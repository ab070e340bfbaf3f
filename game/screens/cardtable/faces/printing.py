"""Turns a text card's layout into sprites: one for a small card, and its parts for a large one."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops

from engine.cardtable.model.cards import Card
from game.screens.cardtable.faces.frames import lay_out
from game.screens.cardtable.faces.inks import NAMED_WIDTH, WHITE
from game.stage.art import MARGIN, Art
from game.stage.canvas import Canvas
from game.stage.colour import Rgba
from game.stage.frame import Frame
from game.stage.geometry import Viewport
from game.stage.palette import Palette
from game.ui import Rect, theme

MAX_BAKED_PIXELS = 150
"""A wider card would take too long in one go, so the window renders its parts over a few frames."""
MAX_KEPT_PIXELS = 40_000


class Print(NamedTuple):
    """All that a text card's look depends on. With no card it is the usual back."""

    card: Card | None
    face: int = 0
    kind: str = "card"
    stats: bool = True
    language: str = ""
    dressing: int = 0
    palette: Palette = theme.STANDARD


def draw_print(ui: Canvas, printed: Print, rect: Rect, opacity: float = 1) -> None:
    w, h = ui.pixels_of(rect)
    if w > MAX_BAKED_PIXELS and rect.w >= NAMED_WIDTH and opacity == 1:
        ui.paste(_kept_layout(printed, w, h, ui.scale).all_pieces(), rect.x, rect.y)
    else:
        tint = WHITE if opacity == 1 else theme.fade(WHITE, opacity)
        ui.art(PrintArt(printed, w, h, ui.scale), rect, tint)


def layout(printed: Print, w: int, h: int, scale: float) -> Frame:
    canvas = Canvas(Viewport(w, h, scale), printed.palette)
    lay_out(canvas, printed.card, printed.face, printed.kind, stats=printed.stats)
    return canvas.frame


_kept_layout = lru_cache(maxsize=256)(layout)


@dataclass(frozen=True, slots=True)
class PrintArt:
    printed: Print
    w: int
    h: int
    scale: float

    def render(self) -> Image.Image:
        sheet = Image.new("RGBA", (self.w + 2 * MARGIN, self.h + 2 * MARGIN))
        for piece in layout(self.printed, self.w, self.h, self.scale).all_pieces():
            size = round(piece.w + 1), round(piece.h + 1)
            tinted = _kept_part if size[0] * size[1] <= MAX_KEPT_PIXELS else _part
            corner = round(piece.x - size[0] / 2) + MARGIN, round(piece.y - size[1] / 2) + MARGIN
            sheet.alpha_composite(tinted(piece.art, size, piece.tint), corner)
        return sheet


def _part(art: Art, size: tuple[int, int], tint: Rgba) -> Image.Image:
    image = art.render()
    if image.size != size:
        image = image.resize(size, Image.Resampling.BILINEAR)
    return image if min(tint) == 255 else ImageChops.multiply(image, Image.new("RGBA", size, tint))


_kept_part = lru_cache(maxsize=384)(_part)
