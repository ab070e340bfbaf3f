"""Dialogs that follow the table's view, and the small things that they have in common."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from engine.cardtable import catalogue
from engine.cardtable.state import State
from engine.rules import Seat
from game.i18n import _
from game.screens.cardtable.actions.rows import Order
from game.screens.cardtable.faces import settings_of
from game.screens.cardtable.moments.tally import Tally
from game.ui import Action, Dialog, Press, Rect, Shell, Ui, theme, widgets
from game.ui.guard import Guard
from game.words.cards.terms import refusal

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

ROW = 44
BUTTON = 48
GAP = 8
PREVIEW_MARGIN = 28
LEAST_MIDDLE = 480
CHROME = 104
"""The height of a dialog's title and margins."""


def objection(view: State, seat: Seat, order: Order) -> str | None:
    code = catalogue.check(view, seat, order)
    return refusal(code) if code else None


def between_previews(shell: Shell) -> Rect:
    """The part of the screen that the large card covers on neither side."""
    bounds = shell.viewport.bounds
    width = bounds.w - 2 * (settings_of(shell).preview_width + PREVIEW_MARGIN)
    return bounds.centred(max(width, LEAST_MIDDLE), bounds.h)


class TableDialog(Dialog):
    """It speaks for one seat, and is built again whenever the view changes."""

    def __init__(self, table: CardTableScreen, seat: Seat) -> None:
        self.table, self.seat = table, seat

    @property
    def view(self) -> State:
        return self.table.view

    def on_view(self) -> None:
        self.invalidate()

    def why_not(self, order: Order) -> str | None:
        return objection(self.view, self.seat, order)

    def send(self, order: Order) -> None:
        self.table.send(order, self.seat)

    def finish(self, order: Order) -> None:
        self.close()
        self.send(order)

    def player(self, ui: Ui, seat: Seat, rect: Rect, size: float = 16) -> None:
        token, name = rect.cut_left(size + 10, gap=GAP)
        widgets.seat_token(ui, self.table.colours[seat], *token.centre, token.w / 2, rim=False)
        ink = theme.MUTED if self.view.players[seat].out else theme.TEXT
        ui.text(self.table.names[seat], name, size, 650, ink, min_size=theme.MIN_TEXT_SIZE)


class Question(TableDialog):
    """A dialog that the view calls for. It stays until the view no longer does."""

    dismissable = False

    def __init__(self, table: CardTableScreen, seat: Seat, about: Hashable = None) -> None:
        super().__init__(table, seat)
        self.key = (type(self), seat, about)
        self._answered = False

    @cached_property
    def guard(self) -> Guard:
        return Guard(self.shell)

    def on_view(self) -> None:
        self._answered = False
        super().on_view()

    def on_action(self, press: Press) -> bool:
        return press.action is not Action.MENU and self.table.is_out_of_turn(press, self.seat)

    def answer(self, order: Order) -> None:
        """A second press is dropped while the first is on its way."""
        if not self._answered:
            self._answered = True
            self.send(order)

    def guarded(self, order: Order) -> Callable[[], None]:
        return self.guard(lambda: self.answer(order))

    def table_hints(self, ui: Ui) -> None:
        ui.hint(Action.MENU, _("Menu"), self.table.pause)


class TotalsDialog(TableDialog):
    """Its numbers change the game as they are changed."""

    @cached_property
    def tally(self) -> Tally:
        return Tally(self.send)

    def on_view(self) -> None:
        self.tally.settle()
        super().on_view()

    def tick(self, dt: float) -> None:
        self.tally.tick(dt)

    def closed(self) -> None:
        self.tally.flush()


def cells(rect: Rect, count: int, across: int, height: float = ROW) -> Sequence[Rect]:
    """Room for so many things, in reading order."""
    rows = rect.rows(lines(count, across), GAP, height)
    return [cell for row in rows for cell in row.columns(across, gap=GAP)][:count]


def lines(count: int, across: int) -> int:
    return max(1, -(-count // across))


def tall(count: int, across: int = 1, height: float = ROW) -> float:
    """The height of `cells`."""
    return lines(count, across) * (height + GAP) - GAP
