"""A figure for each seat, plotted over a game."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.recording import Playback
from game.i18n import _, number
from game.screens.games import Column
from game.ui import Rect, Ui, theme, widgets

MAX_SAMPLES = 240
MAX_GRID_LINES = 4
TOKEN_RADIUS = 9
LEAST_LABEL_GAP = 28


class Chart(NamedTuple):
    column: Column
    colours: tuple[int, ...]
    series: tuple[tuple[int, ...], ...]
    """Each seat's figure at each sample."""
    rounds: tuple[int, ...]
    """The round of each sample."""


def charts_of(playback: Playback, columns: Sequence[Column]) -> list[Chart]:
    """The columns' figures after the opening, after each turn and at the end."""
    turns = playback.turns[:: math.ceil(len(playback.turns) / MAX_SAMPLES) or 1]
    sampled = {1, *turns, playback.length}
    colours = tuple(player.colour for player in playback.recording.players)
    figures: list[list[list[int]]] = [[[] for _seat in colours] for _column in columns]
    state, rounds = playback.opening(), []
    for position, step in enumerate(playback.recording.steps, start=1):
        state = playback.advance(state, step)
        if position in sampled:
            rounds.append(playback.rules.round(state))
            for column, series in zip(columns, figures, strict=True):
                for seat, values in enumerate(series):
                    values.append(column.value(state, seat))
    return [
        Chart(column, colours, tuple(map(tuple, series)), tuple(rounds))
        for column, series in zip(columns, figures, strict=True)
        if len(rounds) > 1
    ]


def grid_values(low: int, high: int) -> range:
    """A few round values that span the figures and zero."""
    low, high = min(0, low), max(1, high)
    least = (high - low) / MAX_GRID_LINES
    power = 10 ** max(0, math.floor(math.log10(least)))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= least)
    return range(low // step * step, high + step, step)


def spread(wanted: Sequence[float], gap: float, low: float, high: float) -> list[float]:
    """Places near those wanted and in their order, `gap` apart where the bounds allow."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    gap = min(gap, (high - low) / max(1, len(order) - 1))
    places, floor = list(wanted), low
    for rank, index in enumerate(order):
        ceiling = high - gap * (len(order) - 1 - rank)
        places[index] = min(ceiling, max(floor, wanted[index]))
        floor = places[index] + gap
    return places


def draw_chart(ui: Ui, rect: Rect, chart: Chart) -> None:
    ui.panel(rect, theme.BACKGROUND, 10)
    title, body = rect.inset(12, 8).cut_top(20, gap=10)
    ui.text(_(chart.column.heading), title, 15, 700)
    ui.text(_("by round"), title, 13, 500, theme.MUTED, "right")
    grid = grid_values(min(map(min, chart.series)), max(map(max, chart.series)))
    widest = max(ui.measure(chart.column.show(value), 13, 500) for value in grid)
    scale, body = body.cut_left(max(52, widest + 1), gap=8)
    tokens, body = body.cut_right(2 * TOKEN_RADIUS, gap=12)
    axis, plot = body.cut_bottom(16, gap=4)

    def x_of(sample: int) -> float:
        return plot.x + plot.w * sample / (len(chart.rounds) - 1)

    def y_of(value: int) -> float:
        return plot.bottom - plot.h * (value - grid[0]) / (grid[-1] - grid[0])

    for value in grid:
        ui.fill(Rect(plot.x, y_of(value), plot.w, 1), theme.RAISED)
        label = Rect(scale.x, y_of(value) - 8, scale.w, 16)
        ui.text(chart.column.show(value), label, 13, 500, theme.MUTED, "right")
    _round_labels(ui, axis, chart.rounds, x_of)
    frame = plot.inset(-3)
    lines = "".join(
        f'<polyline stroke="{theme.seat_style(colour).colour}" points="'
        + " ".join(f"{x_of(sample):.1f},{y_of(value):.1f}" for sample, value in enumerate(values))
        + '"/>'
        for colour, values in zip(chart.colours, chart.series, strict=True)
    )
    ui.svg(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{" ".join(map(str, frame))}" fill="none"'
        f' stroke-width="2.2" stroke-linejoin="round" stroke-linecap="round">{lines}</svg>',
        frame,
    )
    ends = [y_of(values[-1]) for values in chart.series]
    places = spread(ends, 2 * TOKEN_RADIUS + 1, plot.y, plot.bottom + TOKEN_RADIUS)
    for colour, end, y in zip(chart.colours, ends, places, strict=True):
        ui.line((plot.right, end), (tokens.x + 2, y), theme.seat_style(colour).colour, 1)
        widgets.seat_token(ui, colour, tokens.cx, y, TOKEN_RADIUS, rim=False)


def _round_labels(ui: Ui, axis: Rect, rounds: Sequence[int], x_of: Callable[[int], float]) -> None:
    free = -math.inf
    for played in sorted(set(rounds)):
        if (x := x_of(rounds.index(played))) >= free:
            ui.fill(Rect(x, axis.y - 4, 1, 4), theme.LINE)
            label = Rect.around(x, axis.cy, LEAST_LABEL_GAP - 2, axis.h)
            ui.text(number(played), label, 13, 500, theme.MUTED, "centre")
            free = x + LEAST_LABEL_GAP
