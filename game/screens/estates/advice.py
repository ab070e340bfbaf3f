"""A hint on request: what the strongest bot would do in the player's place, and why."""

from typing import cast

from engine.estates import commands as cmd
from engine.estates import legal, secrecy
from engine.estates.game import ESTATES
from engine.estates.state import State
from game.i18n import _
from game.screens.estates.decisions.desk import Desk
from game.screens.estates.decisions.offers import incoming
from game.stage.canvas import LINE_HEIGHT
from game.table.worker import WORKER
from game.ui import Action, Dialog, Ui, theme, widgets
from game.ui.dialogs import BUTTON_HEIGHT, PADDING, TITLE_HEIGHT
from game.words.estates.advice import advice
from net.limits import THINKING_SECONDS
from net.table.thinking import Question, Thought

WIDTH = 560


def offer_advice(ui: Ui, desk: Desk) -> None:
    """Put the hint in the bottom bar."""
    has_choice = desk.seat in legal.waiting(desk.view) or incoming(desk)
    why = None if has_choice else _("There is nothing to do just now.")
    shell = desk.board.shell
    ui.hint(Action.RIGHT_TRIGGER, _("Hint"), lambda: shell.push(AdviceDialog(desk)), disabled=why)


class AdviceDialog(Dialog):
    """It follows the game, so that it never shows or plays a hint for a position that has gone."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._thought: Thought | None = None
        self._answer: tuple[State, cmd.Command] | None = None

    def tick(self, dt: float) -> None:
        desk = self._desk
        if self._answer and self._answer[0] != self._view():
            self._answer = None
            self.invalidate()
        if self._answer or desk.board.busy:
            return
        view, now = self._view(), self.shell.now
        if self._thought is None:
            # The same position gives the same hint, however often it is asked for.
            question = Question(ESTATES.id, ESTATES.adviser, view, desk.seat, view.decision)
            self._thought = Thought(WORKER.think, question, now + THINKING_SECONDS)
        if self._thought.is_ready(view, now):
            command, self._thought = self._thought.command(), None
            if command is None:
                self.close()
                return
            self._answer = (view, cast(cmd.Command, command))
            self.invalidate()
            self.focus("advice:follow")

    def build(self, ui: Ui) -> None:
        action, reason = _("Thinking…"), ""
        if self._answer:
            view, command = self._answer
            action, reason = advice(view, self._desk.seat, command, self._desk.board.names)
        width = WIDTH - 2 * PADDING
        above = len(ui.wrap(action, width, 20, 700)) * 20 * LINE_HEIGHT
        below = max(len(ui.wrap(reason, width, 17)), 1) * 17 * LINE_HEIGHT
        height = 2 * PADDING + TITLE_HEIGHT + above + 8 + below + 24 + BUTTON_HEIGHT
        body = self.frame(ui, _("Hint"), WIDTH, height, icon="lightbulb")
        row, words = body.cut_bottom(BUTTON_HEIGHT, gap=12)
        ui.paragraph(action, words, 20, weight=700)
        ui.paragraph(reason, words.cut_top(above, gap=8)[1], 17, colour=theme.MUTED)
        back, follow = row.columns(2, gap=12)
        widgets.button(ui, "advice:close", back, _("Close"), self.dismiss)
        if self._answer:
            widgets.button(ui, "advice:follow", follow, _("Do it"), self._follow, kind="primary")

    def closed(self) -> None:
        if self._thought:
            self._thought.drop()

    def _view(self) -> State:
        return secrecy.view(self._desk.view, frozenset({self._desk.seat}))

    def _follow(self) -> None:
        if self._answer and self._answer[0] == self._view():
            self.close()
            self._desk.send(self._answer[1])
