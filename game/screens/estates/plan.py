"""Where each part of the board's screen goes, for a window, a board and a number of players."""

from functools import lru_cache
from typing import NamedTuple

from game.screens.estates import market
from game.screens.estates.players import PANEL_HEIGHTS
from game.screens.estates.ring import Ring, lay_out
from game.ui import Rect

MAX_ASPECT = 2.1
"""A wider window gets margins, so that the eye need not travel across all of it."""
SIDE_WIDTHS = (322, 380)
LEAST_LOG_HEIGHT = 180
STAGE_HEIGHT = 132


class Plan(NamedTuple):
    ring: Ring
    status: Rect
    city: Rect
    stage: Rect
    """Where the hand goes."""
    prompts: Rect
    players: tuple[Rect, ...]
    market: Rect
    log: Rect


@lru_cache(maxsize=4)
def plan(area: Rect, tiles: int, players: int, market_rows: int) -> Plan:
    room = area.centred(min(area.w, area.h * MAX_ASPECT), area.h).inset(14, 8).moved(dy=4)
    side, board = room.cut_right(_clamp(room.w / 4, *SIDE_WIDTHS), gap=15)
    ring = lay_out(board, tiles)
    inner = ring.middle.inset(30, 14)
    stage, city = inner.cut_bottom(STAGE_HEIGHT, gap=4)
    status = Rect(inner.x, inner.y + 14, inner.w, 96)

    tight = side.h / players < 130
    gap = 6 if tight else 8
    market_height = market.HEADING + 10 + market_rows * (20 if tight else 24)
    spare = side.h - market_height - gap - LEAST_LOG_HEIGHT
    height = int(_clamp(spare / players - gap, *PANEL_HEIGHTS))
    panels, rest = side.cut_top(players * (height + gap))
    outlook, log = rest.cut_top(market_height, gap)
    seats = tuple(panels.rows(players, gap, height))
    return Plan(ring, status, city, stage, inner.cut_top(status.h)[1], seats, outlook, log)


def _clamp(value: float, low: float, high: float) -> float:
    return max(low, min(high, value))
