"""The page's plots. All is built as elements, so that no name can become markup."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil
from xml.etree.ElementTree import Element

from game.cli.commands.sim.odds import Rate
from game.cli.commands.sim.report import span
from game.render.markup import tag

WIDTH, HEIGHT = 520, 230
LEFT, RIGHT, TOP, BOTTOM = 44, 504, 24, 200
"""The edges of the plotting area."""
MOST_BINS, MOST_TICKS = 40, 5


def bar(share: float, kind: str = "", *marks: Element) -> Element:
    """A horizontal bar, filled to a share of its track."""
    fill = tag("i", kind="fill", style=f"width:{share:.1%}")
    return tag("span", fill, *marks, kind=f"track {kind}")


def rate_bar(rate: Rate, fair: float, top: float, kind: str) -> Element:
    """A bar from 0 to `top`, with its interval and a line at the fair share."""
    low, high = rate.interval
    whisker = tag("i", kind="whisker", style=f"left:{low / top:.1%};width:{(high - low) / top:.1%}")
    return bar(
        rate.share / top, kind, whisker, tag("i", kind="par", style=f"left:{fair / top:.1%}")
    )


def histogram(turns: Counter[int], median: float) -> Element:
    width = _round_step((max(turns) + 1) / MOST_BINS)
    bins: Counter[int] = Counter()
    for length, games in turns.items():
        bins[length // width] += games
    end = (max(bins) + 1) * width
    plot = _Plot("Games by their length in turns", end, max(bins.values()), "{:,}")
    for number, games in sorted(bins.items()):
        about = f"{number * width} to {(number + 1) * width - 1} turns: {games:,} games"
        plot.column(number * width, (number + 1) * width, games, about)
    for turn in range(0, end + 1, _round_step(end / 8)):
        plot.label(turn, f"{turn:,}")
    x = plot.x(median)
    plot.add("line", x1=x, x2=x, y1=TOP - 6, y2=BOTTOM, kind="par")
    plot.add("text", f"median {median:g}", x=x, y=TOP - 11, kind="note middle")
    return plot.svg


def columns(about: str, rates: Sequence[Rate], labels: Sequence[str], fair: float) -> Element:
    """A column with its interval for each rate."""
    plot = _Plot(about, len(rates), 100 * max(rate.interval[1] for rate in rates), "{}%")
    for place, (rate, label) in enumerate(zip(rates, labels, strict=True)):
        plot.column(place + 0.22, place + 0.78, 100 * rate.share, _told(rate))
        x, (low, high) = plot.x(place + 0.5), (plot.y(100 * end) for end in rate.interval)
        plot.add("path", d=f"M{x - 5:.1f} {low:.1f}h10m-5 0V{high:.1f}m-5 0h10", kind="whisker")
        plot.label(place + 0.5, f"{label} · {rate.share:.0%}")
    plot.level(100 * fair)
    return plot.svg


def curve(about: str, rates: Sequence[Rate], fair: float) -> Element:
    """Rates at even stages of a game, but for its start and end, in the band of their intervals."""
    stages = len(rates) + 1
    plot = _Plot(about, stages, 100, "{}%")
    known = [(plot.x(stage), rate) for stage, rate in enumerate(rates, 1) if rate.games]
    lows, highs = (
        [f"{x:.1f},{plot.y(100 * rate.interval[side]):.1f}" for x, rate in known] for side in (0, 1)
    )
    plot.add("polygon", points=" ".join(lows + highs[::-1]), kind="band")
    line = " ".join(f"{x:.1f},{plot.y(100 * rate.share):.1f}" for x, rate in known)
    plot.add("polyline", points=line, kind="curve")
    for x, rate in known:
        plot.add("circle", tag("title", _told(rate)), cx=x, cy=plot.y(100 * rate.share), r=4)
    for stage, label in ((0, "start"), (stages / 2, "half-time"), (stages, "end")):
        plot.label(stage, label)
    plot.level(100 * fair)
    return plot.svg


class _Plot:
    """Axes from 0, with a grid of round numbers."""

    def __init__(self, about: str, x_end: float, y_most: float, y_format: str) -> None:
        self.svg = tag("svg", viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=about)
        step = _round_step(y_most / MOST_TICKS)
        self._x_end, self._y_end = x_end, step * ceil(y_most / step)
        for value in range(0, self._y_end + 1, step):
            y = self.y(value)
            self.add("line", x1=LEFT, x2=RIGHT, y1=y, y2=y, kind="grid")
            self.add("text", y_format.format(value), x=LEFT - 8, y=y + 4, kind="end")

    def x(self, value: float) -> float:
        return LEFT + (RIGHT - LEFT) * value / self._x_end

    def y(self, value: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * value / self._y_end

    def add(self, name: str, *parts: Element | str, **attributes: str | float) -> None:
        self.svg.append(tag(name, *parts, **attributes))

    def column(self, start: float, end: float, value: float, about: str) -> None:
        x, y = self.x(start) + 1, self.y(value)
        width = self.x(end) - x - 1
        self.add("rect", tag("title", about), x=x, y=y, width=width, height=BOTTOM - y, rx=2)

    def label(self, at: float, words: str) -> None:
        self.add("text", words, x=self.x(at), y=BOTTOM + 20, kind="middle")

    def level(self, value: float) -> None:
        self.add("line", x1=LEFT, x2=RIGHT, y1=self.y(value), y2=self.y(value), kind="par")


def _told(rate: Rate) -> str:
    return f"{rate.wins:,} of {rate.games:,} games: {rate.share:.0%}, likely {span(rate)}"


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20... that is no less."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)
