"""Questions that the view asks, dialogs of totals, and how both lay out their players."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from engine.rules import Seat
from game.i18n import _
from game.screens.cardtable.actions.dialog import GAP, ROW, TableDialog
from game.screens.cardtable.actions.rows import Call, Order
from game.screens.cardtable.moments.tally import Tally, Total
from game.ui import Action, Press, Rect, Ui, theme, widgets
from game.ui.guard import Guard

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen


def draw_player(ui: Ui, table: CardTableScreen, seat: Seat, rect: Rect, size: float = 16) -> None:
    token, name = rect.cut_left(size + 10, gap=GAP)
    widgets.seat_token(ui, table.colours[seat], *token.centre, token.w / 2, rim=False)
    ink = theme.MUTED if table.view.players[seat].out else theme.TEXT
    ui.text(table.names[seat], name, size, 650, ink, min_size=theme.MIN_TEXT_SIZE)


class Question(TableDialog):
    """A dialog that the view calls for. It stays until the view no longer does."""

    dismissable = False

    def __init__(self, table: CardTableScreen, seat: Seat, about: Hashable = None) -> None:
        super().__init__(Call(table, seat))
        self.key = (type(self), seat, about)

    @property
    def is_moot(self) -> bool:
        return False

    @cached_property
    def guard(self) -> Guard:
        return Guard(self.shell)

    def on_action(self, press: Press) -> bool:
        return press.action is not Action.MENU and self.table.is_out_of_turn(press, self.seat)

    def guarded(self, order: Order) -> Callable[[], None]:
        return self.guard(lambda: self.answer(order))

    def table_hints(self, ui: Ui) -> None:
        ui.hint(Action.MENU, _("Menu"), self.table.pause)


class TotalsDialog(TableDialog):
    """Its numbers change the game as they are changed."""

    @cached_property
    def tally(self) -> Tally:
        return Tally()

    def total(self, key: Hashable, read: Callable[[], int], order: Callable[[int], Order]) -> Total:
        """`order` makes the command for a change of so much."""
        return Total(key, read, lambda change: self.send(order(change)))

    def tick(self, dt: float) -> None:
        if self.tally.tick(dt):
            self.invalidate()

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
