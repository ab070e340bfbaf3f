"""One stay at a live table: its news goes, in order, to the lobby, the board and the summary."""

import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from engine.games import GAMES
from game.i18n import _
from game.screens.couch import Couch
from game.screens.games import LOOKS
from game.screens.lobby import LobbyScreen
from game.screens.summary.screen import Summary
from game.screens.table.invite import InviteDialog
from game.screens.table.pause import PauseMenu
from game.screens.table.screen import TableScreen
from game.screens.visit.interruptions import Interruptions
from game.screens.visit.joining import Progress
from game.table.farewell import Farewell
from game.table.keeper import Keeper, Parting
from game.table.session import Session
from game.ui import Notice, Screen
from game.words.files import file_refusal_words
from game.words.forwarding import forwarding_words
from game.words.keeping import new_host_words
from game.words.seats import knock_words, new_knocks
from game.words.table import closing_words, is_asked_again, refusal_words, rematch_words
from game.words.talk import as_read
from net.stopwatch import Stopwatch
from net.table import news, requests
from net.table.gestures import Gesture
from net.table.mirror import Mirror

if TYPE_CHECKING:
    from game.screens.app import App

_URGENT = (
    news.Said,
    news.Notice,
    news.Latency,
    news.Reach,
    news.Forwarding,
    news.Refused,
    news.Reconnecting,
    news.Paused,
    news.Resumed,
    Gesture,
)
"""What need not wait for the board to show what came before."""
_FILES = (news.Fetching, news.FilesArrived, news.FileRefused, news.ModKept)
MODS_PATIENCE = 5.0
"""A host that lacks a mod's files asks its other guests, which takes a moment."""


