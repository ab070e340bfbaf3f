"""One stay at a live table: its news goes, in order, to the lobby, the board and the summary."""

import threading
import time
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from game.i18n import _
from game.screens.games import LOOKS
from game.screens.joining import Notice
from game.screens.lobby import LobbyScreen
from game.screens.summary import Summary
from game.screens.table import TableScreen
from game.session import Session
from game.ui import Screen
from game.words.table import closing_words, refusal_words
from net.table import news, requests
from net.table.mirror import Mirror

if TYPE_CHECKING:
    from game.app import App

_URGENT = (news.Said, news.Notice, news.Latency, news.Refused)
"""What need not wait for the board to show what came before."""


class Visit:
    """The `Feed` of a live table. `on_failure` hears why, if it closes before it is entered."""

    def __init__(
        self, app: "App", session: Session, on_failure: Callable[[news.Closed], object]
    ) -> None:
        self.mirror = Mirror()
        self.board: TableScreen | None = None
        self.rematch_asked = False
        self._app, self._session, self._on_failure = app, session, on_failure
        self._backlog: deque[tuple[news.News, float]] = deque()
        self._lobby: LobbyScreen | None = None
        self._summary: Summary | None = None
        self._match: int | None = None

    @property
    def now(self) -> float:
        return time.monotonic()

    @property
    def behind(self) -> int:
        return sum(isinstance(item, news.Update) for item, _at in self._backlog)

    @property
    def lobby_reopened(self) -> bool:
        """Whether the host has gone back to the lobby while this device still shows the game."""
        head = self._backlog[0][0] if self._backlog else None
        reopened = isinstance(head, news.LobbyChanged) and head.lobby.stage == "lobby"
        return reopened and self.board is not None

    def send(self, request: requests.Request) -> None:
        self._session.send(request)

    def rematch(self) -> None:
        self.rematch_asked = True
        if not self.lobby_reopened:
            self.send(requests.Rematch())

    def show_summary(self) -> None:
        if self._summary and self.board:
            self._app.shell.remove(self._summary)
            self._app.shell.push(self._summary)

    def leave(self) -> None:
        self._app.go_home()

    def end(self) -> None:
        """Saying goodbye takes a moment. The process waits for it, and the window does not."""
        self._backlog.clear()
        threading.Thread(target=self._session.close, name="leaving").start()

    def tick(self) -> None:
        arrived = self._session.poll()
        for item in arrived:
            if isinstance(item, _URGENT):
                self._deliver(item, self.now)
            else:
                self._backlog.append((item, self.now))
        while self._backlog and not (self.board and self.board.busy) and not self._lingering():
            self._deliver(*self._backlog.popleft())
            arrived.append(self.mirror.latency)
        if arrived:
            for screen in self._app.shell.visible():
                if screen is not self.board:
                    screen.invalidate()

    def _lingering(self) -> bool:
        """A guest may read the summary for as long as the table's next game has not begun."""
        if self.rematch_asked or not self.lobby_reopened:
            return False
        if isinstance(last := self._backlog[-1][0], news.Closed):
            self._backlog.clear()
            self._closed(last)
            return True
        return not any(isinstance(item, news.Snapshot) for item, _at in self._backlog)

    def _deliver(self, item: news.News, at: float) -> None:
        match item:
            case news.Closed():
                self._closed(item)
            case news.LobbyChanged(lobby) if lobby.stage == "lobby":
                self.mirror.fold(item, at)
                starts_itself = (
                    0 < lobby.settings.start_at <= len(lobby.players) and not lobby.match
                )
                if self._lobby is None and not (starts_itself and self.mirror.is_host):
                    self.board, self._summary, self.rematch_asked = None, None, False
                    self._lobby = LobbyScreen(self, self._app.profile)
                    self._show(self._lobby)
            case news.Snapshot() if self.board is None or item.match != self._match:
                self.mirror.fold(item, at)
                self._lobby, self._summary, self._match = None, None, item.match
                self.board = LOOKS[self.mirror.rules.id].open_board(self)
                self._show(self.board)
                self.board.receive(item, at)
            case _ if self.board:
                self.board.receive(item, at)
                if isinstance(item, news.Finished):
                    self._summary = Summary(self, self.board, item.result)
            case news.Refused():
                self._app.shell.toast(refusal_words(item), "warning")
                if self._lobby:
                    self._lobby.refused()
            case _:
                self.mirror.fold(item, at)

    def _show(self, screen: Screen) -> None:
        self._app.show_only_home()
        self._app.shell.push(screen)

    def _closed(self, closed: news.Closed) -> None:
        self.mirror.fold(closed)
        if self._summary and self.board:
            self._app.shell.toast(closing_words(closed))
            return
        self._app.go_home()
        if self.mirror.entered is None:
            self._on_failure(closed)
        elif closed.reason != "left":
            self._app.shell.push(Notice(_("You are no longer at the table"), closing_words(closed)))
