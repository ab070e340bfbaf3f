"""How a part of the rules declares its commands, narration and refusals."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from msgspec import Struct

from engine.cardtable.core.play import Play
from engine.cardtable.model.events import Narration
from engine.cardtable.model.state import Phase, State
from engine.rules import Seat
from engine.undo import Weight


class Command(Struct, frozen=True, gc=False):
    """What a player, or the table, can ask for."""


C = TypeVar("C", bound=Command)
Check: TypeAlias = Callable[[State, Seat, C], str | None]
"""The refusal's code, or None. It must answer the same on the sender's view as on the state."""
Settle: TypeAlias = Callable[[Play, Command], None]
Sender: TypeAlias = Literal["player", "table", "either"]

TABLE = -1
"""The seat that a check is given when the table sends the command."""
IN_PLAY: tuple[Phase, ...] = ("play",)
UNFINISHED: tuple[Phase, ...] = ("mulligan", "play", "paused")
ALWAYS: tuple[Phase, ...] = (*UNFINISHED, "over")


class Handler(Struct, Generic[C], frozen=True):
    carry_out: Callable[[Play, C], None]
    check: Check[C] | None
    phases: tuple[Phase, ...]
    sender: Sender
    weight: Weight
    when_out: bool
    """Whether a player who is out of the game may still send it."""


class Area:
    """One file's share of the rules. `catalogue.py` joins them all."""

    def __init__(
        self, events: Sequence[type[Narration]] = (), refusals: Mapping[str, str] | None = None
    ) -> None:
        self.events = events
        self.refusals = refusals or {}
        self.handlers: dict[type[Command], Handler[Any]] = {}
        self.settlers: list[Settle] = []

    def handles(
        self,
        command: type[C],
        check: Check[C] | None = None,
        *,
        phases: tuple[Phase, ...] = IN_PLAY,
        sender: Sender = "player",
        weight: Weight = "action",
        when_out: bool = False,
    ) -> Callable[[Callable[[Play, C], None]], Callable[[Play, C], None]]:
        """Declare what carries out a command. That function never refuses: its check does."""

        def declare(carry_out: Callable[[Play, C], None]) -> Callable[[Play, C], None]:
            self.handlers[command] = Handler(carry_out, check, phases, sender, weight, when_out)
            return carry_out

        return declare

    def settles(self, settle: Settle) -> Settle:
        """Declare a function to run after every command but an aside, in the same undo step."""
        self.settlers.append(settle)
        return settle
