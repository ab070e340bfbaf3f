"""The small questions that an action asks before it acts: how many, who, which and what."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from engine.rules import Seat
from game.i18n import _, number
from game.screens.cardtable.actions.dialog import CHROME, GAP, ROW, TableDialog
from game.screens.cardtable.actions.rows import Call
from game.ui import Action, Rect, Ui, widgets

T = TypeVar("T")

WIDTH = 520
MAX_ROWS = 10
PRESETS = (1, 2, 3, 4, 5, 7, 10)


class Errand(TableDialog):
    """A menu or a question about a subject, which goes the moment that its cards do."""

    @property
    def is_moot(self) -> bool:
        return super().is_moot or bool(self.call.subject.cards and not self.call.cards)

    def tick(self, dt: float) -> None:
        if self.is_moot:
            self.follow()

    def reply(self, then: Callable[[T], object], answer: T) -> None:
        self.close()
        if not self.is_moot:
            then(answer)


class NumberQuestion(Errand):
    def __init__(
        self, call: Call, title: str, then: Callable[[int], object], value: int, allowed: range
    ) -> None:
        super().__init__(call)
        self._title, self._then, self._allowed = title, then, allowed
        self._value = max(allowed[0], min(allowed[-1], value))

    def build(self, ui: Ui) -> None:
        body = self.frame(ui, self._title, WIDTH, CHROME + 64 + 2 * ROW + 28)
        amount, body = body.cut_top(64, gap=12)
        presets, last = body.cut_top(ROW, gap=16)
        done = partial(self.reply, self._then, self._value)
        low, high = self._allowed[0], self._allowed[-1]
        widgets.stepper(
            ui, "amount", amount, self._value, partial(setattr, self, "_value"),
            low=low, high=high, on_press=done, hint=_("Done"), size=30, default=True,
        )  # fmt: skip
        usual = [value for value in PRESETS if value in self._allowed] or [low]
        for value, rect in zip(usual, presets.columns(len(usual), gap=GAP), strict=True):
            choose = partial(self.reply, self._then, value)
            widgets.button(ui, f"amount:{value}", rect, number(value), choose, "outline")
        widgets.button(ui, "done", last, _("Done"), done, "primary")


class Choice(Errand):
    def __init__(
        self, call: Call, title: str, options: Sequence[tuple[str, Callable[[], object]]]
    ) -> None:
        super().__init__(call)
        self._title, self._options = title, options

    def build(self, ui: Ui) -> None:
        height = CHROME + min(MAX_ROWS, len(self._options)) * (ROW + GAP) - GAP
        body = self.frame(ui, self._title, WIDTH, height)

        def draw(index: int, rect: Rect) -> None:
            label, chosen = self._options[index]
            choose = partial(self.reply, lambda then: then(), chosen)
            widgets.button(ui, f"option:{index}", rect, label, choose, align="left")

        widgets.scroll_list(ui, "options", body, range(len(self._options)), ROW, draw, gap=GAP)


class PlayerQuestion(Errand):
    """One player is chosen at a press. `several` are ticked first."""

    def __init__(
        self,
        call: Call,
        title: str,
        then: Callable[[tuple[Seat, ...]], object],
        among: Sequence[Seat],
        *,
        several: bool,
    ) -> None:
        super().__init__(call)
        self._title, self._then, self._among, self._several = title, then, among, several
        self._ticked: set[Seat] = set()

    def build(self, ui: Ui) -> None:
        table, count = self.table, len(self._among) + self._several
        body = self.frame(ui, self._title, WIDTH, CHROME + count * (ROW + GAP) - GAP)
        rects = body.rows(count, gap=GAP)
        for seat, rect in zip(self._among, rects, strict=False):
            key, name = f"player:{seat}", table.names[seat]
            token, rest = rect.cut_left(ROW, gap=4)
            widgets.seat_token(ui, table.colours[seat], *token.centre, 17)
            if self._several:
                widgets.toggle(ui, key, rest, name, seat in self._ticked, partial(self._tick, seat))
            else:
                choose = partial(self.reply, self._then, (seat,))
                widgets.button(ui, key, rest, name, choose, align="left")
        if self._several:
            done = partial(self.reply, self._then, tuple(sorted(self._ticked)))
            reason = None if self._ticked else _("Choose a player first.")
            widgets.button(ui, "done", rects[-1], _("Done"), done, "primary", disabled=reason)
            ui.hint(Action.MENU, _("Done"), done, disabled=reason)

    def _tick(self, seat: Seat, _on: bool) -> None:
        self._ticked ^= {seat}


def ask_number(
    call: Call,
    title: str,
    then: Callable[[int], object],
    *,
    value: int = 1,
    low: int = 1,
    high: int = 999,
) -> None:
    call.open(NumberQuestion(call, title, then, value, range(low, max(low, high) + 1)))


def ask_one(
    call: Call, title: str, then: Callable[[T], object], options: Iterable[tuple[str, T]]
) -> None:
    """`options` are the words for each answer, and the answer."""
    call.open(Choice(call, title, [(label, partial(then, value)) for label, value in options]))


def others(call: Call, but: Seat, *, phantoms: bool = False) -> list[Seat]:
    """Everyone else who is still in."""
    players = enumerate(call.view.players)
    return [at for at, it in players if at != but and not it.out and (phantoms or not it.phantom)]


def ask_player(
    call: Call, title: str, then: Callable[[Seat], object], among: Sequence[Seat] | None = None
) -> None:
    """By default, among all the places. With only one to choose from, it does not ask."""
    among = range(len(call.view.players)) if among is None else among
    if len(among) == 1:
        then(among[0])
    else:
        call.open(PlayerQuestion(call, title, lambda seats: then(seats[0]), among, several=False))


def ask_players(
    call: Call, title: str, then: Callable[[tuple[Seat, ...]], object], among: Sequence[Seat]
) -> None:
    call.open(PlayerQuestion(call, title, then, among, several=True))
