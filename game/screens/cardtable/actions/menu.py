"""The context menu: a column beside what was pointed at, and another for each open submenu."""

from collections.abc import Callable, Sequence
from functools import partial

from game.i18n import _
from game.screens.cardtable.actions import lines, offers
from game.screens.cardtable.actions.asking import Errand
from game.screens.cardtable.actions.offers import Entry, Offer
from game.screens.cardtable.actions.rows import TABLE, Call, Subject
from game.ui import Action, DeviceKind, Point, Press, Rect, Touch, Ui, theme
from game.ui.input.actions import DIRECTIONS

ROW = 32
TITLE = 30
PADDING = 6
WIDTHS = (220, 420)
LINGER = 0.15
"""How long the mouse rests on a line before its submenu opens, so that it may cross others."""
LEAP = 5


class Menu(Errand):
    def __init__(
        self,
        call: Call,
        at: Point,
        run: Callable[[Offer], object],
        open_palette: Callable[[Subject], object],
    ) -> None:
        super().__init__(call)
        self._at, self._run, self._open_palette = at, run, open_palette
        self._path: list[str] = []
        """The keys of the open submenus."""
        self._columns: list[Sequence[Entry]] = []
        self._panels: list[Rect] = []
        self._resting: tuple[str | None, float] = None, 0.0

    def build(self, ui: Ui) -> None:
        context = offers.contexts(self.call)[0]
        entries: Sequence[Entry] = (
            *offers.menu(self.call),
            Entry("all", _("All actions…"), "search"),
        )
        title, beside = offers.heading(self.call, context), Rect(*self._at, 0, 0)
        self._columns, self._panels = [], []
        for depth in range(len(self._path) + 1):
            panel = self._place(ui, entries, title, beside)
            with ui.group(f"column:{self._path[:depth]}:{context}", panel, z=depth):
                places = self._column(ui, panel, entries, title)
            self._columns.append(entries)
            self._panels.append(panel)
            opened = next((it for it in entries if it.key in self._path and it.children), None)
            if opened is None:
                break
            entries, title = opened.children, ""
            beside = Rect(panel.x, places[opened.key].y - PADDING, panel.w, 0)
        ui.hint(Action.BACK, _("Back") if self._path else _("Close"), self._back)
        if context == "table":
            ui.bind(Action.TERTIARY, self.close)
        else:
            ui.hint(Action.TERTIARY, _("Table menu"), self._to_table)
        ui.hint(Action.LEFT_TRIGGER, _("All actions"), self._to_palette)

    def on_action(self, press: Press) -> bool:
        """Up and down go round a column, the shoulders leap, and sideways opens and closes."""
        depth, index = self._focused()
        if not self._columns:
            return False
        column, action = self._columns[depth], press.action
        if action in (Action.UP, Action.DOWN):
            index = (index + DIRECTIONS[action][1]) % len(column)
        elif action in (Action.PREVIOUS, Action.FIRST):
            index = max(0, index - LEAP) if action is Action.PREVIOUS else 0
        elif action in (Action.NEXT, Action.LAST):
            index = min(len(column) - 1, index + (LEAP if action is Action.NEXT else len(column)))
        elif action is Action.RIGHT and column[index].children:
            self._choose(column[index], depth)
            return True
        elif action is Action.LEFT and self._path:
            self._back()
            return True
        else:
            return action in DIRECTIONS
        del self._path[depth:]
        self.focus(column[index].key)
        self.shell.cue("focus")
        return True

    def on_touch(self, touch: Touch) -> bool:
        """A click elsewhere closes it, and a right click there opens the menu of that place."""
        inside = any(panel.contains(*touch.point) for panel in self._panels)
        if touch.kind not in ("down", "menu") or inside:
            return False
        self.close()
        if touch.kind == "menu":
            self.shell.router.point(*touch.point)
            self.call.table.on_touch(touch)
        return True

    def tick(self, dt: float) -> None:
        super().tick(dt)
        key, rested = self._resting
        self._resting = self.focus_key, rested + dt if key == self.focus_key else 0.0
        is_due = rested < LINGER <= self._resting[1]
        if is_due and self._columns and self.shell.device.kind is DeviceKind.MOUSE:
            depth, index = self._focused()
            entry = self._columns[depth][index]
            self._path[depth:] = [entry.key] if entry.children else []
            self.invalidate()

    def _place(self, ui: Ui, entries: Sequence[Entry], title: str, beside: Rect) -> Rect:
        """To the right of its parent if there is room, and else to the left."""
        room = ui.area.inset(6)
        widest = max(
            ui.measure(it.label, lines.SIZE, 550) + lines.cap_width(ui, self._keys(it))
            for it in entries
        )
        width = max(widest + lines.ICON_ROOM + 44, ui.measure(title, 14, 700) + 40)
        width = min(max(width, WIDTHS[0]), WIDTHS[1])
        height = min(room.h, 2 * PADDING + ROW * len(entries) + (TITLE if title else 0))
        x = beside.right + 2 if beside.right + 2 + width <= room.right else beside.x - 2 - width
        return Rect(max(room.x, x), max(room.y, min(beside.y, room.bottom - height)), width, height)

    def _column(self, ui: Ui, panel: Rect, entries: Sequence[Entry], title: str) -> dict[str, Rect]:
        ui.panel(panel, theme.PANEL, 10, border=theme.LINE, border_width=1, shadow=14)
        body, depth = panel.inset(PADDING), len(self._columns)
        if title:
            top, body = body.cut_top(TITLE)
            ui.text(title, top.inset(10, 0), 14, 700, theme.FOCUS, min_size=13)
        places = dict(zip((it.key for it in entries), body.rows(len(entries)), strict=True))
        for entry in entries:
            rect, offer = places[entry.key], entry.offer
            reason = offer.row.obstacle(offer.call) if offer else None
            choose = partial(self._choose, entry, depth)
            lit = ui.control(entry.key, rect, choose, disabled=reason, ring=False)
            if lit or entry.key in self._path:
                edge = theme.FOCUS if lit else None
                ui.panel(rect, theme.RAISED, 7, border=edge, border_width=2 if lit else 0)
            rect = rect.cut_right(8)[1]
            if entry.children:
                arrow, rect = rect.cut_right(16, gap=4)
                ui.icon("chevron-right", *arrow.centre, 16, theme.MUTED)
            rect = lines.draw_cap(ui, self._keys(entry), rect)
            lines.draw_line(ui, rect, entry.icon, entry.label, lit=lit, greyed=bool(reason))
        return places

    def _keys(self, entry: Entry) -> str:
        has_keys = self.shell.device.kind is not DeviceKind.PAD
        return lines.shortcut(entry.offer.row) if entry.offer and has_keys else ""

    def _focused(self) -> tuple[int, int]:
        """The column and the line."""
        for depth, column in enumerate(self._columns):
            for index, entry in enumerate(column):
                if entry.key == self.focus_key:
                    return depth, index
        return 0, 0

    def _choose(self, entry: Entry, depth: int) -> None:
        if entry.children:
            self._path[depth:] = [entry.key]
            if self.shell.device.kind is not DeviceKind.MOUSE:
                self.focus(entry.children[0].key)
        elif entry.offer:
            self.close()
            self._run(entry.offer)
        else:
            self._to_palette()

    def _back(self) -> None:
        if self._path:
            self.focus(self._path.pop())
        else:
            self.close()

    def _to_table(self) -> None:
        self.call, self._path = Call(self.call.table, self.call.seat, TABLE), []
        self.focus(None)

    def _to_palette(self) -> None:
        self.close()
        self._open_palette(self.call.subject)
