"""What players and ranked play say to each other. No call names a player: the link's key does."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct

from net.limits import MAX_PLAYERS
from net.server.messages import Call, Push
from net.server.tables.messages import Ticket
from net.succession.messages import Id
from net.table.lobby import Avatar, Count, DeviceKey, Name, Word

SEATS = 4
FEWEST = 2
ANYONE_SECONDS = 60
"""After this wait, any two make a table."""
START_SECONDS = 15
"""A table waits this long for everyone, and then starts with whoever has come."""
CALL_OFF_SECONDS = 45
FORFEIT_SECONDS = 120
"""Whoever is away from a game for this long on end resigns."""
LADDER_PAGE = 100
RECENT_GAMES = 10


REFUSALS: Mapping[str, str] = {
    "account_in_use": "Your account is in the queue, or in a ranked game, on another device.",
    "missed_game": "You missed your last ranked game. Time until you can queue again:",
}


class Queue(Push, tag="ranked.queue", frozen=True):
    """The queue as one player sees it."""

    size: Count = 0
    waited: Count | None = None
    """In seconds. None for someone who is not in it."""
    window: Count | None = None
    """How far a rival's rating may be from theirs. None is any distance."""
    ticket: Ticket | None = None
    """The ranked table at which they are expected."""


class Change(Struct, frozen=True, array_like=True):
    """What one game did to one rating, as shown."""

    key: DeviceKey
    name: Name
    place: Count
    before: Count
    after: Count

    @property
    def gain(self) -> int:
        return self.after - self.before


class Rated(Push, tag="ranked.rated", frozen=True):
    """A finished game, with its changes in seat order."""

    table: Id
    at: Count
    """The seconds since 1970."""
    changes: Annotated[tuple[Change, ...], Meta(max_length=MAX_PLAYERS)]

    def change_of(self, key: bytes) -> Change | None:
        return next((change for change in self.changes if change.key == key), None)


class Rung(Struct, frozen=True, array_like=True):
    """Equal ratings share a `place`. Someone who has finished no game has none."""

    place: Count | None
    key: DeviceKey
    name: Name
    avatar: Avatar
    rating: Count
    games: Count = 0
    wins: Count = 0
    gain: Annotated[int, Meta(ge=-(2**31), le=2**31)] = 0
    """From their latest game."""


class Ladder(Struct, frozen=True, array_like=True):
    game: Word
    players: Count
    rungs: Annotated[tuple[Rung, ...], Meta(max_length=LADDER_PAGE)]
    own: Rung
    recent: Annotated[tuple[Rated, ...], Meta(max_length=RECENT_GAMES)]
    """The asker's games, latest first."""


class WatchQueue(Call[Queue], tag="ranked.watch", frozen=True):
    """The link is told `Queue` from now on, whenever that changes."""


class JoinQueue(Call[Queue], tag="ranked.join", frozen=True):
    """It watches too. Someone who is expected at a table gets its ticket instead of a place."""


class LeaveQueue(Call[Queue], tag="ranked.leave", frozen=True):
    """So does closing the link."""


class GetLadder(Call[Ladder], tag="ranked.ladder", frozen=True):
    skip: Count = 0


class GetRated(Call[Rated | None], tag="ranked.game", frozen=True):
    """None until the table's game has finished."""

    table: Id
