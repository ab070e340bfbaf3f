"""The corners above the city: the round on the left, and whose turn it is on the right."""

import math

from engine.estates import legal, rounds
from engine.estates.state import State
from game.i18n import _, number
from game.screens.table.screen import LOW_SECONDS, TableScreen
from game.ui import Rect, Ui, theme, widgets
from game.words.estates.terms import round_note
from net.limits import AWAY_SECONDS

BAR_WIDTH = 160


def headline(view: State, own: tuple[int, ...], names: list[str]) -> str:
    if view.outcome:
        return _("{name} wins", name=names[view.outcome.winner])
    if not view.decision:
        return _("Setting up")
    if view.auction:
        return _("Auction")
    if view.ballot:
        return _("Vote")
    if own == (view.current,):
        return _("Your move") if view.phase == "before_move" else _("Your turn")
    return _("{name}’s turn", name=names[view.current])


def draw_status(ui: Ui, rect: Rect, table: TableScreen) -> None:
    view: State = table.mirror.view
    left, right = rect.split_x(1, 1.1, gap=60)
    title, below = right.cut_top(32, gap=6)
    seat = view.outcome.winner if view.outcome else view.current
    colour = table.colours[seat] if view.decision else None
    shown = (title, headline(view, table.seats, table.names), colour)
    ui.section("headline", shown, lambda ui: _draw_headline(ui, *shown))
    if _waits_only_for_the_away(table):
        words = _("Away. The table plays for them after {n} s.", n=round(AWAY_SECONDS))
        ui.paragraph(words, below.cut_top(44)[0], 14, 500, theme.MUTED, "right")
    else:
        ui.live("turn clock", lambda: _turn_clock(table), lambda ui, t: _draw_clock(ui, below, t))
    _draw_round(ui, left, view, table)


def _draw_headline(ui: Ui, rect: Rect, words: str, colour: int | None) -> None:
    taken = ui.text(words, rect.cut_left(36)[1], 26, 800, align="right", min_size=18)
    if colour is not None:
        widgets.seat_token(ui, colour, taken.x - 22, rect.cy, 13, rim=False)


def _waits_only_for_the_away(table: TableScreen) -> bool:
    """Their clock would promise a longer wait than there is."""
    lobby, view = table.mirror.lobby, table.mirror.view
    if lobby is None or table.transport or view.auction or view.ballot:
        return False
    awaited = [lobby.players[seat] for seat in legal.waiting(view)]
    return bool(awaited) and all(who.away and not who.stand_in for who in awaited)


def _turn_clock(table: TableScreen) -> tuple[int, int, int] | None:
    """The bar's length, the seconds and the bank of whoever must act, this device first."""
    waiting = legal.waiting(table.mirror.view)
    seat = next((each for each in table.seats if each in waiting), waiting[0] if waiting else None)
    clock = None if seat is None or table.busy else table.countdown(seat)
    if clock is None:
        return None
    length = round(BAR_WIDTH * clock.left / max(clock.allowed, 0.001))
    return length, math.ceil(clock.left), math.ceil(clock.bank)


def _draw_clock(ui: Ui, rect: Rect, clock: tuple[int, int, int] | None) -> None:
    if clock is None:
        return
    length, seconds, bank = clock
    low = seconds <= LOW_SECONDS
    bar = Rect(rect.right - BAR_WIDTH, rect.y, BAR_WIDTH, 5)
    ui.panel(bar, theme.LINE, 3)
    if length:
        ui.fill(bar.cut_right(length)[0], theme.LOSS if low else theme.GOLD)
    if bank:
        words = _("{seconds} s · bank {bank} s", seconds=number(seconds), bank=number(bank))
    else:
        words = _("{seconds} s", seconds=number(seconds))
    line = Rect(rect.x, rect.y + 11, rect.w, 20)
    ui.text(words, line, 14, 500, theme.LOSS if low else theme.MUTED, "right")


def _draw_round(ui: Ui, rect: Rect, view: State, table: TableScreen) -> None:
    rules = view.content.rules
    title, below = rect.cut_top(28)
    if rules.round_limit:
        current = min(view.round + 1, rules.round_limit)
        words = _("Round {n} of {limit}", n=number(current), limit=number(rules.round_limit))
    else:
        words = _("Round {n}", n=number(view.round + 1))
    ui.text(words, title, 17, 700)
    rows = iter(below.rows(3, height=22))
    if view.outcome is None and (leader := rounds.bonus_leader(view)) is not None:
        row = next(rows)
        words = _("Bonus +{points} to", points=rules.round_bonus_points)
        taken = ui.text(words, row, 14, 500, theme.MUTED)
        widgets.seat_token(ui, table.colours[leader], taken.right + 15, row.cy, 9, rim=False)
    elif view.round == 0:
        ui.text(round_note(rules), next(rows), 14, 500, theme.MUTED)
    if not table.seats:
        _note(ui, next(rows), "eye", _("Watching"))
    last = next(rows)
    ui.live("game clock", lambda: _game_clock(table), lambda ui, t: _note(ui, last, "timer", t))


def _game_clock(table: TableScreen) -> str:
    left = table.game_left()
    return "" if left is None else "{}:{:02}".format(*divmod(math.ceil(left), 60))


def _note(ui: Ui, rect: Rect, icon: str, words: str) -> None:
    if words:
        ui.icon(icon, rect.x + 7, rect.cy, 15, theme.MUTED)
        ui.text(words, rect.cut_left(20)[1], 14, 500, theme.MUTED, by_glyph=icon == "timer")
