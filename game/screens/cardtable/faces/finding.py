"""Asking the card service for what is being typed, without ever waiting for it."""

from concurrent.futures import Future
from functools import partial

from game.screens.cardtable import faces
from game.store.cards.catalogue import Catalogue, Results
from game.ui import Shell

PAUSE = 0.4
"""Seconds without typing before the service is asked."""


class Finder:
    def __init__(self, *, tokens: bool) -> None:
        self.words = ""
        self.results = Results()
        self._search = Catalogue.search_tokens if tokens else Catalogue.search
        self._due: float | None = None
        self._asked: Future[Results] | None = None

    @property
    def is_busy(self) -> bool:
        return self._due is not None or self._asked is not None

    def type(self, words: str) -> None:
        if words != self.words:
            self.cancel()
            self.words, self.results = words, Results()
            self._due = PAUSE if words.strip() else None

    def cancel(self) -> None:
        if self._asked:
            self._asked.cancel()
        self._due = self._asked = None

    def tick(self, shell: Shell, dt: float) -> bool:
        """Whether an answer has just come."""
        if self._due is not None:
            self._due -= dt
            if self._due <= 0:
                question = partial(self._search, text=self.words)
                self._due, self._asked = None, faces.studio(shell).fetcher.ask(question)
        if self._asked is None or not self._asked.done():
            return False
        self.results = Results() if self._asked.exception() else self._asked.result()
        self._asked = None
        return True
