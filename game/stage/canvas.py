"""The drawing calls of a build. They take logical units and record pieces on whole pixels."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from PIL import Image

from game.stage import art, stamps, text
from game.stage.art import ALL_CORNERS, MARGIN, Art, Corners
from game.stage.colour import WHITE, Colour, rgba
from game.stage.frame import Frame, Group, Label, Piece
from game.stage.geometry import Point, Rect, Viewport
from game.stage.motion import SLIDE, Motion, Pose
from game.stage.palette import Palette
from game.store.mods.icons import icon_names

Align = Literal["left", "centre", "right"]

DEFAULT_INK = "#F4F1E8"
LINE_HEIGHT = 1.4
HAIRLINE = 2  # A fill this thin is a line, not a surface.

_ALIGNMENT = {"left": 0.0, "centre": 0.5, "right": 1.0}


@dataclass(slots=True)
class Scope:
    """Who owns the pieces being drawn. A piece's key is its owner and its number."""

    owner: Hashable = None
    group: str | None = None
    z: float = 0.0
    drawn: int = 0


class Canvas:
    def __init__(
        self, viewport: Viewport, palette: Palette | None = None, shadows: bool = True
    ) -> None:
        self.palette, self._shadows = palette or Palette(), shadows
        self.viewport = viewport
        self.scale = viewport.scale
        self.bounds = viewport.bounds
        self.frame = Frame()
        self._scope = Scope()

    @contextmanager
    def group(
        self,
        key: str,
        rect: Rect,
        motion: Motion = SLIDE,
        *,
        alpha: float = 1.0,
        angle: float = 0.0,
        scale: float = 1.0,
        z: float = 0.0,
        face: object = None,
    ) -> Iterator[None]:
        """What is drawn inside moves as one when `rect` changes, and turns over with `face`."""
        pose = Pose(rect.cx, rect.cy, scale, angle, alpha)
        self.frame.groups.append(Group(key, self._scope.group, rect, pose, motion, face))
        with self._within(Scope(("group", key), key, self._scope.z + z)):
            yield

    @contextmanager
    def _within(self, scope: Scope) -> Iterator[None]:
        outer, self._scope = self._scope, scope
        try:
            yield
        finally:
            self._scope = outer

    def custom(self, draw: Callable[[float], None], *, still: bool = False) -> None:
        """Have `draw(scale)` make its own OpenGL calls above this screen, on every frame.

        What is `still` asks for no frames of its own.
        """
        (self.frame.stills if still else self.frame.customs).append(draw)

    def fill(self, rect: Rect, colour: Colour, to: Colour | None = None) -> None:
        """A plain rectangle, or a vertical gradient."""
        x, y, w, h = stamps.edges(rect, self.scale)
        shown = self.palette.ink if min(rect.w, rect.h) <= HAIRLINE else self.palette.fill
        colour, to = shown(colour), to and shown(to)
        recipe = art.GradientArt(colour, to) if to else art.GradientArt(WHITE, WHITE)
        self._add(recipe, x + w / 2, y + h / 2, w, h, WHITE if to else colour)

    def line(self, start: Point, end: Point, colour: Colour, width: float = 2) -> None:
        (x0, y0), (x1, y1), scale = start, end, self.scale
        thickness, colour = max(1, round(width * scale)), self.palette.ink(colour)
        whole = art.PanelArt(8, thickness, 0, WHITE, None, None, 0, 0, ALL_CORNERS)
        x, y, length = (x0 + x1) / 2 * scale, (y0 + y1) / 2 * scale, math.dist(start, end) * scale
        angle = math.degrees(math.atan2(y1 - y0, x1 - x0))
        self._add(art.SliceArt(whole, 3, 6), x, y, length, thickness + MARGIN, colour, angle)

    def panel(
        self,
        rect: Rect,
        fill: Colour | None,
        radius: float = 12,
        *,
        border: Colour | None = None,
        border_width: float = 2,
        shadow: float = 0,
        fill_to: Colour | None = None,
        corners: Corners = ALL_CORNERS,
    ) -> None:
        """A rounded panel. The border lies inside the rect, and the shadow outside."""
        palette, shadow = self.palette, shadow if self._shadows else 0
        border, width = palette.border(fill, border), border_width if border else 1
        fill, fill_to = fill and palette.fill(fill), fill_to and palette.fill(fill_to)
        self._stamp(
            stamps.panel(rect, self.scale, fill, fill_to, radius, border, width, shadow, corners)
        )

    def disc(
        self,
        x: float,
        y: float,
        radius: float,
        fill: Colour | None,
        *,
        border: Colour | None = None,
        border_width: float = 2,
        shadow: float = 0,
    ) -> None:
        rect = Rect(*(side / self.scale for side in self._square(x, y, 2 * radius)))
        self.panel(rect, fill, radius + 1, border=border, border_width=border_width, shadow=shadow)

    def icon(
        self,
        name: str,
        x: float,
        y: float,
        size: float = 24,
        colour: Colour = DEFAULT_INK,
        *,
        stroke: float = 2,
    ) -> None:
        """A Lucide icon centred on a point."""
        if name not in icon_names():
            raise ValueError(f"Lucide has no icon called {name!r}")
        box = self._square(x, y, size)
        self._place_padded(art.IconArt(name, box[2], stroke), box, self.palette.ink(colour))

    def svg(self, source: str, rect: Rect, tint: Colour = WHITE) -> None:
        """An SVG document, fitted inside the rect."""
        box = self._sized(rect)
        self._place_padded(art.SvgArt(source, box[2], box[3]), box, tint)

    def image(self, name: str, image: Image.Image, rect: Rect, tint: Colour = WHITE) -> None:
        """An image stretched over the rect. Another image needs another name."""
        box = self._sized(rect)
        self._place_padded(art.ImageArt(name, box[2], box[3], image), box, tint)

    def cover(
        self, name: str, image: Image.Image, rect: Rect, radius: float, tint: Colour = WHITE
    ) -> None:
        """An RGBA image, cropped to fill a rounded rect."""
        box = self._sized(rect)
        recipe = art.CroppedArt(name, box[2], box[3], radius * self.scale, image)
        self._place_padded(recipe, box, tint)

    def art(self, recipe: Art, rect: Rect, tint: Colour = WHITE) -> None:
        """Art of one's own, which is as large as `pixels_of(rect)` with a `MARGIN` all round."""
        self._place_padded(recipe, self._sized(rect), tint)

    def pixels_of(self, rect: Rect) -> tuple[int, int]:
        return self._sized(rect)[2:]

    def paste(self, pieces: Iterable[Piece], x: float, y: float) -> None:
        """What another canvas of this scale has drawn, with its origin at a point."""
        scope, left, top = self._scope, round(x * self.scale), round(y * self.scale)
        for _key, recipe, cx, cy, w, h, tint, _group, _z, angle in pieces:
            scope.drawn += 1
            key = scope.owner, scope.drawn
            self.frame.pieces.append(
                Piece(key, recipe, left + cx, top + cy, w, h, tint, scope.group, scope.z, angle)
            )

    def next_key(self) -> str:
        """A key for a part that has no name, which the same place in the next build gets again."""
        self._scope.drawn += 1
        return f"{self._scope.owner}:{self._scope.drawn}"

    def measure(self, line: str, size: float = 16, weight: int = 500) -> float:
        return text.width(text.clean(line), size * self.scale, weight) / self.scale

    def wrap(self, words: str, width: float, size: float = 16, weight: int = 500) -> list[str]:
        return list(text.wrap(words, width * self.scale, size * self.scale, weight))

    def text(
        self,
        line: str,
        rect: Rect,
        size: float = 16,
        weight: int = 500,
        colour: Colour = DEFAULT_INK,
        align: Align = "left",
        *,
        min_size: float | None = None,
        by_glyph: bool = False,
    ) -> Rect:
        """One line, centred vertically and made to fit; returns the rect that it took.

        `by_glyph` builds it from cached characters, for numbers that change on every frame.
        """
        ink, lead = self.palette.ink(colour), _ALIGNMENT[align]
        parts, shown, taken, size = stamps.line(
            line, rect, self.scale, size, min_size, weight, ink, lead, by_glyph
        )
        self._stamp(parts)
        if shown.strip():
            scope = self._scope
            self.frame.labels.append(Label(line, shown, taken, size, scope.group, scope.z))
        return taken

    def paragraph(
        self,
        words: str,
        rect: Rect,
        size: float = 16,
        weight: int = 500,
        colour: Colour = DEFAULT_INK,
        align: Align = "left",
        *,
        line_height: float = LINE_HEIGHT,
    ) -> float:
        """Wrapped lines from the top of the rect, shortened at its foot; returns their height."""
        lines, step = self.wrap(words, rect.w, size, weight), size * line_height
        most = max(1, int((rect.h + step - size) / step))
        if len(lines) > most:
            lines[most - 1 :] = [" ".join(lines[most - 1 : most + 1]) + text.ELLIPSIS]
        for line, row in zip(lines, rect.rows(len(lines), height=step), strict=True):
            self.text(line, row, size, weight, colour, align)
        return len(lines) * step

    def _sized(self, rect: Rect) -> tuple[int, int, int, int]:
        """The size rounded alone, so that one texture serves in every place."""
        x, y, w, h = (round(side * self.scale) for side in rect)
        return x, y, max(w, 1), max(h, 1)

    def _square(self, x: float, y: float, size: float) -> tuple[int, int, int, int]:
        """An even side about a whole pixel, so that squares of any size share a centre."""
        half = max(1, round(size * self.scale / 2))
        return round(x * self.scale) - half, round(y * self.scale) - half, 2 * half, 2 * half

    def _place_padded(self, recipe: Art, box: tuple[int, int, int, int], tint: Colour) -> None:
        x, y, w, h = box
        padded = x - MARGIN, y - MARGIN, w + 2 * MARGIN, h + 2 * MARGIN
        self._stamp([stamps.sharp(recipe, *padded, tint)])

    def _stamp(self, parts: Iterable[stamps.Stamp]) -> None:
        scope, pieces = self._scope, self.frame.pieces
        for part in parts:
            scope.drawn += 1
            pieces.append(Piece((scope.owner, scope.drawn), *part, scope.group, scope.z))

    def _add(
        self, recipe: Art, x: float, y: float, w: float, h: float, tint: Colour, angle: float = 0
    ) -> None:
        scope = self._scope
        scope.drawn += 1
        key = (scope.owner, scope.drawn)
        piece = Piece(key, recipe, x, y, w, h, rgba(tint), scope.group, scope.z, angle)
        self.frame.pieces.append(piece)
