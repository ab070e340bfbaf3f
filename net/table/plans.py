"""What an application brings to a table: who is coming, and what a new table is to be."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from net.manners import NO_FILTER, WordFilter
from net.table.lobby import DEFAULT_PACE, Settings
from net.table.thinking import Thinker


@dataclass(frozen=True, slots=True, kw_only=True)
class Visitor:
    """The person at this device."""

    name: str
    colour: int | None = None
    """The colour wished for, if it is free."""
    avatar: str = ""
    watch: bool = False
    password: str = field(default="", repr=False)
    kit: object = field(default=None, repr=False)
    """What to bring to the first seat that this device gets, if the game takes anything."""
    is_unattended: bool = False
    """Whether nobody is there, so that a host's moves must make themselves. A bot's always do."""
    animates: bool = False
    """Whether the application sends `Shown`. If not, an entry counts as shown when it arrives."""
    bot: str | None = None
    """The level of a bot that plays this device's seats, and is always ready."""
    pace: float = DEFAULT_PACE
    thinker: Thinker | None = None
    """Where this device's bots search. With none they search on the spot, as a simulation needs."""
    words: WordFilter = NO_FILTER
    """What this device refuses in names and titles while it hosts."""
    calendar: Callable[[], float] = time.time
    """The seconds since 1970. It dates recordings, and no timer depends on it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    """A table to open."""

    game: str
    content: object
    """What `settings.mods` give, before `settings.changes`."""
    settings: Settings = field(default_factory=Settings)
    bots: tuple[str, ...] = ()
    """The level of each bot to seat."""
    password: str = field(default="", repr=False)
    seed: bytes | None = field(default=None, repr=False)
    """Makes the games repeatable, for tests and pictures. None is a secret seed for each."""
