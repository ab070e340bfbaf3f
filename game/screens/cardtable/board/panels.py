"""A player's corner of their board: the life panel of a full one, or a thumbnail's header."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from engine.cardtable.flow.turns import PassTurn
from game.i18n import _, number
from game.screens.cardtable.actions.part import Actions
from game.screens.cardtable.actions.rows import Subject
from game.screens.cardtable.board.life import Life
from game.screens.cardtable.board.plan import Board
from game.screens.cardtable.board.standing import (
    CHIP_HEIGHT,
    Standing,
    draw_chips,
    draw_name,
    draw_token,
    life_ink,
)
from game.ui import Rect, Ui, theme, widgets

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

PANEL_Z = 2
CHIPS_IN_HEADER_FROM = 300


def has_pass(board: Board) -> bool:
    """Whether a life panel has room for Pass. If not, the top bar has it."""
    return board.is_full and board.life.h >= 100


def draw_pass(ui: Ui, table: CardTableScreen, rect: Rect) -> None:
    press, why_not = partial(table.send, PassTurn()), table.why_not(PassTurn())
    widgets.button(ui, "pass", rect, _("Pass turn"), press, "primary", disabled=why_not, size=15)


def draw_life_panel(ui: Ui, table: CardTableScreen, board: Board, who: Standing) -> None:
    rect, colour = board.life, theme.seat_style(who.colour).colour
    with ui.group(f"player:{who.seat}", rect, z=PANEL_Z):
        ui.panel(rect, theme.PANEL, 12, border=colour, border_width=2)
        title, row = rect.inset(8, 6).cut_top(22)
        draw_token(ui, who, title.x + 11, title.cy, 10)
        words = title.cut_left(28)[1]
        if who.pending:
            total, words = words.cut_right(44)
            ui.text(f"{who.pending:+}", total, 15, 800, life_ink(who), "right", by_glyph=True)
        draw_name(ui, who, words, 14)
        if who.seat == table.seat and has_pass(board):
            button, row = row.cut_bottom(min(36, row.h * 0.44), 2)
            draw_pass(ui, table, button.moved(dy=-2))
        _draw_total(ui, table, row, who)
    above = Rect(
        rect.right + 10,
        board.strip.y - CHIP_HEIGHT + 4,
        board.rect.right - rect.right - 20,
        CHIP_HEIGHT,
    )
    if who.chips:
        draw_chips(ui, f"chips:{who.seat}", above._replace(x=rect.x), who.chips)


def draw_header(ui: Ui, table: CardTableScreen, board: Board, who: Standing) -> None:
    rect, key = board.life, f"chips:{who.seat}"
    if rect.h > 2 * 48:
        _draw_banner(ui, table, rect.inset(12, 10), who)
        return
    is_narrow = rect.w < 180
    radius, row = (9 if is_narrow else 12), rect.inset(6 if is_narrow else 10, 0)
    draw_token(ui, who, row.x + radius, row.cy, radius)
    row = row.cut_left(2 * radius + (5 if is_narrow else 8))[1]
    if who.life is not None:
        shown, size = number(who.life + who.pending), 18 if is_narrow else 23
        total, row = row.cut_right(min(ui.measure(shown, size, 800) + 2, row.w), 4)
        ui.text(shown, total, size, 800, life_ink(who), "right", min_size=13, by_glyph=True)
        if not is_narrow:
            heart, row = row.cut_right(22, 4)
            ui.icon("heart", *heart.centre, 16, theme.LOSS)
            total = Rect(heart.x, total.y, total.right - heart.x, total.h)
        _offer_player(ui, table, total.inset(0, 3), who, focusable=bool(who.phantom))
    taken = draw_name(ui, who, row, 15)
    if not who.chips:
        return
    if rect.w >= CHIPS_IN_HEADER_FROM or not board.field.w:
        room = row.cut_left(taken.w + 8)[1]
        draw_chips(ui, key, room.centred(room.w, CHIP_HEIGHT), who.chips)
    else:
        draw_chips(ui, key, board.field.cut_bottom(CHIP_HEIGHT)[0], who.chips, from_right=True)


def _draw_banner(ui: Ui, table: CardTableScreen, rect: Rect, who: Standing) -> None:
    title, rest = rect.cut_top(28, 4)
    draw_token(ui, who, title.x + 13, title.cy, 13)
    draw_name(ui, who, title.cut_left(34)[1], 16)
    row, rest = rest.cut_top(min(56, rest.h - CHIP_HEIGHT - 4), 4)
    with ui.group(f"player:{who.seat}", row, z=PANEL_Z):
        _draw_total(ui, table, row, who)
    draw_chips(ui, f"chips:{who.seat}", rest, who.chips)


def _draw_total(ui: Ui, table: CardTableScreen, row: Rect, who: Standing) -> None:
    if who.life is None:
        return
    side = min(34, row.w * 0.22)
    middle, size = row.inset(side + 2, 0), round(min(52, row.h * 0.86))
    shown = number(who.life + who.pending)
    ui.text(shown, middle, size, 800, life_ink(who), "centre", min_size=13, by_glyph=True)
    if table.seat is None:
        return
    _offer_player(ui, table, middle, who, focusable=True)
    steps = (
        ("minus", -1, row.cut_left(side)[0], _("Lose 1 life")),
        ("plus", 1, row.cut_right(side)[0], _("Gain 1 life")),
    )
    for icon, step, cell, hint in steps:
        change = partial(table.part(Life).change, who.seat, step)
        rect = cell.centred(side, min(cell.h, 40))
        key = f"life:{who.seat}:{icon}"
        focused = ui.control(key, rect, change, hint=hint, radius=8, on_hold=partial(_held, change))
        ui.panel(rect, theme.fade(theme.TEXT, 0.16 if focused else 0.06), 8)
        ui.icon(icon, *rect.centre, 18, theme.TEXT if focused else theme.MUTED, stroke=2.4)


def _held(change: partial[None], _repeats: int) -> None:
    change()


def _offer_player(
    ui: Ui, table: CardTableScreen, rect: Rect, who: Standing, *, focusable: bool
) -> None:
    if table.seat is not None:
        press = partial(table.part(Actions).run, "player", Subject(player=who.seat))
        hint = _("Life and trackers")
        ui.control(f"life:{who.seat}", rect, press, hint=hint, radius=8, focusable=focusable)
