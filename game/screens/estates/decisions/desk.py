"""One seat's window on the board: what every prompt and dialog reads from and sends through."""

from dataclasses import dataclass
from typing import ClassVar, Protocol

from engine.estates import commands as cmd
from engine.estates import legal
from engine.estates.state import State
from engine.rules import Seat
from game.screens.couch import Couch
from game.ui import Shell
from game.words.estates.terms import refusal
from net.table.mirror import Countdown


class Board(Protocol):
    """What the decisions need of the screen. A `TableScreen` has all of it but `view`."""

    shell: Shell

    @property
    def view(self) -> State: ...

    @property
    def couch(self) -> Couch: ...

    @property
    def is_in_front(self) -> bool: ...

    @property
    def busy(self) -> bool: ...

    @property
    def names(self) -> list[str]: ...

    @property
    def colours(self) -> list[int]: ...

    def countdown(self, seat: Seat) -> Countdown | None: ...

    def send(self, command: object, seat: Seat | None = None) -> None: ...

    def focus(self, key: str | None) -> None: ...

    def pause(self) -> None: ...


@dataclass(frozen=True)
class Desk:
    ONLOOKER: ClassVar[Seat] = -1
    """The seat of someone who has none: nothing ever waits for it."""

    board: Board
    seat: Seat

    @property
    def view(self) -> State:
        return self.board.view

    @property
    def cash(self) -> int:
        return self.view.players[self.seat].cash

    @property
    def is_wanted(self) -> bool:
        """Whether an auction or a vote waits for this seat."""
        return self.view.phase in ("auction", "vote") and self.seat in legal.waiting(self.view)

    def name(self, seat: Seat) -> str:
        return self.board.names[seat]

    @property
    def sitter(self) -> str | None:
        """The player's name, on a couch, where "you" would not say who is meant."""
        couch = self.board.couch
        return couch.names.get(self.seat) if couch.is_shared else None

    def why_not(self, command: cmd.Command) -> str | None:
        """The rules' objection to a command, as a sentence."""
        code = legal.check(self.view, self.seat, command)
        return refusal(code) if code else None

    def send(self, command: cmd.Command) -> None:
        self.board.send(command, self.seat)
