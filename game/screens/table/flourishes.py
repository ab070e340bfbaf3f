"""Short-lived motion over a board, for any game: tags that travel, stamps, glows and confetti."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from random import Random
from typing import NamedTuple

from game.screens.table.screen import TableScreen
from game.stage.motion import ease_back, ease_in_out
from game.ui import Colour, Motion, MotionProfile, Offstage, Point, Rect, Ui, theme

Z = 8
SWEEP_Z = -7.2
"""From `Z`: under the pieces that stand on a board."""
CONFETTI_Z = -2.25
"""From `Z`: behind what is held up to be read."""
MAX_AT_ONCE = 24
TRAVEL_SECONDS = 0.45
REST_SECONDS = 0.25
POP_SECONDS = 0.25
SWEEP_SECONDS = 0.35
CONFETTI_SECONDS = 2.2
CONFETTI_PIECES = 70

Draw = Callable[[Ui, str], None]
"""Draws a flourish, whose groups have keys that begin with the one given."""


class Tag(NamedTuple):
    """A pill with an icon and a few words."""

    icon: str
    words: str = ""
    fill: Colour = theme.PAPER
    ink: Colour = theme.INK


class _Playing(NamedTuple):
    number: int
    ends: float
    draw: Draw


class Flourishes:
    """Each keeps the table's pace, and none is made for an event that gets no time."""

    def __init__(self, table: TableScreen) -> None:
        self._table = table
        self._playing: list[_Playing] = []
        self._due: list[tuple[float, Callable[[], object]]] = []
        self._numbers = count()

    def add(self, draw: Draw, seconds: float) -> None:
        table = self._table
        if table.pace:
            playing = _Playing(next(self._numbers), table.shell.now + seconds * table.pace, draw)
            self._playing = [*self._playing[1 - MAX_AT_ONCE :], playing]

    def later(self, seconds: float, act: Callable[[], object]) -> None:
        """Act when motion of this length has been played, unless it is skipped."""
        if wait := self._table.seconds(seconds):
            self._due.append((self._table.shell.now + wait, act))
        else:
            act()

    def tick(self) -> None:
        now, waiting = self._table.shell.now, self._due
        self._due = [(at, act) for at, act in waiting if at > now]
        for at, act in waiting:
            if at <= now:
                act()
        if any(each.ends <= now for each in self._playing):
            self._playing = [each for each in self._playing if each.ends > now]
            self._table.invalidate()

    def clear(self) -> None:
        if self._playing:
            self._table.invalidate()
        self._playing, self._due = [], []

    def draw(self, ui: Ui) -> None:
        for order, each in enumerate(self._playing):
            key = f"flourish:{each.number}"
            with ui.group(key, ui.bounds, _GONE, z=Z + order / 100):
                ui.section(key, None, partial(_draw, each.draw, key))

    def send(self, tag: Tag, start: Point, end: Point, *, coins: int = 0) -> None:
        """A tag travels in an arc, with a trail of coins if it is money."""
        arrive = Offstage(1, 0.7, at=start)
        motion = Motion(self._table.seconds(TRAVEL_SECONDS), hop=36, enter=arrive)
        trail = range(coins if self._is_full else 0, 0, -1)

        def draw(ui: Ui, key: str) -> None:
            for coin in trail:
                behind = motion._replace(delay=motion.seconds * coin / 14, hop=36 + 7 * coin)
                with ui.group(f"{key}:{coin}", Rect.around(*end, 16), behind):
                    ui.disc(*end, 8, theme.GOLD, border="#B98A1E")
            words = ui.measure(tag.words, 17, 800) + 8 if tag.words else 0
            rect = Rect.around(*end, 36 + words, 32)
            with ui.group(f"{key}:tag", rect, motion):
                ui.panel(rect, tag.fill, 16, shadow=5)
                ui.icon(tag.icon, rect.x + 18, rect.cy, 18, tag.ink, stroke=2.4)
                ui.text(tag.words, rect.cut_left(32)[1], 17, 800, tag.ink)

        self.add(draw, TRAVEL_SECONDS + REST_SECONDS)

    def stamp(self, icon: str, at: Point, colour: Colour = theme.GOLD) -> None:
        """An icon springs up on the spot."""
        enter = Offstage(scale=0.2, dy=16)
        motion = Motion(self._table.seconds(POP_SECONDS), enter=enter, ease=ease_back)

        def draw(ui: Ui, key: str) -> None:
            with ui.group(f"{key}:stamp", Rect.around(*at, 40), motion):
                ui.disc(*at, 20, colour, border=theme.TEXT, shadow=5)
                ui.icon(icon, *at, 22, theme.INK, stroke=2.4)

        self.add(draw, POP_SECONDS + REST_SECONDS)

    def glow(self, rect: Rect, colour: Colour = theme.GOLD) -> None:
        """A frame closes in on a rect."""
        enter = Offstage(scale=1 + 24 / max(rect.w, rect.h))
        motion = Motion(self._table.seconds(POP_SECONDS), enter=enter)

        def draw(ui: Ui, key: str) -> None:
            with ui.group(f"{key}:glow", rect, motion):
                ui.panel(rect.inset(-2), theme.fade(colour, 0.16), 12)
                ui.panel(rect.inset(-2), None, 12, border=colour, border_width=3)

        self.add(draw, POP_SECONDS + REST_SECONDS / 2)

    def sweep(self, rect: Rect, colour: Colour, icon: str) -> None:
        """A colour runs across a rect from the left, and uncovers its symbol."""

        def wash(ui: Ui, share: float) -> None:
            ui.fill(rect.cut_left(max(1, rect.w * share))[0], colour)
            if share > 0.65:
                ui.icon(icon, *rect.centre, min(34, rect.w, rect.h), theme.INK)

        self.reveal(wash, SWEEP_SECONDS, SWEEP_Z)

    def reveal(self, draw: Callable[[Ui, float], None], seconds: float, z: float = 0) -> None:
        """Have `draw` follow a share that goes from 0 to 1."""
        shell, length = self._table.shell, self._table.seconds(seconds)
        began = shell.now

        def share() -> float:
            return ease_in_out(min(1.0, (shell.now - began) / length))

        def follow(ui: Ui, key: str) -> None:
            with ui.group(f"{key}:reveal", ui.bounds, z=z):
                ui.live(key, share, draw)

        self.add(follow, seconds + REST_SECONDS / 2)

    def confetti(self, rect: Rect, colours: Sequence[Colour]) -> None:
        if self._is_full:
            self.add(partial(_draw_confetti, rect, colours), CONFETTI_SECONDS)

    @property
    def _is_full(self) -> bool:
        shell = self._table.shell
        return shell.motion is MotionProfile.FULL and not shell.performance_mode


_GONE = Motion(0.18, exit=Offstage())


def _draw(draw: Draw, key: str, ui: Ui) -> None:
    draw(ui, key)


def _draw_confetti(rect: Rect, colours: Sequence[Colour], ui: Ui, key: str) -> None:
    scatter = Random(key)
    for number in range(CONFETTI_PIECES):
        spot = (rect.x + rect.w * scatter.random(), rect.y + rect.h * scatter.random())
        piece, angle = Rect.around(*spot, 12, 7), scatter.uniform(0, 180)
        burst = Offstage(scale=0.3, at=rect.centre, turn=scatter.uniform(-720, 720))
        motion = Motion(
            scatter.uniform(1.2, CONFETTI_SECONDS), scatter.uniform(0, 0.3), enter=burst
        )
        with ui.group(f"{key}:{number}", piece, motion, angle=angle, z=CONFETTI_Z):
            ui.fill(piece, colours[number % len(colours)])
