"""Our own mana symbols."""

from functools import lru_cache

from engine.cardtable.model.cards import symbols
from game.screens.cardtable.faces.inks import EDGE
from game.stage.canvas import Canvas
from game.ui import Colour, Rect, theme

GENERIC = "#D5D3CE"
DISCS = {"W": "#FBF3CF", "U": "#A6D4F7", "B": "#BCAFCB", "R": "#F7A585", "G": "#9ED6A5"}
GAP = 0.08
"""Between symbols, as a share of their size."""

_SHAPES = {
    "W": '<circle cx="12" cy="12" r="3.6"/><path d="M12 3.2l1.5 4h-3zM12 20.8l1.5-4h-3z'
    'M3.2 12l4-1.5v3zM20.8 12l-4-1.5v3z" id="r"/>'
    '<use href="#r" transform="rotate(45 12 12)"/>',
    "U": '<path d="M5 9q1.75-3 3.5 0t3.5 0 3.5 0 3.5 0M5 15q1.75-3 3.5 0t3.5 0 '
    '3.5 0 3.5 0" fill="none" stroke-width="2.5"/>',
    "B": '<path d="M13.5 4.500a7.6 7.6 0 1 0 5.8 10.200A6.4 6.4 0 0 1 13.5 4.5z"/>',
    "R": '<path d="M14.5 3.5 6.5 13.5h4.5l-1.5 7 8-10.5h-4.5z"/>',
    "G": '<path d="M18 5.500C9 5 5 9.5 6.5 15.5L14 9.5l-6.3 8C14 19.5 19 15 18 5.5z"/>',
    "C": '<path d="M12 5l6 3.5v7L12 19l-6-3.5v-7z" fill="none" stroke-width="2.4"/>',
    "S": '<path d="M12 5v14M6 8.5l12 7M6 15.5l12-7" stroke-width="2.2"/>',
    "E": '<path d="M8 7h8v12H8zM10.5 4.5h3V7h-3z"/>',
    "P": '<path d="M12 19C2 12 7 3.5 12 9c5-5.5 10 3 0 10z"/>',
    "T": '<path d="M7 17v-3a5 5 0 0 1 5-5h2" fill="none" stroke-width="2.8"/>'
    '<path d="M13.5 4.5 19.5 9l-6 4.5z"/>',
    "Q": '<path d="M17 17v-3a5 5 0 0 0-5-5h-2" fill="none" stroke-width="2.8"/>'
    '<path d="M10.5 4.5 4.5 9l6 4.5z"/>',
    "CHAOS": '<path d="M12 12a2 2 0 1 1 2 2 4 4 0 1 1 4-5M12 18.500A6.5 6.5 0 0 1 5.5 12" '
    'fill="none" stroke-width="2"/>',
}
_TWO = '<path d="M8 9a4 4 0 1 1 7 2.5L8 18h8.5" fill="none" stroke-width="3"/>'


def cost_width(cost: str, size: float) -> float:
    return max(0, sum(symbol_width(it, size) + size * GAP for it in symbols(cost)) - size * GAP)


def draw_cost(ui: Canvas, cost: str, rect: Rect, size: float = 18) -> Rect:
    """Symbols such as `{2}{G}`, ending at the right of a rect. Returns the rect that they took."""
    width = cost_width(cost, size)
    x = rect.right - width
    for symbol in symbols(cost):
        x += draw_symbol(ui, symbol, x, rect.cy, size) + size * GAP
    return Rect(rect.right - width, rect.cy - size / 2, width, size)


def symbol_width(symbol: str, size: float) -> float:
    return size if _source(symbol) else size + (len(symbol) - 1) * _lettering(size) * 0.7


def draw_symbol(ui: Canvas, symbol: str, x: float, cy: float, size: float) -> float:
    """One symbol from its left edge; returns its width. One that has no drawing is spelled."""
    rect = Rect(x, cy - size / 2, symbol_width(symbol, size), size)
    if source := _source(symbol):
        ui.svg(source, rect)
    else:
        ui.panel(rect, GENERIC, size, border=EDGE + "99", border_width=size / 24)
        ui.text(symbol, rect.inset(-4, 0), _lettering(size), 700, theme.INK, "centre")
    return rect.w


def _lettering(size: float) -> float:
    return max(theme.MIN_TEXT_SIZE, round(size * 0.72))


@lru_cache(maxsize=256)
def _source(symbol: str) -> str | None:
    """Only our own shapes go into the drawing, never the card's words."""
    parts = symbol.split("/")[:2]
    shapes = [_SHAPES.get(part) or (_TWO if part == "2" else "") for part in parts]
    if not all(shapes) or parts == ["2"]:
        return None
    first, second = (DISCS.get(part, GENERIC) for part in (parts[0], parts[-1]))
    if len(parts) == 1 or parts[1] == "P":
        return _disc(first, "", shapes[-1])
    half = f'<path d="M20.1 3.900A11.5 11.5 0 0 1 3.9 20.1z" fill="{second}"/>'
    placed = (
        f'<g transform="translate({at} {at}) scale(.55)">{shape}</g>'
        for at, shape in zip((1.6, 9.2), shapes, strict=True)
    )
    return _disc(first, half, "".join(placed))


def _disc(fill: Colour, under: str, shapes: str) -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">'
        f'<circle cx="12" cy="12" r="11.5" fill="{fill}"/>{under}'
        f'<circle cx="12" cy="12" r="11.5" fill="none" stroke="{EDGE}" stroke-opacity=".6"/>'
        f'<g fill="{theme.INK}" stroke="{theme.INK}" stroke-width=".4" stroke-linecap="round" '
        f'stroke-linejoin="round">{shapes}</g></svg>'
    )
