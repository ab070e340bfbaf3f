"""The Ranked tab: the player's rating, the queue and the ladder."""

import math
from functools import partial
from typing import TYPE_CHECKING

from game.i18n import N_, _, number
from game.online.connection import Connection, Refusal
from game.screens.home.nearby import draw_empty
from game.screens.online.slice import Slice
from game.screens.summary.ratings import RatedGames, gain_ink
from game.ui import Action, Rect, Ui, theme, widgets
from game.words import ranked as words
from game.words.seats import avatar_icon
from net.link import TableId
from net.server.messages import Push
from net.server.ranked import messages
from net.server.ranked.messages import (
    ANYONE_SECONDS,
    LADDER_PAGE,
    SEATS,
    Ladder,
    Queue,
    Rated,
    Rung,
)
from net.server.tables.messages import Ticket

if TYPE_CHECKING:
    from game.screens.app import App

SIDE_WIDTH = 380
OWN_HEIGHT = 188
ROW_HEIGHT = 46
COLUMN_WIDTH = 112
PAGER_WIDTH = 128
RECENT_SHOWN = 5
MEDALS = 3
REJOIN_SECONDS = 60.0
"""A server that is back any later must not pull the player into a game."""


class RankedTab(Slice):
    """The wait goes on behind any other screen, and ends when the player goes to another table."""

    title = N_("Ranked")

    def __init__(self, app: "App", connection: Connection) -> None:
        super().__init__(app, connection)
        self.queue = Queue()
        self.ladder: Ladder | None = None
        self._skip, self._lost_at = 0, 0.0
        self._wants_game = False
        self._asked_about: TableId | None = None

    @property
    def offered(self) -> bool:
        return self.connection.offers("ranked")

    @property
    def badge(self) -> int:
        return self.queue.size

    def connected(self) -> None:
        self._asked_about = None
        self._wants_game &= self.offered and self.shell.now < self._lost_at + REJOIN_SECONDS
        if self._wants_game:
            self.join()
        elif self.offered:
            self.ask(messages.WatchQueue(), self._note_queue)

    def disconnected(self) -> None:
        self.queue, self._lost_at = Queue(), self.shell.now

    def shown(self) -> None:
        self._turn_to(self._skip)

    def on_push(self, push: Push) -> None:
        if isinstance(push, Queue):
            # Another link of this key has taken the place over.
            if self.queue.waited is not None and push.waited is None and not push.ticket:
                self._wants_game = False
            self._note_queue(push)
        elif isinstance(push, Rated):
            self._note_rated(push)
            visit, own = self.app.visit, push.change_of(self.connection.identity.key)
            if own and not (visit and visit.mirror.lobby and visit.mirror.lobby.id == push.table):
                self.shell.toast(words.rating_words(own.after, own.gain))
            if self.is_shown:
                self._turn_to(self._skip)

    def tick(self, dt: float) -> None:
        if (visit := self.app.visit) is None:
            return
        if self._wants_game:
            self.leave()
            self.shell.toast(_("You have left the ranked queue."))
        lobby = visit.mirror.lobby
        is_over = lobby and lobby.host == self.connection.key and visit.mirror.finished
        if lobby and is_over and self.offered and self._asked_about != lobby.id:
            # The push is missed by a spectator, and by a player who was away at the end.
            self._asked_about = lobby.id
            self.connection.ask(messages.GetRated(lobby.id), self._note_rated)

    def join(self) -> None:
        self._wants_game = True
        self.ask(messages.JoinQueue(), self._note_queue, self._not_joined)

    def leave(self) -> None:
        self._wants_game = False
        self.connection.ask(messages.LeaveQueue(), self._note_queue)

    def _not_joined(self, refusal: Refusal) -> None:
        self._wants_game &= refusal.code == "not_connected"
        self.shell.toast(refusal.words, "warning")

    def _note_queue(self, queue: Queue) -> None:
        self.queue = queue
        if queue.ticket and self._wants_game:
            self._wants_game = False
            self.shell.cue("your_turn")
            self._sit(queue.ticket)

    def _note_rated(self, rated: Rated | None) -> None:
        if rated:
            self.shell.service(RatedGames)[rated.table] = rated

    def _sit(self, ticket: Ticket) -> None:
        saved = next((game for game in self.app.saved.games if game.label.table == ticket.id), None)
        if saved and saved.opens:
            self.app.tables.resume(saved)
        else:
            self.app.tables.join(ticket.invite(self.connection.address, self.connection.key))

    def _turn_to(self, skip: int) -> None:
        def note(ladder: Ladder) -> None:
            self.ladder, self._skip = ladder, skip

        self.ask(messages.GetLadder(skip), note)

    def build(self, ui: Ui, rect: Rect) -> None:
        side, body = rect.cut_left(SIDE_WIDTH, gap=24)
        own, queue = side.cut_top(OWN_HEIGHT, gap=12)
        for card in (own, queue):
            ui.panel(card, theme.mix(theme.PANEL, theme.BACKGROUND, 0.5), 12)
        self._draw_queue(ui, queue.inset(20, 18))
        if self.ladder is None:
            draw_empty(ui, body, "radar", _("Fetching the ladder…"), "")
            return
        _draw_own(ui, own.inset(20, 16), self.ladder)
        if self.ladder.players:
            self._draw_ladder(ui, body, self.ladder)
        else:
            advice = _("Everyone who finishes a ranked game gets a place here.")
            draw_empty(ui, body, "trophy", _("The ladder is empty"), advice)

    def _draw_queue(self, ui: Ui, rect: Rect) -> None:
        queue = self.queue
        button, rect = rect.cut_bottom(52, gap=12)
        heading, rect = rect.cut_top(28, gap=10)
        seats, rect = rect.cut_top(36, gap=12)
        title = _("Your game is waiting") if queue.ticket else words.size_words(queue)
        ui.text(title, heading, 19, 700, min_size=14)
        for seat in range(SEATS):
            taken = seat if queue.ticket or seat < queue.size else None
            widgets.seat_token(ui, taken, seats.x + 18 + 44 * seat, seats.cy, 18)
        kind: widgets.ButtonKind = "primary"
        if queue.waited is not None:
            label, icon, kind, press = _("Leave the queue"), "x", "outline", self.leave
            clock = "{}:{:02}".format(*divmod(queue.waited, 60))
            ui.text(clock, seats.cut_right(120)[0], 28, 800, theme.FOCUS, "right")
            bar, rect = rect.cut_top(8, gap=12)
            widgets.progress(ui, bar, min(1, queue.waited / ANYONE_SECONDS))
            advice = words.search_words(queue)
        elif queue.ticket:
            label, icon, press = _("Go back to it"), "armchair", self.join
            advice = words.absence_words()
        else:
            label, icon, press = _("Find a game"), "swords", self.join
            advice = _("Four players near your rating, or any two after a minute.")
        ui.paragraph(advice, rect, 15, colour=theme.MUTED)
        widgets.button(ui, "queue", button, label, press, kind, icon=icon, size=18, default=True)
        ui.hint(Action.TERTIARY, label, press)

    def _draw_ladder(self, ui: Ui, rect: Rect, ladder: Ladder) -> None:
        heading, rows = rect.cut_top(32, gap=6)
        cells, rest = _cells(heading.cut_right(12)[1] if _scrolls(rows, ladder) else heading)
        titles = (_("Rating"), _("Last game"), _("Games"), _("Wins"))
        for title, cell in zip(titles, cells, strict=True):
            ui.text(title, cell, 14, 600, theme.MUTED, "right", min_size=13)
        if ladder.players > LADDER_PAGE:
            pages, rest = rest.cut_right(PAGER_WIDTH, gap=6)
            self._draw_pager(ui, pages, ladder)
        ui.text(_("Ladder"), rest, 19, 700, min_size=13)
        draw, key = partial(self._draw_rung, ui), f"ladder:{self._skip}"
        widgets.scroll_list(ui, key, rows, ladder.rungs, ROW_HEIGHT, draw, gap=6)

    def _draw_pager(self, ui: Ui, rect: Rect, ladder: Ladder) -> None:
        """Both buttons stay, or the focus would fall to the one that joins the queue."""
        left, rect = rect.cut_left(32)
        right, rect = rect.cut_right(32)
        for key, place, icon, hint, skip in (
            ("higher", left, "chevron-left", _("Higher places"), self._skip - LADDER_PAGE),
            ("lower", right, "chevron-right", _("Lower places"), self._skip + LADDER_PAGE),
        ):
            why_not = None if 0 <= skip < ladder.players else _("The ladder ends here.")
            turn = partial(self._turn_to, skip)
            widgets.icon_button(ui, key, place, icon, hint, turn, disabled=why_not)
        page, pages = self._skip // LADDER_PAGE + 1, math.ceil(ladder.players / LADDER_PAGE)
        ui.text(f"{page} / {pages}", rect, 14, 600, theme.MUTED, "centre", min_size=13)

    def _draw_rung(self, ui: Ui, rung: Rung, rect: Rect) -> None:
        is_own = rung.key == self.connection.identity.key
        ui.panel(rect, theme.RAISED, 10, border=theme.FOCUS if is_own else None, border_width=1)
        (rating, gain, games, wins), rest = _cells(rect)
        place, rest = rest.cut_left(44, gap=4)
        ink = theme.GOLD if rung.place and rung.place <= MEDALS else theme.MUTED
        ui.text(number(rung.place or 0), place, 18, 800, ink, min_size=13)
        mark, name = rest.cut_left(22, gap=10)
        ui.icon(avatar_icon(rung.avatar), *mark.centre, 22, theme.FOCUS if is_own else theme.TEXT)
        ui.text(self.app.words.mask(rung.name), name, 17, 700, min_size=13)
        ui.text(number(rung.rating), rating, 18, 800, align="right")
        ui.text(words.gain_words(rung.gain), gain, 16, 600, gain_ink(rung.gain), "right")
        for figure, cell in ((rung.games, games), (rung.wins, wins)):
            ui.text(number(figure), cell, 16, 500, theme.MUTED, "right")