class Visit:
    """The `Feed` of a live table. `on_failure` hears why, if it closes before it is entered."""

    def __init__(
        self,
        app: "App",
        session: Session,
        keeper: Keeper,
        on_failure: Callable[[news.Closed], object],
    ) -> None:
        self.mirror = Mirror()
        self.couch = Couch(app.shell, self.mirror)
        self.keeper = keeper
        self.board: TableScreen | None = None
        self.rematch_asked = False
        self._app, self._session, self._on_failure = app, session, on_failure
        self._backlog: deque[tuple[news.News, float]] = deque()
        self._lobby: LobbyScreen | None = None
        self._summary: Summary | None = None
        self._match: int | None = None
        self._interruptions = Interruptions(app.shell, self)
        self._clock = Stopwatch()
        self._is_held = self._resigns_later = False
        self._mods_due: float | None = None

    @property
    def now(self) -> float:
        return self._clock.now()

    @property
    def behind(self) -> int:
        return sum(isinstance(item, news.Update) for item, _at in self._backlog)

    @property
    def lobby_reopened(self) -> bool:
        """Whether the host has gone back to the lobby while this device still shows the game."""
        head = self._backlog[0][0] if self._backlog else None
        reopened = isinstance(head, news.LobbyChanged) and head.lobby.stage == "lobby"
        return reopened and self.board is not None

    @property
    def owes_resignation(self) -> bool:
        """Whether others would be left with an empty seat."""
        if self.board is None:
            label = self.keeper.shelf.label
            return bool(self.mirror.interrupted and self.keeper.has_game and not label.watching)
        is_in_play = self.board.resignation() is not None
        return is_in_play and bool(self.mirror.others)

    def send(self, request: requests.Request) -> None:
        if isinstance(request, requests.KeepMods):
            self._mods_due = self._app.shell.now + MODS_PATIENCE
        self._session.send(request)

    def rematch(self) -> None:
        self.rematch_asked = True
        if not self.lobby_reopened:
            self.send(requests.Rematch())

    def queue_again(self) -> None:
        """Leave a ranked table, and wait for the next on the same server."""
        from game.screens.online.ranked import RankedTab

        app, server = self._app, self.mirror.lobby and self.mirror.lobby.host
        self.leave()
        for tab in app.online.slices(RankedTab):
            if tab.connection.key == server:
                app.online.current = tab.connection
                app.show_online("ranked")
                tab.join()

    def show_summary(self) -> None:
        if self._summary and self.board:
            self._app.shell.remove(self._summary)
            self._app.shell.push(self._summary)

    def leave(self, parting: Parting = Parting.STEP_OUT) -> None:
        if parting is Parting.FOR_GOOD and self.owes_resignation:
            if self.mirror.interrupted:
                self._resigns_later = True
            elif self.board:
                self.board.resign_all()
        self._app.go_home(parting)

    def end(self, parting: Parting) -> threading.Thread | Farewell:
        """Saying goodbye takes a moment. The process waits for it, and the window does not."""
        self._backlog.clear()
        self._app.shell.overlay.show_banner(None)
        if self._resigns_later:
            resign = GAMES[self.keeper.shelf.label.game].resign
            return Farewell(self._session, self.keeper, self.mirror, resign)
        close = partial(self.keeper.close, self._session, parting)
        goodbye = threading.Thread(target=close, name="leaving")
        goodbye.start()
        return goodbye

    def tick(self) -> None:
        arrived = [as_read(item, self._app.words) for item in self._session.poll()]
        was_reopened = self.lobby_reopened
        for item in arrived:
            self.keeper.hear(item)
            if isinstance(item, _FILES):
                self._on_files(item)
            elif isinstance(item, _URGENT):
                self._deliver(item, self.now)
            else:
                self._backlog.append((item, self.now))
        while self._backlog and not (self.board and self.board.busy) and not self._lingering():
            self._deliver(*self._backlog.popleft())
            arrived.append(self.mirror.latency)
        if self.lobby_reopened and not (was_reopened or self.rematch_asked):
            self._app.shell.toast(_("The lobby is open for a rematch."))
        if any(not isinstance(item, Gesture) for item in arrived):
            for screen in self._app.shell.visible():
                if screen is not self.board:
                    screen.invalidate()
            self.keeper.note_round(self.mirror)
        for notice in self.keeper.shelf.take_notices():
            self._app.shell.toast(notice, "warning")
        if self._app.visit is self:
            self._interruptions.tick()
            self._hold_time()
            self._mind_mods()

    def _mind_mods(self) -> None:
        """Say so, once, if the mod that was to be kept is not coming."""
        shell = self._app.shell
        if self._mods_due is None or not self.mirror.can_keep_mods:
            self._mods_due = None
        elif not self.mirror.fetching.stalled:
            self._mods_due = shell.now + MODS_PATIENCE
        elif shell.now >= self._mods_due:
            self._mods_due = None
            words = _("Nobody here has the mod. It is kept if its owner comes back.")
            shell.toast(words, "warning")

    def _on_files(self, item: news.News) -> None:
        arrived = self.mirror.fetching.files
        self.mirror.fold(item)
        if isinstance(item, news.FileRefused):
            self._app.shell.toast(file_refusal_words(item), "warning")
        elif isinstance(item, news.ModKept):
            self._app.shell.toast(item.words, "info" if item.is_installed else "warning")
        elif self.board and self.mirror.fetching.files != arrived:
            self.board.invalidate()

    def _hold_time(self) -> None:
        """A solo game waits behind its menu, and countdowns while a table is out of reach."""
        entered, stack = self.mirror.entered, self._app.shell.stack
        is_solo = entered is not None and entered.invite is None
        held = is_solo and any(isinstance(screen, PauseMenu) for screen in stack)
        if held != self._is_held:
            self._is_held = held
            self._session.hold(held)
        self._clock.hold(held or self.mirror.interrupted is not None)

    def _lingering(self) -> bool:
        """A guest may read the summary for as long as the table's next game has not begun."""
        if self.rematch_asked or not self.lobby_reopened:
            return False
        if isinstance(last := self._backlog[-1][0], news.Closed):
            self._backlog.clear()
            self._closed(last)
            return True
        return not any(isinstance(item, news.Snapshot) for item, _at in self._backlog)

    def _remark(self, item: news.News) -> None:
        """Toasts for news that is about to be folded, and that no screen would point out."""
        shell = self._app.shell
        if isinstance(item, news.LobbyChanged):
            if words := new_host_words(self.mirror, item.lobby):
                shell.toast(words)
            if words := rematch_words(self.mirror, item.lobby):
                shell.toast(words)
            if is_asked_again(self.mirror, item.lobby):
                shell.toast(_("The host changed the game. Are you still ready?"))
            if self.board and self.mirror.is_host:
                for knock in new_knocks(item.lobby, self.mirror.lobby):
                    shell.toast(f"{knock_words(knock)} {_('Answer under Players in the menu.')}")
        is_on_show = isinstance(shell.top, InviteDialog)
        if isinstance(item, news.Forwarding) and (item.fault or item.address) and not is_on_show:
            shell.toast(forwarding_words(item), "warning" if item.fault else "info")

    def _deliver(self, item: news.News, at: float) -> None:
        if isinstance(item, news.LobbyChanged):
            self._app.profile.friends.meet(item.lobby, self._app.profile.identity.key)
        self._remark(item)
        match item:
            case news.Knocking():
                for screen in self._app.shell.stack:
                    if isinstance(screen, Progress):
                        screen.words = _("Waiting for the host to let you in…")
            case news.Closed():
                self._closed(item)
            case news.LobbyChanged(lobby) if lobby.stage == "lobby":
                self.mirror.fold(item, at)
                starts_itself = (
                    0 < lobby.settings.start_at <= len(lobby.players) and not lobby.match
                )
                if self._lobby is None and not (starts_itself and self.mirror.is_host):
                    self.board, self._summary, self.rematch_asked = None, None, False
                    usher = LOOKS[lobby.game].setup().usher(self._app, self)
                    self._lobby = LobbyScreen(self, self._app.profile, self.couch, usher)
                    self._show(self._lobby)
            case news.Snapshot() if self.board is None or item.match != self._match:
                self.mirror.fold(item, at)
                self._lobby, self._summary, self._match = None, None, item.match
                self.board = LOOKS[self.mirror.rules.id].open_board(self)
                self.board.couch = self.couch
                self._show(self.board)
                self.board.receive(item, at)
            case _ if self.board:
                self.board.receive(item, at)
                if isinstance(item, news.Finished):
                    self._summary = Summary(self._app, self, self.board, item.result)
                    if item.trouble:
                        self._app.shell.toast(item.trouble, "warning")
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
        elif closed.reason == "kept":
            self._app.shell.push(Notice(_("Until next time"), closing_words(closed)))
        elif closed.reason != "left":
            self._app.shell.push(Notice(_("You are no longer at the table"), closing_words(closed)))
