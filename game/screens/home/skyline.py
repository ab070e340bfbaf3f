"""The evening city behind the menus."""

from functools import lru_cache
from random import Random

from game.ui import Rect, Ui, theme

HEIGHT = 220
HALF_WIDTH = 40
"""Of a tower. Its roof is half as deep as it is wide."""

_LAMP = "#F2D27E"
_RANKS = ((0.35, 130, 190, 0.0), (0.8, 70, 150, 0.5))
"""Back to front: how clear of the haze, the least and greatest height, and the shift sideways."""


def draw_skyline(ui: Ui) -> None:
    ui.backdrop()
    width = round(ui.bounds.w)
    ui.svg(_skyline(width), Rect(0, ui.area.bottom - HEIGHT, width, HEIGHT))


@lru_cache(maxsize=2)
def _skyline(width: int) -> str:
    pitch, towers = 2 * HALF_WIDTH + 6, []
    for rank, (clarity, low, high, shift) in enumerate(_RANKS):
        chance = Random(rank)
        for place in range(-1, width // pitch + 2):
            top = HEIGHT - chance.randint(low, high)
            towers.append(_tower((place + shift) * pitch, top, clarity, chance))
    size = f'width="{width}" height="{HEIGHT}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(towers)}</svg>'


def _tower(x: float, top: float, clarity: float, chance: Random) -> str:
    roof, left, right = (
        theme.mix(theme.SKY_BOTTOM, colour, clarity) for colour in ("#47658F", "#304C75", "#1F3352")
    )
    w, d = HALF_WIDTH, HALF_WIDTH / 2
    parts = [f'<path d="M{x} {top - d}l{w} {d}l{-w} {d}l{-w} {-d}z" fill="{roof}"/>']
    for side, wall in ((-1, left), (1, right)):
        parts.append(f'<path d="M{x} {top + d}l{side * w} {-d}V{HEIGHT}H{x}z" fill="{wall}"/>')
        for floor in range(int(top + d) + 10, HEIGHT + w, 16):
            for out in (8, 24):
                if chance.random() < 0.6:
                    glow = clarity * chance.choice((0.2, 0.35, 0.7))
                    pane = f"M{x + side * out} {floor - out / 2}l{side * 9} -4.5v7l{-side * 9} 4.5z"
                    parts.append(f'<path d="{pane}" fill="{_LAMP}" fill-opacity="{glow:.2f}"/>')
    return "".join(parts)
