"""The divider of a split, which the mouse drags and a pad nudges."""

import math

from game.i18n import _
from game.screens.cardtable.board import layouts
from game.screens.cardtable.part import Part
from game.ui import Action, Press, Ui, theme

STEP = 5
GRIP = 72
SETTLE_SECONDS = 1.0


class Divider(Part):
    _save_at: float | None = None
    _is_taken = False
    """Whether directions move it. Otherwise they pass over it, as over any control."""

    def draw(self, ui: Ui) -> None:
        table = self.table
        if (line := table.places.cells.divider) is None:
            return
        grip = line.centred(*((GRIP, line.h) if line.w > line.h else (line.w, GRIP)))
        with ui.group("divider", grip, z=6):
            ui.control("divider:line", line, focusable=False, on_drag=self._drag)
            focused = ui.control(
                "divider",
                grip,
                self._take,
                hint=_("Done") if self._is_taken else _("Move the divider"),
                radius=4,
                focusable=not table.transport,
                on_drag=self._drag,
                on_direction=self._nudge,
            )
            self._is_taken &= focused
            ui.panel(grip.inset(2), theme.GOLD if self._is_taken else theme.MUTED, 2)

    def tick(self, dt: float) -> None:
        self._save_by(self.table.shell.now)

    def closed(self) -> None:
        self._save_by(math.inf)

    def _save_by(self, now: float) -> None:
        if self._save_at is not None and self._save_at <= now:
            self._save_at = None
            self.table.seating.remember()

    def _take(self) -> None:
        self._is_taken = not self._is_taken

    def _drag(self, x: float, y: float) -> None:
        if room := self.table.places.cells.room:
            self._move(layouts.share_at(room, self.table.seating.layout.side, x, y))

    def _nudge(self, press: Press) -> bool:
        layout = self.table.seating.layout
        less, more = {
            "top": (Action.DOWN, Action.UP),
            "bottom": (Action.UP, Action.DOWN),
            "right": (Action.LEFT, Action.RIGHT),
        }[layout.side]
        if self._is_taken and press.action in (less, more):
            self._move(layout.share + (STEP if press.action is more else -STEP))
        return self._is_taken

    def _move(self, share: int) -> None:
        self.table.seating.divide(share)
        self._save_at = self.table.shell.now + SETTLE_SECONDS
