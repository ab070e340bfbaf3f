"""Errors, warnings and overrides as an author reads them: the place, the key, and the mend."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from engine.mods.problems import Problem, Severity, printable
from game.i18n import _, ngettext
from game.ui import Colour, Dialog, Rect, Ui, theme, widgets
from game.ui.widgets.lists import BAR_ROOM

LINE = 22
INDENT = 26
SIZE = 15
DIALOG_SIZE = (800, 560)
DIALOG_CHROME = 176

MARKS: dict[Severity, tuple[str, Colour]] = {
    "error": ("circle-x", theme.LOSS),
    "warning": ("triangle-alert", theme.GOLD),
    "override": ("layers", theme.MUTED),
}


class _Line(NamedTuple):
    words: str
    ink: Colour = theme.TEXT
    weight: int = 500
    icon: str | None = None


def tally(problems: Sequence[Problem]) -> str:
    """How many there are of the worst kind."""
    if errors := sum(problem.severity == "error" for problem in problems):
        return ngettext("{n} error", "{n} errors", errors)
    return ngettext("{n} warning", "{n} warnings", len(problems))


def draw_problems(
    ui: Ui, key: str, rect: Rect, problems: Sequence[Problem], *, focusable: bool = True
) -> None:
    lines = list(_lines(ui, problems, rect.w))
    draw = partial(_draw_line, ui)
    widgets.scroll_list(ui, key, rect, lines, LINE, draw, gap=0, focusable=focusable)


def _lines(ui: Ui, problems: Sequence[Problem], width: float) -> Iterator[_Line]:
    width -= INDENT + BAR_ROOM
    for problem in problems:
        icon, ink = MARKS[problem.severity]
        where = " · ".join(filter(None, (str(problem.place), problem.key)))
        for number, words in enumerate(ui.wrap(printable(where), width, SIZE, 700)):
            yield _Line(words, ink, 700, None if number else icon)
        yield from map(_Line, ui.wrap(printable(problem.message), width, SIZE))


def _draw_line(ui: Ui, line: _Line, rect: Rect) -> None:
    mark, words = rect.cut_left(INDENT)
    if line.icon:
        ui.icon(line.icon, mark.x + 9, mark.cy, 17, line.ink)
    ui.text(line.words, words, SIZE, line.weight, line.ink)


class ProblemsDialog(Dialog):
    def __init__(self, title: str, problems: Sequence[Problem]) -> None:
        self._title, self._problems = title, problems

    def build(self, ui: Ui) -> None:
        width, most = DIALOG_SIZE
        height = DIALOG_CHROME + LINE * len(list(_lines(ui, self._problems, width - 56)))
        body = self.frame(ui, self._title, width, min(most, height), icon="triangle-alert")
        row, body = body.cut_bottom(48, gap=20)
        draw_problems(ui, "problems", body, self._problems)
        done = row.cut_right(160)[0]
        widgets.button(ui, "ok", done, _("OK"), self.close, "primary", default=True)
