"""The summary at a live table, and what to do next: a rematch, the replay, or leaving."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from engine.recording import Playback
from engine.rules import Result
from game.i18n import _
from game.screens.online.feedback import rating_dialog
from game.screens.summary.account import Account, Ending
from game.screens.summary.ratings import RatedGames
from game.screens.summary.report import Report
from game.screens.table.leaving import ask_to_leave
from game.screens.table.screen import TableScreen
from game.ui import (
    Action,
    Rect,
    Ui,
    widgets,
)
from game.ui.guard import Guard
from net.server.feedback.messages import Played

if TYPE_CHECKING:
    from game.screens.app import App
    from game.screens.visit.feed import Visit

RATE_WIDTH = 132


class Summary(Report):
    """At the table. It keeps what it shows, as people may leave while it is being read."""

    def __init__(self, app: "App", visit: "Visit", board: TableScreen, result: Result) -> None:
        self._app, self._visit, mirror = app, visit, visit.mirror
        self._played = mirror.lobby and Played(mirror.lobby.id, mirror.lobby.match)
        recording = mirror.finished.recording if mirror.finished else None
        playback = Playback(recording) if recording else None
        verdict = mirror.finished.audit if mirror.finished else None
        game, view = mirror.rules.id, mirror.view
        super().__init__(
            Ending(game, view, result, board.names, board.colours, board.seats, playback, verdict)
        )

    @cached_property
    def _guard(self) -> Guard:
        """Whoever drums on a button through the last turn must not skip the result."""
        return Guard(self.shell)

    def _worded(self) -> Sequence[Account]:
        accounts, lobby = super()._worded(), self._visit.mirror.lobby
        if not (lobby and (rated := self.shell.service(RatedGames).get(lobby.id))):
            return accounts
        ratings = {seat: (each.after, each.gain) for seat, each in enumerate(rated.changes)}
        standings = [it._replace(rating=ratings.get(it.seat)) for it in accounts[0].standings]
        return [accounts[0]._replace(standings=standings), *accounts[1:]]

    def _buttons(self, ui: Ui, rect: Rect) -> None:
        visit = self._visit
        label, why_not = _("Rematch") if len(self._ending.result.places) > 1 else _("Again"), None
        if visit.mirror.is_ranked:
            label = _("Queue again")
        elif visit.mirror.closed:
            why_not = _("The table has closed.")
        elif visit.lobby_reopened:
            label = _("Back to the lobby")
        elif visit.rematch_asked:
            label, why_not = _("Waiting for the host"), _("The host begins the rematch.")
        leave = visit.leave if visit.mirror.closed else partial(ask_to_leave, self.shell, visit)
        add = partial(widgets.button, ui)
        if dialog := self._played and rating_dialog(self._app, self._played):
            room, rect = rect.cut_right(RATE_WIDTH, gap=12)
            rate = partial(self.shell.push, dialog)
            add("rate", room, _("Rate"), rate, "outline", icon="star")
            ui.hint(Action.TERTIARY, _("Rate this game"), rate)
        again, replay, board, away = rect.split_x(1.4, 1, 1, 1, gap=12)
        add(
            "rematch",
            again,
            label,
            self._guard(visit.queue_again if visit.mirror.is_ranked else visit.rematch),
            "primary",
            icon="rotate-ccw",
            disabled=why_not,
            default=True,
        )
        unkept = None if self._playback else _("This game was not recorded.")
        add("replay", replay, _("Replay"), self._replay, icon="play", disabled=unkept)
        add("board", board, _("View table"), self.close, icon="eye")
        add("leave", away, _("Leave"), leave, "outline", icon="log-out")
        ui.hint(Action.NEXT, _("Chat"), visit.board.open_chat if visit.board else None)
        ui.hint(Action.BACK, _("View table"), self.close)
