"""An action is a row: where it is offered, when it cannot be used, and what it does."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from engine.cardtable import catalogue
from engine.cardtable.core.handlers import Command
from engine.cardtable.core.permissions import SILENT
from engine.cardtable.model.pieces import Piece, PieceId, Zone
from engine.cardtable.model.state import State
from engine.rules import Seat
from engine.undo import UndoCommand
from game.i18n import _
from game.ui import Screen
from game.words.cards.terms import refusal

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

Order: TypeAlias = Command | UndoCommand
Context: TypeAlias = Literal[
    "card", "marker", "note", "library", "hand", "graveyard", "exile", "command", "sideboard",
    "stack", "plane", "scheme_deck", "schemes", "player", "table",
]  # fmt: skip
"""What a row acts on. A zone's rows act on the whole of it."""


class Subject(NamedTuple):
    """What is pointed at or has the focus. With no field set, it is the table."""

    cards: tuple[PieceId, ...] = ()
    """The card, and then the rest of the selection if it is selected."""
    zone: Zone | None = None
    """A zone as a whole. A pile gives both this and, if it shows one, its top card."""
    player: Seat | None = None
    """A player's name or life."""
    point: tuple[int, int] | None = None
    """In the coordinates of the battlefield that `zone` names."""
    marker: int | None = None
    note: int | None = None


TABLE = Subject()


def is_silent(reason: str | None) -> bool:
    """Whether an attempt is ignored without a word, as one on a protected permanent is."""
    return any(reason == refusal(code) for code in SILENT)


@dataclass(frozen=True)
class Call:
    """A row's use: by whom, and on what. It reads the view afresh, as that may change any time."""

    table: CardTableScreen
    seat: Seat
    """Who acts. For a spectator, who is offered only rows for `anyone`, the viewed seat."""
    subject: Subject = TABLE
    key: str = ""
    """The shortcut that was pressed, if one was."""

    @property
    def view(self) -> State:
        return self.table.view

    @property
    def cards(self) -> tuple[PieceId, ...]:
        """Those of the subject that are still there."""
        return tuple(key for key in self.subject.cards if key in self.view.pieces)

    @property
    def pieces(self) -> list[Piece]:
        return [self.table.as_seen(self.view.pieces[key]) for key in self.cards]

    @property
    def piece(self) -> Piece:
        """The first card. A row about cards is only ever called with one."""
        return self.table.as_seen(self.view.pieces[self.cards[0]])

    @property
    def player(self) -> Seat:
        """Whose zone, life or battlefield it is: the one on whose behalf a row acts."""
        subject = self.subject
        if subject.player is not None:
            return subject.player
        return self.seat if subject.zone is None or subject.zone.seat is None else subject.zone.seat

    def objection(self, order: Order) -> str | None:
        """Why the rules would refuse a command."""
        code = catalogue.check(self.view, self.seat, order)
        return refusal(code) if code else None

    def refuse(self, reason: str) -> None:
        if not is_silent(reason):
            self.table.shell.cue("refuse")
            self.table.shell.toast(reason, "warning")

    def send(self, order: Order) -> None:
        self.table.send(order, self.seat)

    def open(self, dialog: Screen) -> None:
        self.table.shell.push(dialog)


def opens(dialog: Callable[..., Screen], *more: object) -> Callable[[Call], None]:
    """A row's `run` that opens `dialog(call, *more)`."""
    return lambda call: call.open(dialog(call, *more))


@dataclass(frozen=True)
class Row:
    """Give it an `order`, a `run`, or both: then `order` only tells whether it can be used."""

    id: str
    label: str
    """Marked with `N_`. It ends in an ellipsis if more is asked."""
    icon: str
    context: Context
    order: Callable[[Call], Order] | None = None
    run: Callable[[Call], None] | None = None
    sends: tuple[type[Order], ...] = ()
    """What `run` can lead to."""
    keys: tuple[str, ...] = ()
    """Such as `T`, `Shift+E` or `Ctrl+Enter`. Menus show the first."""
    within: tuple[str, ...] = ()
    """For a card, the kinds of zone in which it is offered; by default all."""
    group: str = ""
    """Its submenu, a key of `groups.GROUPS`."""
    rank: int = 50
    """The lowest comes first in a menu."""
    when: Callable[[Call], bool] | None = None
    """Whether it makes any sense here. If not, it is left out."""
    why_not: Callable[[Call], str | None] | None = None
    """A reason to show it greyed, beyond those that the rules give for `order`."""
    title: Callable[[Call], str] | None = None
    """Words that follow the subject, such as Untap for Tap."""
    anyone: bool = False
    """Whether it changes nothing, so that spectators and replays have it too."""

    def words(self, call: Call) -> str:
        return self.title(call) if self.title else _(self.label)

    def suits(self, call: Call) -> bool:
        if self.context == "card":
            kinds = {piece.zone.kind for piece in call.pieces}
            if not kinds or (self.within and not kinds.issubset(self.within)):
                return False
        return self.when is None or self.when(call)

    def obstacle(self, call: Call) -> str | None:
        reason = self.why_not(call) if self.why_not else None
        return reason or (call.objection(self.order(call)) if self.order else None)

    def perform(self, call: Call) -> None:
        if self.run:
            self.run(call)
        elif self.order:
            call.send(self.order(call))