def _scrolls(rect: Rect, ladder: Ladder) -> bool:
    return len(ladder.rungs) * (ROW_HEIGHT + 6) - 6 > rect.h


def _cells(row: Rect) -> tuple[list[Rect], Rect]:
    figures, rest = row.inset(16, 0).cut_right(3.6 * COLUMN_WIDTH, gap=8)
    return list(figures.split_x(1, 1.4, 0.9, 0.9, gap=4)), rest


def _draw_own(ui: Ui, rect: Rect, ladder: Ladder) -> None:
    caption, rect = rect.cut_top(20)
    figure, rect = rect.cut_top(64)
    place, rect = rect.cut_top(24, gap=12)
    ui.text(_("Your rating"), caption, 14, 600, theme.MUTED)
    ui.text(number(ladder.own.rating), figure.cut_right(64)[1], 52, 800)
    ink = theme.GOLD if ladder.own.games else theme.LINE
    ui.icon("trophy", figure.right - 26, figure.cy - 8, 48, ink, stroke=1.6)
    ui.text(words.place_words(ladder.own, ladder.players), place, 16, 500, min_size=13)
    changes = [own for rated in ladder.recent if (own := rated.change_of(ladder.own.key))]
    for change, chip in zip(changes, rect.columns(RECENT_SHOWN, gap=6), strict=False):
        ink = gain_ink(change.gain)
        ui.panel(chip, theme.fade(ink, 0.14), 8)
        ui.text(words.gain_words(change.gain), chip, 15, 700, ink, "centre", min_size=13)
