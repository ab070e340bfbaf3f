"""Rating a game, and asking for the page of answers."""

from collections.abc import Mapping
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from net.link import TABLE_ID_BYTES
from net.server.messages import Call, Push
from net.table.lobby import Count, Line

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

TableName: TypeAlias = Annotated[bytes, Meta(min_length=TABLE_ID_BYTES, max_length=TABLE_ID_BYTES)]


class Played(Struct, frozen=True, array_like=True):
    """A finished game."""

    table: TableName
    match: Count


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
