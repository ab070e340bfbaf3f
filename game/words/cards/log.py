"""A game's log: a sentence for each narration event, less what was undone."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from engine.cardtable.flow.turns import TurnBegan, TurnPassed
from engine.cardtable.model.events import Event, Named, Narration, UndoStepped
from engine.cardtable.model.state import State
from engine.cardtable.sparring.prompt import PhantomReacted
from engine.rules import Seat
from game.i18n import _
from game.words.cards import actions, players, sparring, turns
from game.words.cards.telling import Category, Teller
from game.words.cards.terms import card_name

MAX_LINES = 500
ROWS = {row.kind: row for area in (actions, turns, players, sparring) for row in area.ROWS}


class Told(NamedTuple):
    seat: Seat | None
    text: str
    category: Category
    cards: tuple[Named, ...]
    """Those that the text names, for previews."""


class Logged(NamedTuple):
    entry: int
    """What `Undo.to` takes."""
    time: float
    event: Event
    told: Told


def tell(view: State, event: Event, names: Sequence[str]) -> Told | None:
    """An event as its viewer received it: redaction has already kept the secrets."""
    if not isinstance(event, Narration):
        return None
    row, teller = ROWS[type(event)], Teller(view, names, event)
    seat, cards = teller.seat, teller.cards
    if isinstance(event, PhantomReacted):
        seat, cards = event.reaction.phantom, sparring.targets(event.reaction)
    text = row.tell(teller, event)
    named = tuple(card for card in cards if card.name and card_name(card.name) in text)
    return Told(seat, text, row.category, named) if text else None


class Log:
    """The latest lines, oldest first. Talk is never undone, so it stays."""

    def __init__(self) -> None:
        self.lines: deque[Logged] = deque(maxlen=MAX_LINES)
        self._turns: deque[tuple[int, float]] = deque(maxlen=MAX_LINES)

    def add(self, view: State, event: Event, names: Sequence[str], entry: int, time: float) -> None:
        """`time` is in seconds."""
        self.keep(event, tell(view, event, names), entry, time)

    def keep(self, event: Event, told: Told | None, entry: int, time: float) -> None:
        """As `add`, for an event that was told earlier, or that is heard of only now."""
        if isinstance(event, UndoStepped) and event.step == "undone":
            self._forget(event.since)
            return
        if told is None:
            return
        if isinstance(event, TurnBegan):
            self._turns.append((entry, time))
        elif isinstance(event, TurnPassed) and self._turns:
            minutes, seconds = divmod(round(max(time - self._turns[-1][1], 0)), 60)
            length = _("The turn took {length}.", length=f"{minutes}:{seconds:02}")
            told = told._replace(text=f"{told.text} {length}")
        self.lines.append(Logged(entry, time, event, told))

    def note_gap(self) -> None:
        """Lines may be missing here, so no turn is timed across this point."""
        self._turns.clear()

    def _forget(self, since: int) -> None:
        kept = [it for it in self.lines if it.entry < since or it.told.category == "talk"]
        self.lines = deque(kept, MAX_LINES)
        while self._turns and self._turns[-1][0] >= since:
            self._turns.pop()
