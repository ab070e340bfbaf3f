"""Chat and notices, shown for a while by the speaker's board."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from engine.cardtable.flow.talk import Notified
from engine.cardtable.model.events import Event
from engine.rules import Seat
from game.i18n import _
from game.screens.cardtable.part import Part
from game.ui import POP, Rect, Ui, theme
from game.words.cards.players import NOTICES
from net.table import news

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

SECONDS = 6.0
MAX_WIDTH, LEAST_WIDTH, MAX_LINES = 280, 110, 3
TEXT_SIZE, WEIGHT, LINE_HEIGHT, PADDING, TAIL = 15, 600, 20, 12, 10
Z = 50
URGENT = frozenset({"wait", "responding"})


class Bubble(NamedTuple):
    text: str
    until: float
    is_urgent: bool = False


class Bubbles(Part):
    def __init__(self, table: CardTableScreen) -> None:
        super().__init__(table)
        self.shown: dict[Seat, Bubble] = {}

    def on_chat(self, line: news.Said | news.Notice) -> None:
        lobby = self.table.mirror.lobby
        if isinstance(line, news.Said) and lobby and (seats := lobby.seats_of(line.key)):
            self._say(seats[0], line.text)

    def on_event(self, event: Event) -> float:
        table = self.table
        if isinstance(event, Notified) and not table.is_muted(event.seat):
            self._say(event.seat, _(NOTICES[event.notice]), is_urgent=event.notice in URGENT)
            table.cue("notice")
        return 0.0

    def tick(self, dt: float) -> None:
        table = self.table
        for seat, bubble in list(self.shown.items()):
            if bubble.until <= table.shell.now or table.is_muted(seat):
                del self.shown[seat]
                table.invalidate()

    def draw(self, ui: Ui) -> None:
        for seat, bubble in self.shown.items():
            if seat in self.table.places.boards:
                self._draw(ui, seat, bubble)

    def _say(self, seat: Seat, text: str, *, is_urgent: bool = False) -> None:
        self.shown[seat] = Bubble(text, self.table.shell.now + SECONDS, is_urgent)

    def _draw(self, ui: Ui, seat: Seat, bubble: Bubble) -> None:
        table = self.table
        board, who, area = table.places.boards[seat], table.places.player(seat), table.seating.area
        room = max(LEAST_WIDTH, min(MAX_WIDTH, board.rect.w - TAIL)) - 2 * PADDING
        lines = ui.wrap(bubble.text, room - TEXT_SIZE, TEXT_SIZE, WEIGHT) or [""]
        if len(lines) > MAX_LINES:
            lines = [*lines[: MAX_LINES - 1], f"{lines[MAX_LINES - 1]}…"]
        width = max(ui.measure(line, TEXT_SIZE, WEIGHT) for line in lines) + 2 * PADDING + 2
        height = len(lines) * LINE_HEIGHT + PADDING
        is_below = who.cy <= board.rect.cy and who.bottom + TAIL + height < area.bottom
        left = max(area.x, min(who.cx - width / 2, board.rect.right - width - TAIL / 2))
        rect = Rect(left, who.bottom + TAIL if is_below else who.y - TAIL - height, width, height)
        paper = theme.GOLD if bubble.is_urgent else theme.PAPER
        edge = theme.seat_style(table.colours[seat]).colour
        with ui.group(f"bubble:{seat}", rect, POP, z=Z + seat / 100):
            ui.panel(rect, paper, 12, border=edge, border_width=2, shadow=8)
            tip = rect.y - TAIL / 2 if is_below else rect.bottom + TAIL / 2
            ui.disc(rect.cx, tip, 4, paper, border=edge)
            for line, row in zip(lines, rect.inset(4, PADDING / 2).rows(len(lines)), strict=True):
                ui.text(line, row, TEXT_SIZE, WEIGHT, theme.INK, "centre")
