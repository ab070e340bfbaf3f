"""The history's filters by game, format and kit. Each offers only what has been played."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from game.i18n import _
from game.screens.games import LOOKS
from game.store.games.history import History, HistoryError, Outcome, Page
from game.ui import Rect, Ui, widgets
from game.words.table import kit_name

FORMAT = "format"


class Sieves:
    def __init__(self, history: History, kit: str | None, on_change: Callable[[], object]) -> None:
        self._history, self._on_change = history, on_change
        self._chosen = {"game": "", FORMAT: "", "kit": kit or ""}
        self._known: dict[str, list[str]] = {"game": [*LOOKS], FORMAT: [], "kit": []}
        with suppress(HistoryError):  # The list itself says so.
            self._known |= {FORMAT: history.chosen(FORMAT), "kit": history.kits()}
        if kit and kit not in self._known["kit"]:
            self._known["kit"].append(kit)

    @property
    def are_useful(self) -> bool:
        return bool(self._known[FORMAT] or self._known["kit"])

    @property
    def are_set(self) -> bool:
        return any(self._chosen.values())

    def page(self, number: int, *, text: str, outcome: Outcome | None) -> Page:
        game, format, kit = self._chosen.values()
        choices = {FORMAT: format} if format else None
        return self._history.page(
            number, text=text, outcome=outcome, game=game, kit=kit, choices=choices
        )

    def draw(self, ui: Ui, rect: Rect) -> None:
        setup = next(look for look in LOOKS.values() if look.kits).setup()
        sieves: tuple[tuple[str, str, Callable[[str], str]], ...] = (
            ("game", _("All games"), lambda game: _(LOOKS[game].title)),
            (FORMAT, _("All formats"), partial(setup.choice_label, FORMAT)),
            ("kit", _("All decks"), kit_name),
        )
        for (key, everything, word), cell in zip(
            sieves, rect.split_x(3, 3, 4, gap=12), strict=True
        ):
            values = ["", *self._known[key]]
            labels, chosen = [everything, *map(word, values[1:])], values.index(self._chosen[key])
            choose = partial(self._choose, key, values)
            widgets.chooser(ui, f"sieve:{key}", cell, "", labels, chosen, choose)

    def _choose(self, key: str, values: list[str], index: int) -> None:
        self._chosen[key] = values[index]
        self._on_change()
