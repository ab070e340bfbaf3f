"""The end of a game: who won and how, everyone's place, and the plots."""

from collections.abc import Sequence
from functools import partial

from engine.mods.theme import theme_of
from engine.recording import Playback
from engine.rules import Result
from game.i18n import _, language, number
from game.screens.games import LOOKS
from game.screens.replay import Replay
from game.screens.replay.script import occupant
from game.screens.summary.account import Account, Ending, Standing
from game.screens.summary.chart import Chart, charts_of, draw_chart
from game.screens.summary.ratings import gain_ink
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
from game.words.ranked import rating_words
from game.words.table import occupant_name
from game.words.themed import wear

WIDTH = 920
WIDE_WIDTH = 1200
CHARTS_WIDTH = 420
CHART_HEIGHT = 200
FEW_PLAYERS = 3
"""Up to so many, the plots go under the places instead of beside them."""
BANNER_HEIGHT = 148
ROW_HEIGHT = 52
ROW_GAP = 6
TWO_LINES = 44
TABS_HEIGHT = 44
COLUMN_WIDTH = 88
FRAME_HEIGHT = BANNER_HEIGHT + 148
VERDICT_MARKS = {
    "passed": ("shield-check", theme.GAIN),
    "failed": ("shield-alert", theme.LOSS),
    "none": ("shield-off", theme.MUTED),
}


class Report(Dialog):
    """The winner, the places and the plots. A subclass adds the buttons."""

    def __init__(self, ending: Ending, page: int = 0) -> None:
        self._theme = theme_of(getattr(ending.view, "content", None))
        self._playback, self._verdict, self._page = ending.playback, ending.verdict, page
        self._ending, self._language = ending, ""
        self._accounts: Sequence[Account] = ()
        self._plotted: list[Chart] | None = None

    def _worded(self) -> Sequence[Account]:
        if self._language != language():
            self._language = language()
            self._accounts = LOOKS[self._ending.game].setup().accounts(self._ending)
        return self._accounts

    def _charts(self, account: Account) -> list[Chart]:
        if not (account.plotted and self._playback):
            return []
        if self._plotted is None:
            plotted = [column for column in account.columns if column.plotted]
            self._plotted = charts_of(self._playback, plotted)
        return self._plotted

    def closed(self) -> None:
        wear()

    def build(self, ui: Ui) -> None:
        wear(self._theme)
        with ui.group("scrim", ui.bounds, FADE):
            ui.fill(ui.bounds, theme.SCRIM)
        accounts = self._worded()
        account = accounts[min(self._page, len(accounts) - 1)]
        standings, charts = account.standings, self._charts(account)
        height = FRAME_HEIGHT + len(standings) * (ROW_HEIGHT + ROW_GAP)
        height += TABS_HEIGHT * (len(accounts) > 1)
        width = WIDTH
        if charts and len(standings) <= FEW_PLAYERS:
            height += CHART_HEIGHT
        elif charts:
            width, height = WIDE_WIDTH, max(height, FRAME_HEIGHT + 7 * ROW_HEIGHT)
        panel = ui.area.centred(width, min(height, ui.area.h - 24))
        ui.panel(panel, theme.PANEL, 14, shadow=16)
        banner, body = panel.cut_top(BANNER_HEIGHT)
        self._banner(ui, banner, account)
        buttons, table = body.inset(28, 0).cut_bottom(28)[1].cut_bottom(52, gap=20)
        if len(accounts) > 1:
            tabs, table = table.cut_top(TABS_HEIGHT)
            titles, turn = [each.title for each in accounts], partial(setattr, self, "_page")
            widgets.tabs(ui, "page", tabs, titles, accounts.index(account), turn, shoulders=False)
        headings, rows = _plots(ui, table, charts, len(standings)).cut_top(48)
        cells, facts = _cells(headings.moved(dy=4), account)
        ui.text(" · ".join(account.facts), facts, 15, 600, theme.MUTED, min_size=13)
        for column, cell in zip(account.columns, cells, strict=True):
            room = cell.inset(-4, 0).moved(-4)
            ui.text(_(column.heading), room, 14, 600, theme.MUTED, "right", min_size=13)
        places = rows.rows(len(standings), ROW_GAP)
        for order, (standing, row) in enumerate(zip(standings, places, strict=True)):
            motion = Motion(0.3, delay=0.06 * order, enter=Offstage(dy=16))
            with ui.group(f"place:{standing.seat}", row, motion):
                _row(ui, row, standing, account)
        self._buttons(ui, buttons)

    def _banner(self, ui: Ui, rect: Rect, account: Account) -> None:
        winners = [each for each in account.standings if each.won]
        colour = theme.seat_style(winners[0].colour).colour if winners else theme.MUTED
        glow = theme.mix(theme.PANEL, colour, 0.3)
        ui.panel(rect, glow, 14, fill_to=theme.PANEL, corners=TOP_CORNERS)
        badge, words = rect.inset(28).moved(dy=6).cut_left(92, gap=24)
        with ui.group("trophy", badge, POP):
            ui.disc(*badge.centre, 46, theme.GOLD, border=theme.TEXT, border_width=3, shadow=8)
            ui.icon("trophy" if winners else "equal", *badge.centre, 48, theme.INK, stroke=1.8)
        title = _("Nobody wins")
        if _has_one_seat(account) and any(it.own for it in winners):
            title = _("You win!")
        elif winners:
            names = ", ".join(each.name for each in winners)
            is_alone = len(winners) == 1
            title = _("{name} wins", name=names) if is_alone else _("{names} win", names=names)
        if self._verdict and (checked := verdict_words(self._verdict)):
            line, words = words.inset(0, -10).cut_bottom(24)
            icon, ink = VERDICT_MARKS[self._verdict.outcome]
            mark, line = line.cut_left(18, gap=8)
            ui.icon(icon, *mark.centre, 18, ink)
            ui.text(checked, line, 15, 600, ink, min_size=13)
        top, bottom = words.split_y(3, 2)
        ui.text(title, top, 44, 800, min_size=24)
        note = _("“{note}”", note=account.note) if account.note else ""
        ui.text(f"{account.how} {note}".strip(), bottom, 18, min_size=14)

    def _buttons(self, ui: Ui, rect: Rect) -> None:
        raise NotImplementedError

    def _replay(self) -> None:
        if self._playback:
            Replay(self.shell, self._playback)


