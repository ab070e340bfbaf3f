"""Rating a game, and asking for the page of answers."""

from collections.abc import Mapping
from typing import Annotated, Self

from msgspec import Meta, Struct

from engine.rules import Result
from net.limits import MAX_PLAYERS
from net.server.messages import Call, Push
from net.succession.messages import Id
from net.table.lobby import MAX_MODS, Colour, Count, DeviceKey, Line, Lobby, Name, Word

SERVICE = "feedback"
BEST_RATING = 5
MAX_COMMENT_CHARACTERS = 500
ANY_HOST = "0.0.0.0"
"""In an `AdminLink`, it stands for the host at which the player reaches the server."""

REFUSALS: Mapping[str, str] = {
    "not_your_game": "Only its players can rate a game, for a day after it ends.",
    "already_rated": "You have already rated that game.",
    "bad_rating": "A rating is a whole number from 1 to 5.",
    "long_comment": "A comment has at most 500 characters.",
    "not_admin": "This server’s operator has not named you as an admin.",
}


class Played(Struct, frozen=True, array_like=True):
    """A finished game."""

    table: Id
    match: Count


class Finisher(Struct, frozen=True, array_like=True):
    key: DeviceKey | None
    """None for a bot."""
    name: Name
    colour: Colour
    place: Count
    won: bool


class Ended(Call[None], tag="feedback.ended", frozen=True):
    """A game to be rated. The host of a player's own table says it, as the server cannot see in."""

    played: Played
    game: Word
    title: Name
    mods: Annotated[tuple[Word, ...], Meta(max_length=MAX_MODS)]
    seconds: Count
    rounds: Count
    by: Word
    seats: Annotated[tuple[Finisher, ...], Meta(max_length=MAX_PLAYERS)]

    @classmethod
    def of(cls, lobby: Lobby, result: Result, rounds: int, seconds: float) -> Self:
        seats = tuple(
            Finisher(who.key, who.name, who.colour, place, seat in result.winners)
            for seat, (who, place) in enumerate(zip(lobby.players, result.places, strict=False))
        )
        about = lobby.game, lobby.settings.title, lobby.settings.mods
        return cls(Played(lobby.id, lobby.match), *about, round(seconds), rounds, result.by, seats)


class Unrated(Call[tuple[Played, ...]], tag="feedback.unrated", frozen=True):
    """The games that the caller may still rate, latest first."""


class Rate(Call[None], tag="feedback.rate", frozen=True):
    game: Played
    rating: int
    comment: str = ""


class RatingWanted(Push, tag="feedback.wanted", frozen=True):
    """To each player of a game that has just ended."""

    game: Played


class AmIAdmin(Call[bool], tag="admin.named", frozen=True):
    """Whether the caller would be given a link."""


class AdminLink(Struct, frozen=True, array_like=True):
    """It opens the page once, within so many seconds."""

    url: Line
    seconds: Count


class GetAdminLink(Call[AdminLink], tag="admin.link", frozen=True):
    """A new link. The caller's last one stops working."""
