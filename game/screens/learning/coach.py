"""Chooses the one tip to show above a game, and remembers which the player has had.

A tip takes no press and stops no clock. It has been had once its decision is made.
"""

from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from game.screens.games import LOOKS
from game.screens.learning.bubble import draw_tip
from game.screens.learning.course import Tip, is_guided
from game.ui import Screen, Ui

if TYPE_CHECKING:
    from game.screens.app import App
    from game.screens.table.screen import TableScreen

GLIMPSE_SECONDS = 1.0
"""A tip whose decision was made sooner than this was not read, and comes again."""


class _Showing(NamedTuple):
    name: str
    decision: int
    since: float


class Coach:
    def __init__(self, app: "App") -> None:
        self._app, self._shell = app, app.shell
        self.tip: Tip | None = None
        """The tip on the screen."""
        self._board: TableScreen | None = None
        self._showing: _Showing | None = None
        self._led_to: WeakKeyDictionary[Screen, str | None] = WeakKeyDictionary()
        self._had_here: set[str] = set()
        """A guided game teaches everything again, whatever the profile remembers."""
        self._shell.overlay.layers.append(self._draw)
        self._shell.on_tick.append(self._tick)
        self._shell.on_quit.append(self._close)

    def _close(self) -> None:
        if self._draw in self._shell.overlay.layers:
            self._shell.overlay.layers.remove(self._draw)

    def _tick(self, dt: float) -> None:
        top, board = self._shell.top, self._board
        if not (board and is_guided(board.mirror.lobby)):
            return
        # The home screen, which has a coach too, should not wait for these to load.
        from game.screens.learning.graduation import Graduation
        from game.screens.summary.screen import Summary

        if isinstance(top, Summary):
            top.close()
            self._shell.push(Graduation(self._app, board))

    def _draw(self, ui: Ui) -> None:
        board = self._app.visit.board if self._app.visit else None
        if board is not self._board:
            self._board, self._showing, self._had_here = board, None, set()
        self.tip = self._choose(ui, board) if board and board in self._shell.visible() else None
        guided = board is not None and is_guided(board.mirror.lobby)
        if self.tip:
            draw_tip(ui, self.tip, is_guided=guided)
        if guided and (top := self._shell.top):
            self._lead(top, self.tip.leads_to if self.tip else None)

    def _lead(self, screen: Screen, key: str | None) -> None:
        """Move the focus once, so that the player is free to go elsewhere, and then put it back."""
        last = self._led_to.get(screen)
        if key != last and (key or (screen is self._board and screen.focus_key == last)):
            screen.focus(key)
        self._led_to[screen] = key

    def _choose(self, ui: Ui, board: "TableScreen") -> Tip | None:
        mirror, settings = board.mirror, self._app.profile.settings
        guided = is_guided(mirror.lobby)
        if not (guided or (settings.welcomed and settings.hints)) or mirror.view is None:
            return None
        game, decision = mirror.rules.id, mirror.rules.decision(mirror.view).id
        if self._showing and self._showing.decision != decision:
            self._retire(self._showing)
        course = LOOKS[game].course()
        tips = [*(course.lessons(board, ui) if guided else ()), *course.hints(board, ui)]
        had = self._had_here if guided else self._app.profile.settings.hints_seen
        for tip in tips:
            name = f"{game}:{tip.key}"
            if tip.insists or name not in had:
                if self._showing and self._showing.name != name:
                    self._retire(self._showing)
                self._showing = self._showing or _Showing(name, decision, self._shell.now)
                return tip
        return None

    def _retire(self, showing: _Showing) -> None:
        self._showing, profile = None, self._app.profile
        if self._shell.now - showing.since >= GLIMPSE_SECONDS:
            self._had_here.add(showing.name)
            profile.change(hints_seen=sorted({*profile.settings.hints_seen, showing.name}))
