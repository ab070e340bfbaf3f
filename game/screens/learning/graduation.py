"""The end of a guided game: what to remember, and the way into a full one."""

from functools import partial
from typing import TYPE_CHECKING

from game.i18n import _
from game.screens.games import LOOKS
from game.screens.learning.rules import draw_topics
from game.screens.table.screen import TableScreen
from game.ui import Action, Dialog, Ui, theme, widgets

if TYPE_CHECKING:
    from game.screens.app import App

SIZE = (960, 468)


class Graduation(Dialog):
    def __init__(self, app: "App", board: TableScreen) -> None:
        self._app, self._game = app, board.mirror.rules.id
        finished = board.mirror.finished
        self._won = finished is not None and bool({*finished.result.winners} & {*board.seats})

    def build(self, ui: Ui) -> None:
        title = _("You win!") if self._won else _("That was the guided game")
        note, body = self.frame(ui, title, *SIZE, icon="trophy").cut_top(24, gap=16)
        words = _("A full game is longer, and its rivals fight back. Four things to take along:")
        ui.text(words, note, 17, colour=theme.MUTED, min_size=14)
        buttons, body = body.cut_bottom(56, gap=20)
        draw_topics(ui, body, LOOKS[self._game].course().recap())
        home, play = buttons.columns(2, gap=12)
        full = partial(self._app.tables.play_bots, self._game, at_once=True)
        widgets.button(ui, "home", home, _("Home"), self._app.go_home, icon="house", size=18)
        label = _("Play a full game")
        widgets.button(ui, "full", play, label, full, "primary", icon="play", default=True, size=18)
        ui.hint(Action.BACK, _("See the board"), self.close)
