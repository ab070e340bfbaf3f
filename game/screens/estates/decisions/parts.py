"""Pieces that several decisions share."""

from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager
from functools import partial

from engine.estates import legal
from engine.estates.holdings import survivors
from engine.rules import Seat
from game.i18n import _
from game.screens.estates.decisions.desk import Desk
from game.screens.estates.groups import group_style
from game.ui import RISE, Action, Colour, Dialog, Press, Rect, Ui, theme, widgets
from game.ui.guard import Guard
from game.ui.input.actions import DIRECTIONS
from game.words.estates.terms import money

PROMPT_WIDTH = 672
PROMPT_Z = 20
BUTTON_HEIGHT = 48
SHORT_NAME = 10


def prompt_rect(room: Rect, height: float, width: float = PROMPT_WIDTH) -> Rect:
    """A prompt stands at the foot of the room, where the hand is."""
    return room.cut_bottom(height)[0].centred(min(width, room.w), height)


def prompt_panel(ui: Ui, rect: Rect) -> Rect:
    ui.panel(rect, theme.PANEL, 14, border=theme.LINE, border_width=1, shadow=14)
    return rect.inset(20)


def prompt_group(ui: Ui, key: str, rect: Rect) -> AbstractContextManager[None]:
    return ui.group(key, rect, RISE, z=PROMPT_Z)


def heading(ui: Ui, rect: Rect, icon: str, title: str) -> None:
    mark, words = rect.cut_left(26, gap=10)
    ui.icon(icon, mark.cx, mark.cy, 24, theme.FOCUS)
    ui.text(title, words, 22, 700, min_size=16)


def answers(ui: Ui, rect: Rect, desk: Desk, seats: Sequence[Seat], done: Collection[Seat]) -> Rect:
    """Tokens at the right of a row, ticked once their seats have answered. Returns the rest."""
    strip, rest = rect.cut_right(34 * len(seats), gap=8)
    for seat, cell in zip(seats, strip.columns(len(seats)), strict=True):
        widgets.seat_token(ui, desk.board.colours[seat], cell.cx, cell.cy, 13, rim=False)
        if seat in done:
            ui.disc(cell.cx + 10, cell.cy + 9, 8, theme.GAIN, border=theme.PANEL)
            ui.icon("check", cell.cx + 10, cell.cy + 9, 10, theme.INK, stroke=4)
        else:
            ui.disc(cell.cx, cell.cy, 14, theme.fade(theme.PANEL, 0.6))
    return rest


def waiting_for(desk: Desk) -> str:
    names = ", ".join(desk.name(seat) for seat in legal.waiting(desk.view))
    return _("Waiting for {names}", names=names) if names else ""


def park_focus(ui: Ui, rect: Rect) -> None:
    """Somewhere for the focus to wait, where a stray press does nothing."""
    ui.park("decision:waiting", rect)


def change(before: object, after: object) -> str:
    return str(before) if before == after else f"{before} \N{RIGHTWARDS ARROW} {after}"


def swatch(ui: Ui, rect: Rect, desk: Desk, tile: int) -> None:
    """The colour of a tile's group, with its letter."""
    colour, letter = group_style(desk.view.content, tile)
    ui.panel(rect, colour, 6)
    ui.text(letter, rect, 13, 800, theme.ink_on(colour), "centre")


def ledger(ui: Ui, rect: Rect, label: str, value: str, colour: Colour = theme.TEXT) -> None:
    """A line with its figure at the right."""
    taken = ui.text(value, rect, 16, 700, colour, "right")
    ui.text(label, rect.cut_right(taken.w + 12)[1], 15, 500, theme.MUTED, min_size=13)


class LiveDialog(Dialog):
    """Follows the game behind it, and gives way to an auction or vote."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.guard = Guard(desk.board.shell)
        self._seen: object = None

    def on_action(self, press: Press) -> bool:
        couch = self.desk.board.couch
        if not couch.may_act(press.device, self.desk.seat):
            # Whoever the game waits for can always get the screen back.
            is_awaited = couch.seat_of(press.device) in legal.waiting(self.desk.view)
            return not (is_awaited and press.action is Action.BACK)
        if press.action in DIRECTIONS:
            self.guard.lift()
        return False

    @property
    def obsolete(self) -> bool:
        desk, playing = self.desk, survivors(self.desk.view)
        # The last rival is shown going out a moment before the game is shown to be won.
        over = desk.view.outcome is not None or len(playing) < 2
        is_sealing = any(Desk(desk.board, seat).is_wanted for seat in desk.board.couch.names)
        return over or is_sealing or desk.seat not in playing

    def tick(self, dt: float) -> None:
        view = self.desk.view
        cash = [player.cash for player in view.players]
        seen = (view.decision, cash, dict(view.estates), view.offers, view.market, view.spotlight)
        if self.obsolete:
            self.close()
        elif seen != self._seen:
            self._seen = seen
            self.invalidate()

    def live_frame(self, ui: Ui, title: str, icon: str, width: float, height: float) -> Rect:
        """`frame`, with the seat's cash and whose turn it is beside the title."""
        if name := self.desk.sitter:
            title = _("{title} · {name}", title=title, name=name[:SHORT_NAME])
        body = self.frame(ui, title, width, height, icon=icon)
        cash, rest = Rect(body.cx - 80, body.y - 48, body.w / 2 + 32, 32).cut_right(112, gap=16)
        ui.counter("cash", self.desk.cash, cash, 22, show=money)
        ui.live("turn", self._whose_turn, partial(_draw_turn, rest))
        return body

    def _whose_turn(self) -> str:
        desk = self.desk
        if desk.seat in legal.waiting(desk.view):
            return _("Your turn")
        return _("{name} is on turn", name=desk.name(desk.view.current))


def _draw_turn(rect: Rect, ui: Ui, words: str) -> None:
    ui.text(words, rect, 15, 650, theme.FOCUS, "right", min_size=13)
