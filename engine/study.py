"""What a game tells the simulator beyond its rules: who leads, what to count, what to try."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, Generic, Literal, Protocol, TypeAlias, TypeVar

from msgspec import Struct

from engine.rules import Bot, Command, Lineup, Seat, State

Content_contra = TypeVar("Content_contra", contravariant=True)
Event_contra = TypeVar("Event_contra", contravariant=True)

Counts: TypeAlias = Counter[tuple[str, int]]
"""A game's own totals, each under a name and a number, such as a tile's landings."""
Unit: TypeAlias = Literal["share", "number", "whole", "ratio"]


class Strategy(Struct, Generic[State, Command], frozen=True):
    """A bot with one fixed habit. In a sound game no habit beats judgement."""

    habit: str
    bot: Bot[State, Command]


class Measure(Struct, frozen=True):
    """One kind of number: its key in JSON, its label, and whether a table plots it."""

    key: str
    label: str
    unit: Unit
    plotted: bool = False


class Row(Struct, frozen=True):
    """One piece of the content. It has a value for each measure, or None where none applies."""

    id: str
    name: str
    group: str | None
    values: tuple[float | None, ...]


class Table(Struct, frozen=True):
    key: str
    title: str
    note: str
    measures: tuple[Measure, ...]
    rows: tuple[Row, ...]


class Findings(Struct, frozen=True):
    figures: tuple[tuple[Measure, float], ...]
    tables: tuple[Table, ...]


class Study(Protocol[Content_contra, State, Command, Event_contra]):
    """One game, as the simulator measures it."""

    strategies: Mapping[str, Strategy[State, Command]]
    stand_ins: Mapping[str, Bot[State, Command]]
    """What plays for each usual level that the game has no bot of its own for."""

    def lineup(self, content: Content_contra, players: int, random: Random) -> Lineup:
        """The teams of one game, and what each seat brings to it."""

    def standings(self, state: State) -> Mapping[Seat, Sequence[int]]:
        """For each seat that is still in, its score and then whatever breaks a tie."""

    def observe(self, events: Iterable[Event_contra]) -> Counts:
        """What one whole game adds to the totals."""

    def findings(self, content: Content_contra, counts: Counts, games: int) -> Findings:
        """What the totals of so many games come to."""


AnyStudy: TypeAlias = Study[Any, Any, Any, Any]
