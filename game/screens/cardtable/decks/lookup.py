"""A deck's cards being looked up, while a screen shows how far that has come."""

from typing import NamedTuple

from game.decks.filling import filled, translated
from game.decks.reading import Reading
from game.decks.sets import CardSets
from game.i18n import _
from game.store.cards.catalogue import Catalogue
from game.store.cards.fetcher import Fetcher
from game.ui import Rect, Ui, theme, widgets


class Progress(NamedTuple):
    words: str
    fraction: float


class Lookup:
    def __init__(
        self, fetcher: Fetcher, sets: CardSets, reading: Reading, language: str = ""
    ) -> None:
        self.asked, self.language = reading, language
        self._sets, self.fraction = sets, 0.0
        self._answer = fetcher.ask(self._look)

    @property
    def found(self) -> Reading | None:
        """None until it has ended."""
        if not self._answer.done() or self._answer.cancelled():
            return None
        return self.asked if self._answer.exception() else self._answer.result()

    def cancel(self) -> None:
        self._answer.cancel()

    def _look(self, catalogue: Catalogue) -> Reading:
        found = filled(self.asked, self._sets, catalogue, self._tell)
        return translated(found, catalogue, self.language) if self.language else found

    def _tell(self, done: int, total: int) -> None:
        self.fraction = done / max(1, total)


def looking(fraction: float) -> Progress:
    return Progress(_("Looking up cards…"), fraction)


def draw_progress(rect: Rect, ui: Ui, progress: Progress | None) -> None:
    """A bar under a line of words, in 32 units of height."""
    if progress:
        words, bar = rect.centred(rect.w, 32).cut_top(20, gap=6)
        ui.text(progress.words, words, 14, 600, theme.MUTED, min_size=13)
        widgets.progress(ui, bar, max(0.02, progress.fraction))
