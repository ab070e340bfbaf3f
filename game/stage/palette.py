"""How the colours that a screen asks for are shown. Screens name colours and never see this."""

from collections.abc import Mapping
from functools import lru_cache

from game.stage.colour import WHITE, Colour, contrast, fade, mix, rgba

BLACK = "#000000"
DARKENING = 0.55
LIGHTENING = 0.25
LEAST_INK_OPACITY = 0.8


class Palette:
    """Shows every colour as it is."""

    def fill(self, colour: Colour) -> Colour:
        """The colour of a surface."""
        return colour

    def ink(self, colour: Colour) -> Colour:
        """The colour of text, an icon, a line or a border."""
        return colour

    def border(self, fill: Colour | None, asked: Colour | None) -> Colour | None:
        """The border of a panel, which may have asked for none."""
        return asked


class HighContrast(Palette):
    """Replaces the colours that it names, and moves any other towards black or white."""

    def __init__(
        self, fills: Mapping[Colour, Colour], inks: Mapping[Colour, Colour], outline: Colour
    ) -> None:
        self._fills, self._inks, self._outline = fills, {**fills, **inks}, outline

    def fill(self, colour: Colour) -> Colour:
        return (self._fills.get(colour[:7]) or _starker(colour[:7])) + colour[7:]

    def ink(self, colour: Colour) -> Colour:
        solid = self._inks.get(colour[:7]) or _starker(colour[:7])
        opacity = rgba(colour)[3] / 255
        return solid if opacity == 1 else fade(solid, opacity and max(opacity, LEAST_INK_OPACITY))

    def border(self, fill: Colour | None, asked: Colour | None) -> Colour | None:
        """Dark surfaces are all near black, so only a light line tells them apart."""
        own = asked and self.ink(asked)
        dark = fill and rgba(fill)[3] == 255 and _is_dark(fill)
        return self._outline if dark and (not own or _is_dark(own)) else own


@lru_cache(maxsize=2048)
def _is_dark(colour: Colour) -> bool:
    return contrast(colour, WHITE) > contrast(colour, BLACK)


@lru_cache(maxsize=2048)
def _starker(colour: Colour) -> Colour:
    return mix(colour, BLACK, DARKENING) if _is_dark(colour) else mix(colour, WHITE, LIGHTENING)
