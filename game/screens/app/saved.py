"""The unfinished games, and the tables that are still being left."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING

from game.store.games.journals import JournalError, Journals, Unfinished
from game.ui import Shell

if TYPE_CHECKING:
    from game.table.farewell import Farewell


class SavedGames:
    def __init__(self, shell: Shell, folder: Path) -> None:
        self.journals = Journals(folder)
        self.games = self.journals.unfinished()
        self._shell = shell
        self._goodbyes: list[threading.Thread] = []
        self._farewells: list[Farewell] = []

    def see_off(self, goodbye: "threading.Thread | Farewell") -> None:
        """Keep hold of what `Visit.end` began."""
        if isinstance(goodbye, threading.Thread):
            self._goodbyes.append(goodbye)
        else:
            self._farewells.append(goodbye)
            self._list()

    def settle(self) -> None:
        """Wait for the goodbyes: a journal is whole, and free, once its table has been left."""
        while self._goodbyes:
            self._goodbyes.pop().join()
        self._list()

    def discard(self, game: Unfinished) -> None:
        self.settle()
        try:
            self.journals.discard(game)
        except JournalError as error:
            self._shell.toast(str(error), "warning")
        self._list()

    def tick(self) -> None:
        if self._goodbyes and not any(goodbye.is_alive() for goodbye in self._goodbyes):
            self.settle()

    def close(self) -> None:
        for farewell in self._farewells:
            farewell.give_up()

    def _list(self) -> None:
        forsaken = {farewell.journal for farewell in self._farewells}
        self.games = [game for game in self.journals.unfinished() if game.path not in forsaken]
        for screen in self._shell.visible():
            screen.invalidate()
