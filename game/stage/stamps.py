"""Where the images of a line of text or a panel go. Most builds ask again for the same ones."""

import math
from functools import lru_cache
from typing import NamedTuple

from game.stage import art, text
from game.stage.art import Art, Corners
from game.stage.colour import WHITE, Colour, Rgba, rgba
from game.stage.geometry import Rect

SLICED_AREA = 30_000  # Panels above this many square units share a narrow texture.
REMEMBERED = 2048


class Stamp(NamedTuple):
    """An image about its centre, in pixels."""

    art: Art
    x: float
    y: float
    w: float
    h: float
    tint: Rgba


class Line(NamedTuple):
    stamps: tuple[Stamp, ...]
    shown: str
    taken: Rect
    size: float


def sharp(recipe: Art, x: int, y: int, w: int, h: int, tint: Colour) -> Stamp:
    # Arcade samples from the middle of the first texel to the middle of the last, so a sprite
    # is sharp only when it is one pixel smaller than its image.
    return Stamp(recipe, x + w / 2, y + h / 2, w - 1, h - 1, rgba(tint))


def edges(rect: Rect, scale: float) -> tuple[int, int, int, int]:
    """In pixels, with each edge rounded alone, so that neighbours still meet."""
    x, y, w, h = rect
    left, top = round(x * scale), round(y * scale)
    return left, top, round((x + w) * scale) - left, round((y + h) * scale) - top


@lru_cache(maxsize=REMEMBERED)
def panel(
    rect: Rect,
    scale: float,
    fill: Colour | None,
    fill_to: Colour | None,
    radius: float,
    border: Colour | None,
    border_width: float,
    shadow: float,
    corners: Corners,
) -> tuple[Stamp, ...]:
    x, y, w, h = edges(rect, scale)
    if w <= 0 or h <= 0:
        return ()
    tint = WHITE
    if fill and not (border or shadow or fill_to):
        fill, tint = WHITE, fill
    rounding, blur = min(radius * scale, w / 2, h / 2), round(shadow * scale)
    edge = max(1, round(border_width * scale)) if border else 0
    cap = math.ceil(max(rounding, edge)) + 2 * blur + 1
    sliced = w > 2 * cap + 4 and (rect.w * rect.h > SLICED_AREA or rect.w > 8 * rect.h)
    baked = 2 * cap + 2 if sliced else w
    recipe = art.PanelArt(baked, h, rounding, fill, fill_to, border, edge, blur, corners)
    margin = recipe.margin
    x, y, w, h = x - margin, y - margin, w + 2 * margin, h + 2 * margin
    if not sliced:
        return (sharp(recipe, x, y, w, h, tint),)
    # Slices overlap by a column, as `sharp` leaves out half a pixel all round.
    end = cap + margin
    return (
        sharp(art.SliceArt(recipe, 0, end), x, y, end, h, tint),
        sharp(art.SliceArt(recipe, end, end + 2), x + end - 1, y, w - 2 * end + 2, h, tint),
        sharp(art.SliceArt(recipe, end + 2, 2 * end + 2), x + w - end, y, end, h, tint),
    )


@lru_cache(maxsize=REMEMBERED)
def line(
    words: str,
    rect: Rect,
    scale: float,
    size: float,
    min_size: float | None,
    weight: int,
    colour: Colour,
    lead: float,
    by_glyph: bool,
) -> Line:
    """`lead` is the share of the spare room that comes before the words."""
    shown, room = text.clean(words), rect.w * scale + 0.5
    while min_size and size > min_size and text.width(shown, size * scale, weight) > room:
        size = max(min_size, size - 1)
    pixels = size * scale
    parts = list(shown) if by_glyph else []
    advance = sum(text.width(part, pixels, weight) for part in parts)
    if not parts or advance > room:
        shown = text.shorten(shown, room, pixels, weight)
        parts, advance = [shown], text.width(shown, pixels, weight)
    left = pen = rect.x * scale + (rect.w * scale - advance) * lead
    baseline, stamps = round(rect.cy * scale + pixels * text.CAP_HEIGHT / 2), []
    for part in parts:
        if part.strip():
            stamps.append(_baked(part, round(pen), baseline, pixels, weight, colour))
        pen += text.width(part, pixels, weight)
    taken = Rect(left / scale, rect.cy - size / 2, advance / scale, size)
    return Line(tuple(stamps), shown, taken, size)


@lru_cache(maxsize=REMEMBERED)
def _baked(part: str, x: int, y: int, size: float, weight: int, colour: Colour) -> Stamp:
    w, h, left, baseline = text.box(part, size, weight)
    ink, tint = (WHITE, colour) if text.is_plain(part) else (colour, WHITE)
    return sharp(text.TextArt(part, size, weight, ink), x - left, y - baseline, w, h, tint)
