"""The envelopes between a player's game and a server's services.

A link that begins with `Visit` is for the services, and one that begins with a table's `Hello` is
for a hosted table. As in `net.wire`, a new field goes last and has a default.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, Generic, TypeAlias, TypeVar, get_args, get_origin

from msgspec import Raw, Struct

from net import wire
from net.table.lobby import Avatar, Count, Line, Name, Word

PROTOCOL = 1

A = TypeVar("A")

REFUSALS: Mapping[str, str] = {
    "not_offered": "This server does not offer that.",
    "malformed": "The server cannot read that.",
    "too_fast": "That was too much at once. Try again in a moment.",
    "server_fault": "The server could not do that, because of a fault of its own.",
}


class Call(Struct, Generic[A], frozen=True, array_like=True):
    """A request whose answer is an `A`. Its tag is `service.verb`, such as `tables.open`."""


class Push(Struct, frozen=True, array_like=True):
    """What a service says unasked. Its tag is `service.noun`."""


class _Envelope(Struct, frozen=True, array_like=True):
    pass


class Opening(_Envelope, tag="visit", frozen=True):
    """The start of `Visit`, which no version may change."""

    protocol: int
    version: Word


class Visit(Opening, tag="visit", frozen=True):
    """A client's first message. Another protocol is answered with `wire.OtherVersion`."""

    name: Name
    avatar: Avatar = ""


class Greeted(_Envelope, tag="greeted", frozen=True):
    """The server's first message."""

    name: Name
    version: Word
    services: tuple[Word, ...]
    seen_at: tuple[Word, int]
    """The client's address, as the server sees it."""


class Ask(_Envelope, tag="ask", frozen=True):
    id: Count
    call: Raw


class Answer(_Envelope, tag="answer", frozen=True):
    """Every `Ask` gets one: its `value`, or the code of a `refusal`."""

    id: Count
    value: Raw = wire.NIL
    refusal: Word | None = None
    detail: Line = ""


class Told(_Envelope, tag="told", frozen=True):
    """A `Push`. A client passes over one whose tag it does not know."""

    push: Raw


FromServer: TypeAlias = Greeted | Answer | Told | wire.OtherVersion


@cache
def answer_type(call: type) -> Any:
    """The `A` of a `Call[A]`, for `wire.decode_any`."""
    bases = (base for kind in call.__mro__ for base in vars(kind).get("__orig_bases__", ()))
    return next(get_args(base)[0] for base in bases if get_origin(base) is Call)
