"""The end of a game: who won and how, everyone's place, and what to do next."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.mods.theme import theme_of
from engine.recording import Playback
from engine.rules import Result, Seat
from game.i18n import _, number
from game.screens.chart import charts_of, draw_chart
from game.screens.games import LOOKS
from game.screens.leaving import ask_to_leave
from game.screens.replay import Replay
from game.screens.replay.script import occupant
from game.screens.table import TableScreen
from game.ui import (
    FADE,
    POP,
    TOP_CORNERS,
    Action,
    Dialog,
    Motion,
    Offstage,
    Rect,
    Ui,
    theme,
    widgets,
)
from game.words.fairness import verdict_words
from game.words.table import occupant_name
from game.words.themed import wear
from net.table.news import Verdict

if TYPE_CHECKING:
    from game.screens.visit import Visit

WIDTH = 920
WIDE_WIDTH = 1200
CHARTS_WIDTH = 420
CHART_HEIGHT = 200
FEW_PLAYERS = 3
"""Up to so many, the plots go under the places instead of beside them."""
BANNER_HEIGHT = 148
ROW_HEIGHT = 52
ROW_GAP = 6
COLUMN_WIDTH = 88
FRAME_HEIGHT = BANNER_HEIGHT + 148
VERDICT_MARKS = {
    "passed": ("shield-check", theme.GAIN),
    "failed": ("shield-alert", theme.LOSS),
    "none": ("shield-off", theme.MUTED),
}


class Standing(NamedTuple):
    place: int
    seat: int
    name: str
    colour: int
    own: bool
    figures: tuple[int, ...]


class Ending(NamedTuple):
    """A game as it finished. `own` are the seats of this device."""

    game: str
    view: Any
    result: Result
    names: Sequence[str]
    colours: Sequence[int]
    own: tuple[Seat, ...]
    playback: Playback | None
    verdict: Verdict | None = None


class Report(Dialog):
    """The winner, the places and the plots. A subclass adds the buttons."""

    def __init__(self, ending: Ending) -> None:
        self._theme = theme_of(getattr(ending.view, "content", None))
        self._result, self._playback = ending.result, ending.playback
        self._look, self._verdict = LOOKS[ending.game], ending.verdict
        plotted = [column for column in self._look.columns if column.plotted]
        self._charts = charts_of(ending.playback, plotted) if ending.playback else []
        self._standings = sorted(
            Standing(
                place,
                seat,
                name,
                colour,
                seat in ending.own,
                tuple(column.value(ending.view, seat) for column in self._look.columns),
            )
            for seat, (place, name, colour) in enumerate(
                zip(ending.result.places, ending.names, ending.colours, strict=False)
            )
        )

    def closed(self) -> None:
        wear()

    def build(self, ui: Ui) -> None:
        wear(self._theme)
        with ui.group("scrim", ui.bounds, FADE):
            ui.fill(ui.bounds, theme.SCRIM)
        height = FRAME_HEIGHT + len(self._standings) * (ROW_HEIGHT + ROW_GAP)
        width = WIDTH
        if self._charts and len(self._standings) <= FEW_PLAYERS:
            height += CHART_HEIGHT
        elif self._charts:
            width, height = WIDE_WIDTH, max(height, FRAME_HEIGHT + 7 * ROW_HEIGHT)
        panel = ui.area.centred(width, min(height, ui.area.h - 24))
        ui.panel(panel, theme.PANEL, 14, shadow=16)
        banner, body = panel.cut_top(BANNER_HEIGHT)
        self._banner(ui, banner)
        buttons, table = body.inset(28, 0).cut_bottom(28)[1].cut_bottom(52, gap=20)
        headings, rows = self._plots(ui, table).cut_top(48)
        for column, cell in zip(self._look.columns, self._cells(headings)[0], strict=True):
            ui.text(_(column.heading), cell.moved(dy=4), 14, 600, theme.MUTED, "right")
        places = rows.rows(len(self._standings), ROW_GAP)
        for order, (standing, row) in enumerate(zip(self._standings, places, strict=True)):
            motion = Motion(0.3, delay=0.06 * order, enter=Offstage(dy=16))
            with ui.group(f"place:{standing.seat}", row, motion):
                self._row(ui, row, standing)
        self._buttons(ui, buttons)

    def _plots(self, ui: Ui, rect: Rect) -> Rect:
        """Returns the room left for the places."""
        if not self._charts:
            return rect
        if len(self._standings) <= FEW_PLAYERS:
            plots, rest = rect.cut_bottom(CHART_HEIGHT - 12, gap=12)
            cells = plots.columns(len(self._charts), gap=12)
        else:
            plots, rest = rect.cut_right(CHARTS_WIDTH, gap=20)
            cells = plots.rows(len(self._charts), gap=8)
        for chart, cell in zip(self._charts, cells, strict=True):
            ui.section(chart.column.heading, cell, partial(draw_chart, rect=cell, chart=chart))
        return rest

    def _banner(self, ui: Ui, rect: Rect) -> None:
        winners = [each for each in self._standings if each.seat in self._result.winners]
        colour = theme.seat_style(winners[0].colour).colour if winners else theme.MUTED
        glow = theme.mix(theme.PANEL, colour, 0.3)
        ui.panel(rect, glow, 14, fill_to=theme.PANEL, corners=TOP_CORNERS)
        badge, words = rect.inset(28).moved(dy=6).cut_left(92, gap=24)
        with ui.group("trophy", badge, POP):
            ui.disc(*badge.centre, 46, theme.GOLD, border=theme.TEXT, border_width=3, shadow=8)
            ui.icon("trophy", *badge.centre, 48, theme.INK, stroke=1.8)
        names = ", ".join(each.name for each in winners)
        title = _("{name} wins", name=names) if winners else _("Nobody wins")
        if sum(each.own for each in self._standings) == 1 and any(each.own for each in winners):
            title = _("You win!")
        if self._verdict and (checked := verdict_words(self._verdict)):
            line, words = words.inset(0, -10).cut_bottom(24)
            icon, ink = VERDICT_MARKS[self._verdict.outcome]
            mark, line = line.cut_left(18, gap=8)
            ui.icon(icon, *mark.centre, 18, ink)
            ui.text(checked, line, 15, 600, ink, min_size=13)
        top, bottom = words.split_y(3, 2)
        ui.text(title, top, 44, 800, min_size=24)
        if winners:
            ui.text(self._look.ending(self._result.by, names), bottom, 18, min_size=14)

    def _cells(self, row: Rect) -> tuple[list[Rect], Rect]:
        count = len(self._look.columns)
        figures, rest = row.inset(20, 0).cut_right(count * COLUMN_WIDTH)
        return figures.columns(count, gap=8), rest

    def _row(self, ui: Ui, rect: Rect, standing: Standing) -> None:
        won = standing.seat in self._result.winners
        ui.panel(rect, theme.RAISED, 10, border=theme.GOLD if won else None, border_width=1)
        cells, rest = self._cells(rect)
        place, rest = rest.cut_left(28, gap=4)
        ui.text(number(standing.place), place, 20, 800, theme.GOLD if won else theme.MUTED)
        token, name = rest.cut_left(32, gap=12)
        widgets.seat_token(ui, standing.colour, *token.centre, min(16, rect.h / 2 - 2))
        taken = ui.text(standing.name, name.cut_right(36 * standing.own)[1], 18, 700, min_size=14)
        if standing.own:
            ui.text(_("you"), Rect(taken.right + 8, rect.y, 40, rect.h), 14, colour=theme.MUTED)
        for index, (column, cell) in enumerate(zip(self._look.columns, cells, strict=True)):
            figure = standing.figures[index]
            best = figure > 0 and figure == max(each.figures[index] for each in self._standings)
            ink = theme.GOLD if best else theme.TEXT
            shown = column.show(figure)
            if ui.measure(shown, 13, 700) > cell.w:  # A mod's currency may be a long word.
                shown = number(figure)
            ui.text(shown, cell, 18, 700 if best else 500, ink, "right", min_size=13)

    def _buttons(self, ui: Ui, rect: Rect) -> None:
        raise NotImplementedError

    def _replay(self) -> None:
        if self._playback:
            Replay(self.shell, self._playback)


class PastSummary(Report):
    """Of a game from the history."""

    def __init__(self, playback: Playback, result: Result) -> None:
        recording, view = playback.recording, playback.seek(playback.length)
        names = [occupant_name(occupant(player)) for player in recording.players]
        colours = [player.colour for player in recording.players]
        super().__init__(
            Ending(recording.game, view, result, names, colours, recording.seats, playback)
        )

    def _buttons(self, ui: Ui, rect: Rect) -> None:
        replay, back = rect.centred(560, rect.h).columns(2, gap=12)
        add = partial(widgets.button, ui)
        add("replay", replay, _("Replay"), self._replay, "primary", icon="play", default=True)
        add("back", back, _("Back"), self.close, "outline", icon="arrow-left")
        ui.hint(Action.BACK, _("Back"), self.close)


class Summary(Report):
    """At the table. It keeps what it shows, as people may leave while it is being read."""

    def __init__(self, visit: "Visit", board: TableScreen, result: Result) -> None:
        self._visit, mirror = visit, visit.mirror
        recording = mirror.finished.recording if mirror.finished else None
        playback = Playback(recording) if recording else None
        verdict = mirror.finished.audit if mirror.finished else None
        game, view = mirror.rules.id, mirror.view
        super().__init__(
            Ending(game, view, result, board.names, board.colours, board.seats, playback, verdict)
        )

    def _buttons(self, ui: Ui, rect: Rect) -> None:
        visit = self._visit
        label, why_not = _("Rematch"), None
        if visit.mirror.closed:
            why_not = _("The table has closed.")
        elif visit.lobby_reopened:
            label = _("Back to the lobby")
        elif visit.rematch_asked:
            label, why_not = _("Waiting for the host"), _("The host begins the rematch.")
        leave = visit.leave if visit.mirror.closed else partial(ask_to_leave, self.shell, visit)
        again, replay, board, away = rect.split_x(1.4, 1, 1, 1, gap=12)
        add = partial(widgets.button, ui)
        add(
            "rematch",
            again,
            label,
            visit.rematch,
            "primary",
            icon="rotate-ccw",
            disabled=why_not,
            default=True,
        )
        unkept = None if self._playback else _("This game was not recorded.")
        add("replay", replay, _("Replay"), self._replay, icon="play", disabled=unkept)
        add("board", board, _("View board"), self.close, icon="eye")
        add("leave", away, _("Leave"), leave, "outline", icon="log-out")
        ui.hint(Action.NEXT, _("Chat"), visit.board.open_chat if visit.board else None)
        ui.hint(Action.BACK, _("View board"), self.close)
