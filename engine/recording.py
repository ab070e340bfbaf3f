"""A game kept to be watched again. It opens by `apply` alone, whatever the rules say today."""

from typing import Any, Generic, TypeAlias

from msgspec import Struct

from engine.games import GAMES
from engine.match import digest
from engine.rules import SPECTATOR, Command, Event, Result, Seat, State, Viewer

CHECKPOINT_EVERY = 32


class Player(Struct, frozen=True, array_like=True):
    name: str
    colour: int
    bot: str | None = None
    """The level of the bot that had the seat, if one did."""
    kit: str = ""
    """The name of what they brought, such as a deck."""
    part: str = ""
    """The name of the part of it that they played, such as a game list."""


class Step(Struct, Generic[State, Command, Event], frozen=True, array_like=True):
    """One entry. In a viewer's share it has no seat or command."""

    seq: int
    at: int
    """Milliseconds of play since the game began."""
    events: tuple[Event, ...] = ()
    seat: Seat | None = None
    command: Command | None = None
    view: State | None = None
    """Replaces the state, where a viewer came late or missed some entries."""


AnyStep: TypeAlias = Step[Any, Any, Any]


class Recording(Struct, frozen=True, kw_only=True):
    """A whole game, or the share of it that one viewer saw."""

    id: str
    """The table and the match: the same on every device."""
    game: str
    players: tuple[Player, ...]
    started: int
    """In seconds since 1970."""
    steps: tuple[AnyStep, ...]
    content: Any = None
    """With the rule changes made. A share has none, as its first step is a view."""
    title: str = ""
    mods: tuple[str, ...] = ()
    changes: dict[str, int] = {}
    seats: tuple[Seat, ...] = ()
    """The seats of the device that kept it. A share holds only what they could see."""
    seed: bytes | None = None
    first: Seat | None = None
    """Who was chosen to start, unless it was left to chance."""
    result: Result | None = None
    choices: dict[str, str] = {}
    """The name of each setting's choice, such as the format."""
    rounds: int = 0
    """The round in which it ended, if that is known."""

    @property
    def is_whole(self) -> bool:
        return self.content is not None

    @property
    def seconds(self) -> int:
        return self.steps[-1].at // 1000 if self.steps else 0


class Leg(Struct, frozen=True):
    """One game of a match."""

    result: Result
    rounds: int
    seconds: int
    position: int
    """Where it ends in the recording."""


class Playback:
    """Any moment of a recording, for any viewer.

    A position counts the steps played, from 0 to `length`. A viewer of None sees all that the
    recording holds. A share has only its own viewer's secrets, so offer no other.
    """

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.rules = rules = GAMES[recording.game]
        self.length = len(recording.steps)
        self.turns: list[int] = []
        """Each position at which a turn has just ended."""
        self.legs: list[Leg] = []
        """Each finished game, where there are matches."""
        self._checkpoints: list[Any] = []
        state, ended, began = self.opening(), None, 0
        for position, step in enumerate(recording.steps):
            if position % CHECKPOINT_EVERY == 0:
                self._checkpoints.append(rules.copy(state))
            turn = rules.turn(state)
            state = self.advance(state, step)
            if rules.turn(state) > turn:
                self.turns.append(position + 1)
            before, ended = ended, rules.game_result and rules.game_result(state)
            if ended and not before:
                seconds = (step.at - began) // 1000
                self.legs.append(Leg(ended, rules.round(state), seconds, position + 1))
            elif before and not ended:
                began = step.at
        self._checkpoints.append(state)

    def opening(self) -> Any:
        """The state before the first step."""
        recording = self.recording
        if recording.is_whole:
            return self.rules.blank(recording.content, len(recording.players))
        return self.rules.copy(recording.steps[0].view)

    def advance(self, state: Any, step: AnyStep) -> Any:
        """The state after a step. The one given is used up."""
        if step.view is not None:
            state = self.rules.copy(step.view)
        for event in step.events:
            self.rules.apply(state, event)
        return state

    def seek(self, position: int, viewer: Viewer | None = None) -> Any:
        """The state at a position. It is the caller's own to change."""
        if not 0 <= position <= self.length:
            raise IndexError(f"the positions are 0 to {self.length}, not {position}")
        checkpoint = position // CHECKPOINT_EVERY
        state = self.rules.copy(self._checkpoints[checkpoint])
        for step in self.recording.steps[checkpoint * CHECKPOINT_EVERY : position]:
            state = self.advance(state, step)
        return state if viewer is None else self.rules.view(state, viewer)

    def events(self, position: int, viewer: Viewer | None = None) -> tuple[Any, ...]:
        """What leads from this position to the next. If that step has a `view`, seek instead."""
        events = self.recording.steps[position].events
        if viewer is None or not self.recording.is_whole:
            return events
        state, seen = self.seek(position), []
        for event in events:
            if (redacted := self.rules.redact(state, event, viewer)) is not None:
                seen.append(redacted)
            self.rules.apply(state, event)
        return tuple(seen)

    def digest(self) -> str:
        """The fingerprint of the last public state, as a table gives it when a game ends."""
        return digest(self.seek(self.length, SPECTATOR))
