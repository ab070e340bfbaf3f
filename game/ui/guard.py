"""Keeps a question that appears by itself from being answered by accident."""

import math
from collections.abc import Callable

from game.ui.builder import Ui
from game.ui.shell import Shell

GUARD_SECONDS = 0.45


class Guard:
    """Swallows presses that were meant for what was on the screen before.

    Each press starts the wait again, so no amount of drumming on a button gets through.
    """

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._since = shell.now
        self._covered = False

    def restart(self) -> None:
        self._since = self._shell.now

    def lift(self) -> None:
        """The player has shown that they see what is there."""
        self._since = -math.inf

    def watch(self, ui: Ui) -> None:
        """Coming out from under a dialog counts as appearing."""
        if self._covered and ui.active:
            self.restart()
        self._covered = not ui.active

    def __call__(
        self, handler: Callable[[], object], *, repeatable: bool = False
    ) -> Callable[[], None]:
        """The handler, guarded. Unless it is `repeatable`, a double press counts once."""

        def guarded() -> None:
            deliberate = self._shell.now - self._since >= GUARD_SECONDS
            if not (deliberate and repeatable):
                self.restart()
            if deliberate:
                handler()

        return guarded