def _plots(ui: Ui, rect: Rect, charts: Sequence[Chart], players: int) -> Rect:
    """Returns the room left for the places."""
    if not charts:
        return rect
    if players <= FEW_PLAYERS:
        plots, rest = rect.cut_bottom(CHART_HEIGHT - 12, gap=12)
        cells = plots.columns(len(charts), gap=12)
    else:
        plots, rest = rect.cut_right(CHARTS_WIDTH, gap=20)
        cells = plots.rows(len(charts), gap=8)
    for chart, cell in zip(charts, cells, strict=True):
        ui.section(chart.column.heading, cell, partial(draw_chart, rect=cell, chart=chart))
    return rest


def _has_one_seat(account: Account) -> bool:
    """On a couch, “you” would be everyone."""
    return sum(each.own for each in account.standings) == 1


def _cells(row: Rect, account: Account) -> tuple[list[Rect], Rect]:
    count = len(account.columns)
    figures, rest = row.inset(20, 0).cut_right(count * COLUMN_WIDTH)
    return figures.columns(count, gap=8), rest


def _row(ui: Ui, rect: Rect, standing: Standing, account: Account) -> None:
    won = standing.won
    ui.panel(rect, theme.RAISED, 10, border=theme.GOLD if won else None, border_width=1)
    cells, rest = _cells(rect, account)
    place, rest = rest.cut_left(28, gap=4)
    ui.text(number(standing.place), place, 20, 800, theme.GOLD if won else theme.MUTED)
    token, words = rest.cut_left(32, gap=12)
    widgets.seat_token(ui, standing.colour, *token.centre, min(16, rect.h / 2 - 2))
    _words(ui, words, standing, _has_one_seat(account))
    for index, (column, cell) in enumerate(zip(account.columns, cells, strict=True)):
        figure = standing.figures[index]
        best = figure > 0 and figure == max(each.figures[index] for each in account.standings)
        ink = theme.GOLD if best else theme.TEXT
        cell, shown = cell.cut_left(6)[1], column.show(figure)
        if ui.measure(shown, 13, 700) > cell.w:  # A mod's currency may be a long word.
            shown = number(figure)
        ui.text(shown, cell, 18, 700 if best else 500, ink, "right", min_size=13)


def _words(ui: Ui, rect: Rect, standing: Standing, says_you: bool) -> None:
    """A low row has room for either the kit or the fate."""
    beside = standing.fate or standing.kit
    if (standing.fate or standing.rating) and rect.h >= TWO_LINES:
        rect, under = rect.centred(rect.w, TWO_LINES - 4).split_y(11, 9)
        if standing.rating:
            ink = gain_ink(standing.rating[1])
            ui.text(rating_words(*standing.rating), under, 14, 700, ink, min_size=13)
        else:
            ui.text(standing.fate, under, 13, colour=theme.MUTED)
        beside = standing.kit
    beside = " · ".join(filter(None, [_("you") if standing.own and says_you else "", beside]))
    name = rect.cut_right(min(rect.w / 2, ui.measure(beside, 14, 500) + 8))[1]
    taken = ui.text(standing.name, name, 18, 700, min_size=14)
    ui.text(beside, rect.cut_left(taken.w + 8)[1], 14, 500, theme.MUTED, min_size=13)


class PastSummary(Report):
    """Of a game from the history."""

    def __init__(self, playback: Playback, result: Result, page: int = 0) -> None:
        recording, view = playback.recording, playback.seek(playback.length)
        names = [occupant_name(occupant(player)) for player in recording.players]
        colours = [player.colour for player in recording.players]
        super().__init__(
            Ending(recording.game, view, result, names, colours, recording.seats, playback), page
        )

    def _buttons(self, ui: Ui, rect: Rect) -> None:
        replay, back = rect.centred(560, rect.h).columns(2, gap=12)
        add = partial(widgets.button, ui)
        add("replay", replay, _("Replay"), self._replay, "primary", icon="play", default=True)
        add("back", back, _("Back"), self.close, "outline", icon="arrow-left")
        ui.hint(Action.BACK, _("Back"), self.close)
