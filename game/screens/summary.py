"""The end of a game: who won and how, everyone's place, and what to do next."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from engine.rules import Result
from game.i18n import _, number
from game.screens.games import LOOKS
from game.screens.pause import ask_to_leave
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

if TYPE_CHECKING:
    from game.screens.visit import Visit

WIDTH = 920
BANNER_HEIGHT = 148
ROW_HEIGHT = 52
ROW_GAP = 6
COLUMN_WIDTH = 104
FRAME_HEIGHT = BANNER_HEIGHT + 148


class Standing(NamedTuple):
    place: int
    seat: int
    name: str
    colour: int
    own: bool
    figures: tuple[int, ...]


class Summary(Dialog):
    """It keeps what it shows, as people may leave the table while it is being read."""

    def __init__(self, visit: "Visit", board: TableScreen, result: Result) -> None:
        self._visit, self._result = visit, result
        self._look = LOOKS[visit.mirror.rules.id]
        self._standings = sorted(
            Standing(
                place,
                seat,
                name,
                colour,
                seat in board.seats,
                tuple(column.value(visit.mirror.view, seat) for column in self._look.columns),
            )
            for seat, (place, name, colour) in enumerate(
                zip(result.places, board.names, board.colours, strict=False)
            )
        )

    def build(self, ui: Ui) -> None:
        with ui.group("scrim", ui.bounds, FADE):
            ui.fill(ui.bounds, theme.SCRIM)
        height = FRAME_HEIGHT + len(self._standings) * (ROW_HEIGHT + ROW_GAP)
        panel = ui.area.centred(WIDTH, min(height, ui.area.h - 24))
        ui.panel(panel, theme.PANEL, 14, shadow=16)
        banner, body = panel.cut_top(BANNER_HEIGHT)
        self._banner(ui, banner)
        buttons, table = body.inset(28, 0).cut_bottom(28)[1].cut_bottom(52, gap=20)
        headings, rows = table.cut_top(48)
        for column, cell in zip(self._look.columns, self._cells(headings)[0], strict=True):
            ui.text(_(column.heading), cell.moved(dy=4), 14, 600, theme.MUTED, "right")
        places = rows.rows(len(self._standings), ROW_GAP)
        for order, (standing, row) in enumerate(zip(self._standings, places, strict=True)):
            motion = Motion(0.3, delay=0.06 * order, enter=Offstage(dy=16))
            with ui.group(f"place:{standing.seat}", row, motion):
                self._row(ui, row, standing)
        self._buttons(ui, buttons)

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
        if len(self._visit.mirror.seats) == 1 and any(each.own for each in winners):
            title = _("You win!")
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
        taken = ui.text(standing.name, name.cut_right(48)[1], 18, 700, min_size=14)
        if standing.own:
            ui.text(_("you"), Rect(taken.right + 8, rect.y, 40, rect.h), 14, colour=theme.MUTED)
        for index, (column, cell) in enumerate(zip(self._look.columns, cells, strict=True)):
            figure = standing.figures[index]
            best = figure > 0 and figure == max(each.figures[index] for each in self._standings)
            ink = theme.GOLD if best else theme.TEXT
            ui.text(column.show(figure), cell, 18, 700 if best else 500, ink, "right", min_size=13)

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
        again, board, away = rect.columns(3, gap=12)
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
        add("board", board, _("View board"), self.close, icon="eye")
        add("leave", away, _("Leave"), leave, "outline", icon="log-out")
        ui.hint(Action.NEXT, _("Chat"), visit.board.open_chat if visit.board else None)
        ui.hint(Action.BACK, _("View board"), self.close)
