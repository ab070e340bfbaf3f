"""Colours, written `#RRGGBB` or `#RRGGBBAA` so that they drop straight into SVG."""

from functools import lru_cache

Colour = str
Rgba = tuple[int, int, int, int]

WHITE = "#FFFFFF"


@lru_cache(maxsize=2048)
def rgba(colour: Colour) -> Rgba:
    if len(colour) not in (7, 9) or colour[0] != "#":
        raise ValueError(f"a colour is #RRGGBB or #RRGGBBAA, not {colour!r}")
    red, green, blue, alpha = bytes.fromhex(colour[1:].ljust(8, "f"))
    return red, green, blue, alpha


def mix(start: Colour, end: Colour, amount: float) -> Colour:
    """The colour that lies `amount` (0 to 1) of the way from one to another."""
    blend = bytes(round(a + (b - a) * amount) for a, b in zip(rgba(start), rgba(end), strict=True))
    return "#" + (blend[:3] if blend[3] == 255 else blend).hex().upper()


def fade(colour: Colour, opacity: float) -> Colour:
    """The same colour at an opacity from 0 to 1."""
    return f"{colour[:7]}{round(255 * min(1, max(0, opacity))):02X}"


def contrast(first: Colour, second: Colour) -> float:
    """The WCAG contrast ratio, from 1 to 21."""
    dark, light = sorted((_luminance(first), _luminance(second)))
    return (light + 0.05) / (dark + 0.05)


def _luminance(colour: Colour) -> float:
    channels = (value / 255 for value in rgba(colour)[:3])
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
