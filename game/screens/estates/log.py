"""The log of a game: beside the board with the chat, and whole in a dialog."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from game.i18n import _, language
from game.screens.table.chat import chat_lines
from game.ui import Dialog, Rect, Ui, theme, widgets
from game.ui.widgets.lists import BAR_ROOM
from net.table.mirror import Mirror

TEXT_SIZE = 14
LINE_HEIGHT = 22
INDENT = 26


class Entry(NamedTuple):
    """A sentence with the palette colour of its seat. A quiet one only marks time."""

    colour: int | None
    text: str
    quiet: bool = False


class _Row(NamedTuple):
    entry: Entry
    text: str
    leads: bool
    lines: int


class Log:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.showing_chat = False
        self._edition = 0
        self._wrapped: dict[str, tuple[object, int, list[_Row]]] = {}

    def replace(self, entries: Sequence[Entry]) -> None:
        """Rows that both logs begin with are kept, as dragging a timeline does this often."""
        pairs = enumerate(zip(self.entries, entries, strict=False))
        shared = next((at for at, (old, new) in pairs if old != new), len(entries))
        for key, (shape, done, rows) in self._wrapped.items():
            left = done
            while rows and left > shared:
                left -= rows.pop().leads
            self._wrapped[key] = shape, left, rows
        self.entries = list(entries)
        self._edition += 1

    def draw_panel(self, ui: Ui, rect: Rect, mirror: Mirror) -> None:
        said = (frozenset(mirror.muted), len(mirror.chat), mirror.chat[-1] if mirror.chat else None)
        inputs = (rect, self._edition, len(self.entries), self.showing_chat, mirror.unread, said)
        ui.section("log", inputs, lambda ui: self._panel(ui, rect, mirror))

    def draw_lines(self, ui: Ui, key: str, rect: Rect, *, focusable: bool) -> None:
        rows = self._rows(ui, key, rect.w - INDENT - BAR_ROOM)
        begun = False

        def draw(row: _Row, place: Rect) -> None:
            """A sentence whose start has scrolled away is left out, unless it can never fit."""
            nonlocal begun
            begun = begun or row.leads or row.lines * LINE_HEIGHT > rect.h
            if begun:
                _draw_row(ui, row, place)

        widgets.scroll_list(
            ui, key, rect, rows, LINE_HEIGHT, draw, gap=0, from_end=True, focusable=focusable
        )

    def _panel(self, ui: Ui, rect: Rect, mirror: Mirror) -> None:
        """Its tabs are for the mouse; keys and pad have a button for each dialog."""
        ui.panel(rect, theme.PANEL)
        head, body = rect.inset(14, 7).cut_top(26, gap=2)
        for key, label, chat in (("tab:log", _("Log"), False), ("tab:chat", _("Chat"), True)):
            tab, head = head.moved(dx=-6).cut_left(ui.measure(label.upper(), 13, 700) + 16, gap=8)
            ui.control(key, tab, partial(self._show, chat), focusable=False)
            ink = theme.TEXT if chat == self.showing_chat else theme.MUTED
            ui.text(label.upper(), tab, 13, 700, ink, "centre")
            if chat == self.showing_chat:
                ui.panel(Rect(tab.x + 8, tab.bottom - 3, tab.w - 16, 2), theme.GOLD, 1)
        if mirror.unread and not self.showing_chat:
            badge = Rect.around(head.x, head.cy, 22, 18)
            ui.panel(badge, theme.GOLD, 9)
            ui.text(str(min(mirror.unread, 99)), badge, 13, 800, theme.INK, "centre")
        body = body.centred(body.w, body.h // LINE_HEIGHT * LINE_HEIGHT)
        if self.showing_chat:
            chat_lines(ui, "chat:lines", body, mirror, focusable=False)
        else:
            self.draw_lines(ui, "log:lines", body, focusable=False)

    def _show(self, chat: bool) -> None:
        self.showing_chat = chat

    def _rows(self, ui: Ui, key: str, width: float) -> Sequence[_Row]:
        """Only new entries are wrapped, as a long game has thousands."""
        shape = (width, ui.scale, language())
        kept, done, rows = self._wrapped.get(key, (None, 0, []))
        if kept != shape:
            done, rows = 0, []
        for entry in self.entries[done:]:
            lines = ui.wrap(entry.text, width, TEXT_SIZE)
            rows += (_Row(entry, text, index == 0, len(lines)) for index, text in enumerate(lines))
        self._wrapped[key] = shape, len(self.entries), rows
        return rows


def _draw_row(ui: Ui, row: _Row, rect: Rect) -> None:
    mark, words = rect.cut_left(INDENT)
    if row.leads and row.entry.colour is not None:
        widgets.seat_token(ui, row.entry.colour, mark.x + 9, mark.cy, 9, rim=False)
    elif row.leads:
        ui.icon("megaphone", mark.x + 9, mark.cy, 16, theme.MUTED)
    ui.text(row.text, words, TEXT_SIZE, colour=theme.MUTED if row.entry.quiet else theme.TEXT)


class LogDialog(Dialog):
    def __init__(self, log: Log) -> None:
        self._log, self._count = log, 0

    def tick(self, dt: float) -> None:
        if self._count != len(self._log.entries):
            self.invalidate()

    def build(self, ui: Ui) -> None:
        self._count = len(self._log.entries)
        body = self.frame(ui, _("Log"), 720, 640, icon="scroll-text")
        self._log.draw_lines(ui, "log:all", body, focusable=True)
