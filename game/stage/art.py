"""Recipes for images, in real pixels. A recipe is hashable, and is rendered only when drawn.

Every image has a clear margin, so that its edges stay smooth when it moves or turns.
"""

import io
import math
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Protocol

import resvg_py
from msgspec import Struct
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageFilter, ImageOps

from game.stage.colour import Colour, rgba
from game.store.mods.icons import icon_archive

MARGIN = 1
SHADOW_OPACITY = 0.42
GRADIENT_STEPS = 256

Corners = tuple[bool, bool, bool, bool]
"""Which corners are rounded, clockwise from the top left."""

ALL_CORNERS: Corners = (True, True, True, True)
TOP_CORNERS: Corners = (True, True, False, False)
BOTTOM_CORNERS: Corners = (False, False, True, True)


class Art(Protocol):
    def __hash__(self) -> int: ...

    def render(self) -> Image.Image: ...


def rasterise(source: str, w: int, h: int) -> Image.Image:
    """An SVG document as an image of exactly this size; it is centred if its shape differs."""
    png = resvg_py.svg_to_bytes(svg_string=source, width=w, height=h, skip_system_fonts=True)
    image = Image.open(io.BytesIO(png)).convert("RGBA")
    if image.size == (w, h):
        return image
    sheet = Image.new("RGBA", (w, h))
    sheet.paste(image, ((w - image.width) // 2, (h - image.height) // 2))
    return sheet


class GradientArt(Struct, frozen=True):
    """A vertical gradient, or one flat colour, to be stretched."""

    top: Colour
    bottom: Colour

    def render(self) -> Image.Image:
        size = (4, 4 if self.top == self.bottom else GRADIENT_STEPS)
        top, bottom = (Image.new("RGBA", size, rgba(each)) for each in (self.top, self.bottom))
        return Image.composite(bottom, top, Image.linear_gradient("L").resize(size))


class PanelArt(Struct, frozen=True):
    """A rounded rectangle with its border and soft shadow."""

    w: int
    h: int
    radius: float
    fill: Colour | None
    fill_to: Colour | None
    border: Colour | None
    border_width: float
    shadow: int
    corners: Corners

    @property
    def margin(self) -> int:
        return MARGIN + 2 * self.shadow

    @property
    def cap(self) -> int:
        """How far the corners and their shadow reach along each side."""
        return math.ceil(max(self.radius, self.border_width)) + 2 * self.shadow + 1

    def render(self) -> Image.Image:
        """Nine slices: panels of one style are all stretched from the same small drawing."""
        least, end = 2 * self.cap + 2, self.cap + self.margin
        w, h = min(self.w, least), self.h if self.fill_to else min(self.h, least)
        image = _draw_panel(replace(self, w=w, h=h))
        if self.h > h:
            turned = _widen(image.transpose(Image.Transpose.TRANSPOSE), end, self.h - h)
            image = turned.transpose(Image.Transpose.TRANSPOSE)
        return _widen(image, end, self.w - w) if self.w > w else image

    def outline(self, inset: float) -> str:
        """The SVG path that runs `inset` inside the edge."""
        left = top = self.margin + inset
        right, bottom = self.margin + self.w - inset, self.margin + self.h - inset
        radius = max(0, min(self.radius, self.w / 2, self.h / 2) - inset)
        a, b, c, d = (radius if rounded else 0 for rounded in self.corners)
        return (
            f"M{left + a} {top}H{right - b}A{b} {b} 0 0 1 {right} {top + b}"
            f"V{bottom - c}A{c} {c} 0 0 1 {right - c} {bottom}"
            f"H{left + d}A{d} {d} 0 0 1 {left} {bottom - d}"
            f"V{top + a}A{a} {a} 0 0 1 {left + a} {top}Z"
        )


def _widen(image: Image.Image, column: int, extra: int) -> Image.Image:
    """The image with one of its columns repeated."""
    w, h = image.size
    wide = image.resize((w + extra, h), Image.Resampling.NEAREST, (column, 0, column + 1, h))
    wide.paste(image.crop((0, 0, column, h)))
    wide.paste(image.crop((column, 0, w, h)), (column + extra, 0))
    return wide


@lru_cache(maxsize=128)
def _draw_panel(panel: PanelArt) -> Image.Image:
    w, h = panel.w + 2 * panel.margin, panel.h + 2 * panel.margin
    shapes = ""
    if panel.fill:
        # Under an opaque border the fill stops short, or it would fringe the outer edge.
        inset = panel.border_width / 2 if panel.border and len(panel.border) == 7 else 0
        shapes += (
            f'<linearGradient id="g" x2="0" y2="1"><stop stop-color="{panel.fill}"/>'
            f'<stop offset="1" stop-color="{panel.fill_to or panel.fill}"/></linearGradient>'
            f'<path d="{panel.outline(inset)}" fill="url(#g)"/>'
        )
    if panel.border:
        shapes += (
            f'<path d="{panel.outline(panel.border_width / 2)}" fill="none" '
            f'stroke="{panel.border}" stroke-width="{panel.border_width}"/>'
        )
    source = f'<svg xmlns="http://www.w3.org/2000/svg" width="{w}" height="{h}">{shapes}</svg>'
    image = rasterise(source, w, h)
    if not panel.shadow:
        return image
    shade = Image.new("L", (w, h))
    shade.paste(round(255 * SHADOW_OPACITY), (0, round(panel.shadow / 2)), image.getchannel("A"))
    shadow = Image.new("RGBA", (w, h))
    shadow.putalpha(shade.filter(ImageFilter.GaussianBlur(panel.shadow * 0.55)))
    return Image.alpha_composite(shadow, image)


class SliceArt(Struct, frozen=True):
    """Some columns of another image."""

    whole: Art
    left: int
    right: int

    def render(self) -> Image.Image:
        image = self.whole.render()
        return image.crop((self.left, 0, self.right, image.height))


class IconArt(Struct, frozen=True):
    """A Lucide icon in white, to be tinted."""

    name: str
    size: int
    stroke: float

    def render(self) -> Image.Image:
        source = icon_archive().read(f"{self.name}.svg").decode()
        source = source.replace('stroke-width="2"', f'stroke-width="{self.stroke}"')
        mask = ImageOps.expand(rasterise(source, self.size, self.size).getchannel("A"), MARGIN)
        image = Image.new("RGBA", mask.size, "white")
        image.putalpha(mask)
        return image


class SvgArt(Struct, frozen=True):
    """One of our own drawings. Never put a player's text in the source."""

    source: str
    w: int
    h: int

    def render(self) -> Image.Image:
        return ImageOps.expand(rasterise(self.source, self.w, self.h), MARGIN)


@dataclass(frozen=True, slots=True)
class ImageArt:
    """A ready image, told from others by its name alone."""

    name: str
    w: int
    h: int
    image: Image.Image = field(compare=False)

    def render(self) -> Image.Image:
        fitted = self.image.convert("RGBA").resize((self.w, self.h), Image.Resampling.LANCZOS)
        return ImageOps.expand(fitted, MARGIN)


@dataclass(frozen=True, slots=True)
class CroppedArt:
    """The middle of a ready image, filling a rounded rectangle."""

    name: str
    w: int
    h: int
    radius: float
    image: Image.Image = field(compare=False)

    def render(self) -> Image.Image:
        sheet = ImageOps.expand(ImageOps.fit(self.image, (self.w, self.h)), MARGIN)
        shape = PanelArt(self.w, self.h, self.radius, "#FFFFFF", None, None, 0, 0, ALL_CORNERS)
        return ImageChops.multiply(sheet, shape.render())
