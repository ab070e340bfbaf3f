"""What players and the lounge say to each other. As at a table, each reader masks and mutes."""

from collections.abc import Mapping
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from net.server.messages import Call, Push
from net.table.lobby import Avatar, Count, DeviceKey, Line, Name, Word

MAX_PEOPLE_LISTED = 200

Flag: TypeAlias = Annotated[str, Meta(pattern=r"\A([A-Z]{2})?\Z")]
"""A territory's ISO 3166 code, which its player chose; or nothing."""

REFUSALS: Mapping[str, str] = {
    "no_such_room": "The lounge has no chat for that game.",
    "bad_chat": "A message has 1 to 500 characters.",
    "chatting_fast": "You are writing too fast. Wait a moment.",
}


class Person(Struct, frozen=True, array_like=True):
    key: DeviceKey
    name: Name
    avatar: Avatar = ""
    flag: Flag = ""
    at_table: bool = False


class Company(Push, tag="lounge.company", frozen=True):
    """Who is online: `count` in all, of whom the latest to come are listed."""

    count: Count
    people: Annotated[tuple[Person, ...], Meta(max_length=MAX_PEOPLE_LISTED)]


class Spoke(Push, tag="lounge.line", frozen=True):
    game: Word
    who: Person
    text: Line
    phrase: Word = ""


class Scene(Struct, frozen=True, array_like=True):
    company: Company
    lines: tuple[Spoke, ...]


class EnterLounge(Call[Scene], tag="lounge.enter", frozen=True):
    """The asker is told `Company` and `Spoke` until it leaves."""


class LeaveLounge(Call[None], tag="lounge.leave", frozen=True):
    pass


class ShowFlag(Call[None], tag="lounge.flag", frozen=True):
    """It is forgotten when the player goes offline."""

    flag: Flag


class Say(Call[None], tag="lounge.say", frozen=True):
    game: Word
    text: Line
    phrase: Word = ""
