"""The top bar: whose turn it is, the clock, and a button for each of the table's usual actions."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from engine.cardtable.flow import series
from engine.cardtable.flow.turns import PassTurn
from game.i18n import _, number
from game.screens.cardtable.actions import registry
from game.screens.cardtable.actions.part import Actions
from game.screens.cardtable.actions.rows import Call, Row
from game.ui import Rect, Ui, theme, widgets

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

BUTTONS = (
    ("undo", "redo"),
    ("dice", "tokens", "commander_damage", "graveyards", "sparring"),
    ("log", "chat"),
    ("layout", "palette", "more"),
)
"""Rows by id, in their clusters. One that makes no sense at this table is left out."""
BUTTON_WIDTH, CLUSTER_GAP, PASS_WIDTH = 38, 8, 132
Z = 6


def draw_top_bar(
    ui: Ui,
    table: CardTableScreen,
    rect: Rect,
    elapsed: Callable[[], float],
    draw_pass: Callable[[Rect], None] | None,
) -> None:
    with ui.group("top_bar", rect, z=Z):
        call = table.part(Actions).call()
        for cluster in reversed(BUTTONS):
            if offered := offered_rows(call, cluster):
                cells, rect = rect.cut_right(BUTTON_WIDTH * len(offered), CLUSTER_GAP)
                ui.panel(cells, theme.PANEL, 10)
                for row, cell in zip(offered, cells.columns(len(offered)), strict=True):
                    _draw_button(ui, call, row, cell)
        if draw_pass and not table.why_not(PassTurn()):
            button, rect = rect.cut_right(PASS_WIDTH, CLUSTER_GAP)
            draw_pass(button)
        _draw_facts(ui, table, _draw_turn(ui, table, rect), elapsed)


def offered_rows(call: Call, ids: tuple[str, ...]) -> list[Row]:
    rows = filter(None, map(registry.rows().get, ids))
    return [row for row in rows if (row.anyone or call.table.seat is not None) and row.suits(call)]


def _draw_button(ui: Ui, call: Call, row: Row, rect: Rect) -> None:
    """A dimmed one says why when it is pressed, as the hint bar here has no room for reasons."""
    table, why_not = call.table, row.obstacle(call)
    press, words = partial(table.part(Actions).run, row.id), row.words(call).removesuffix("…")
    focused = ui.control(
        f"bar:{row.id}",
        rect,
        press,
        hint=words,
        default=table.seat is None and row.id == "layout",
        radius=8,
        focusable=not table.transport,
    )
    if focused and ui.active:
        ui.panel(rect, theme.RAISED, 8)
        tip = Rect.around(rect.cx, rect.bottom + 20, ui.measure(words, 14, 600) + 22, 26)
        tip = tip.moved(dx=min(0, ui.bounds.right - 8 - tip.right))
        with ui.group("top_bar:tip", tip, z=70):
            ui.panel(tip, theme.RAISED, 8, shadow=4)
            ui.text(words, tip, 14, 600, align="centre")
    ink = theme.fade(theme.MUTED, 0.4) if why_not else theme.TEXT if focused else theme.MUTED
    ui.icon(row.icon, *rect.centre, 18, ink)
    if row.id == "chat" and table.mirror.unread:
        count = Rect.around(rect.right - 8, rect.y + 8, 18, 16)
        ui.panel(count, theme.GOLD, 8)
        ui.text(number(min(table.mirror.unread, 99)), count, 13, 800, theme.INK, "centre")


def _draw_turn(ui: Ui, table: CardTableScreen, rect: Rect) -> Rect:
    """Returns the room that is left."""
    view, active = table.view, table.view.turn.active
    is_mine = view.phase == "play" and active == table.seat and len(table.seats) == 1
    words = {
        "mulligan": _("Opening hands"),
        "paused": _("Paused"),
        "over": _("Game over"),
        "play": _("Your turn") if is_mine else _("{name}’s turn", name=table.names[active]),
    }[view.phase]
    pill, rest = rect.cut_left(min(ui.measure(words, 15, 700) + 52, rect.w * 0.55), 12)
    ui.panel(pill, theme.GOLD if is_mine else theme.RAISED, pill.h / 2)
    widgets.seat_token(ui, table.colours[active], pill.x + 17, pill.cy, 13)
    ink = theme.INK if is_mine else theme.TEXT
    ui.text(words, pill.cut_left(38)[1].inset(0, 2), 15, 700, ink, min_size=13)
    return rest


def _draw_facts(ui: Ui, table: CardTableScreen, rect: Rect, elapsed: Callable[[], float]) -> None:
    """The least needed are last, and are left out when the bar is full."""
    view, lobby = table.view, table.mirror.lobby
    if not table.transport:
        clock, rect = rect.cut_left(72, 4)
        ui.live("top_bar:clock", partial(_clock, table, elapsed), partial(_draw_clock, clock))
    turn = view.turn
    facts = [("repeat", _("Round {round} · turn {turn}", round=turn.round, turn=turn.number + 1))]
    if daytime := view.table.daytime:
        facts.append(("sun", _("Day")) if daytime == "day" else ("moon", _("Night")))
    if table.seat not in (None, table.viewed):
        facts.append(("scan-eye", table.names[table.viewed]))
    if watchers := len(lobby.gallery) if lobby else 0:
        facts.append(("eye", number(watchers)))
    if view.content.options.best_of > 1:
        facts.append(("trophy", " – ".join(map(number, series.score_by_side(view)))))
    for icon, words in facts:
        if (width := ui.measure(words, 14, 600) + 24) <= rect.w:
            cell, rect = rect.cut_left(width, 14)
            ui.icon(icon, cell.x + 8, cell.cy, 16, theme.MUTED)
            ui.text(words, cell.cut_left(22)[1], 14, 600, theme.MUTED)


def _clock(table: CardTableScreen, elapsed: Callable[[], float]) -> tuple[int, bool]:
    """The turn's seconds, and whether they count down."""
    if countdown := table.countdown(table.view.turn.active):
        return math.ceil(countdown.left or countdown.bank), True
    left = table.game_left()
    return (int(elapsed()), False) if left is None else (math.ceil(left), True)


def _draw_clock(rect: Rect, ui: Ui, clock: tuple[int, bool]) -> None:
    (minutes, seconds), ink = divmod(clock[0], 60), theme.GOLD if clock[1] else theme.MUTED
    ui.icon("timer", rect.x + 8, rect.cy, 16, ink)
    ui.text(f"{minutes}:{seconds:02}", rect.cut_left(22)[1], 14, 600, ink, by_glyph=True)
