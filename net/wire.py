"""Every message between a guest and its host, as typed MessagePack.

A message is an array that starts with its tag. A new field goes last and has a default, so older
devices pass over it, as they do over a message with a new tag. A new request they refuse. Any
other change needs a new `PROTOCOL`.
"""

import zlib
from functools import cache
from typing import Annotated, Any, TypeAlias, TypeVar, get_args

import msgspec
from msgspec import Meta, Raw, Struct

from engine.chance import SEED_BYTES
from engine.mods.manifest import GAME_VERSION
from net.limits import DEFLATE_ABOVE_BYTES, MAX_ADDRESSES, MAX_PLAYERS
from net.link import SECRET_BYTES
from net.table.gestures import Gesture
from net.table.lobby import Avatar, Count, Line, Lobby, SeatNumber, Word
from net.table.news import Clocks, Knocking, Millis, Notice, Path, Proposal, Said
from net.table.requests import HostRequest

PROTOCOL = 1
VERSION = GAME_VERSION

NIL = Raw(b"\xc0")
T = TypeVar("T")
SeedBytes: TypeAlias = Annotated[bytes, Meta(min_length=SEED_BYTES, max_length=SEED_BYTES)]
Secret: TypeAlias = Annotated[bytes, Meta(min_length=SECRET_BYTES, max_length=SECRET_BYTES)]
Places: TypeAlias = Annotated[
    tuple[tuple[Word, Annotated[int, Meta(gt=0, lt=2**16)]], ...], Meta(max_length=MAX_ADDRESSES)
]


class Nonsense(ValueError):
    """Bytes that are not the message expected."""


class _Message(Struct, frozen=True, array_like=True):
    pass


class Greeting(_Message, tag="hello", frozen=True):
    """The start of `Hello`, which no version may change, so that any two can tell they differ."""

    protocol: int
    version: Word


class Hello(Greeting, tag="hello", frozen=True):
    """A guest's first message. The invite's `secret` stands in for the password."""

    name: str
    colour: int | None = None
    watch: bool = False
    password: str = ""
    secret: bytes = b""
    table: bytes | None = None
    """The id of the table that the guest means, if it knows."""
    avatar: Avatar = ""
    seen: tuple[Count, Count] | None = None
    """The match and the last entry that a returning guest has."""
    lines: Count = 0
    """How much of the chat it has."""
    brings: bool = False
    """Whether it will send a kit as soon as it has a seat."""


class Ask(_Message, tag="ask", frozen=True):
    """A request. A device's ids rise for as long as the table lasts, and each counts once."""

    id: Count
    match: Count
    request: HostRequest


class _Typed(Struct, frozen=True):
    type: str


class LaterAsk(_Message, tag="ask", frozen=True):
    """As much as can be read of an `Ask` whose request is a later version's."""

    id: Count
    match: Count
    request: _Typed


class Resync(_Message, tag="resync", frozen=True):
    """The guest's view cannot be trusted, and it wants a fresh one."""


class Beat(_Message, tag="beat", frozen=True):
    """A guest's datagram: it is alive, and its screen has shown this much."""

    match: Count
    shown: Count


class Live(_Message, tag="live", frozen=True):
    """A datagram, which the host passes on. Each sender numbers its own."""

    match: Count
    number: Count
    gesture: Gesture


class Part(_Message, tag="part", frozen=True):
    """A guest's part of a match's seed, in answer to `Commitment`."""

    match: Count
    part: SeedBytes


class Commitment(_Message, tag="commitment", frozen=True):
    """The digest of the host's part of the next match's seed."""

    match: Count
    digest: SeedBytes


class Welcome(_Message, tag="welcome", frozen=True):
    epoch: Count
    handled: Count
    """The last of this device's command ids that the table has dealt with."""
    secret: Secret
    addresses: Places
    lines: Count = 0
    """How many lines of chat came before those that follow."""


class OtherVersion(_Message, tag="other_version", frozen=True):
    """The answer to a `Hello` of another protocol. No version may change it."""

    version: Word


class LobbyIs(_Message, tag="lobby", frozen=True):
    lobby: Lobby


class View(_Message, tag="view", frozen=True):
    match: Count
    seq: Count
    epoch: Count
    view: Raw
    recap: tuple[tuple[Count, Count, Raw], ...] = ()
    """The latest entries: each one's number, its `at`, and the events that a log can still tell."""
    at: Count = 0
    """Milliseconds of play since the match began."""


class Entry(_Message, tag="entry", frozen=True):
    """A journal entry as one viewer may see it. Who sent the command is not said."""

    match: Count
    seq: Count
    epoch: Count
    events: Raw
    digest: Word | None = None
    """Of the viewer's view after this entry."""
    timed_out: SeatNumber | None = None
    command: Raw = NIL


class Answer(_Message, tag="answer", frozen=True):
    """An `Ask` has been dealt with. It follows all that the request caused."""

    id: Count
    refusal: Word | None = None
    detail: Line = ""


class Pulse(_Message, tag="pulse", frozen=True):
    """The host's datagram: it is alive, and these are the round trips that it measures."""

    epoch: Count
    own: Millis | None
    seats: Annotated[tuple[Millis | None, ...], Meta(max_length=MAX_PLAYERS)]
    paths: Annotated[tuple[Path | None, ...], Meta(max_length=MAX_PLAYERS)] = ()
    proposal: Proposal | None = None


class Deflated(_Message, tag="deflated", frozen=True):
    """A long message or record, packed with zlib."""

    data: bytes


class _Tagged(_Message, frozen=True):
    tag: str


FromGuest: TypeAlias = Ask | Resync | Part
FromHost: TypeAlias = (
    Welcome
    | OtherVersion
    | Knocking
    | Commitment
    | LobbyIs
    | View
    | Entry
    | Answer
    | Clocks
    | Said
    | Notice
)

_DEFLATED_TAG = b"\xa8deflated"
_UNREADABLE = (msgspec.MsgspecError, ValueError, TypeError, OverflowError, RecursionError)
_decoders: dict[object, msgspec.msgpack.Decoder[Any]] = {}


def encode(value: object) -> bytes:
    return msgspec.msgpack.encode(value)


def deflated(data: bytes) -> bytes:
    """An encoded value as it travels: unchanged, unless it is long."""
    return encode(Deflated(zlib.compress(data, 1))) if len(data) > DEFLATE_ABOVE_BYTES else data


def inflated(data: bytes, limit: int) -> bytes:
    """What was given to `deflated`. Raises `Nonsense`, also if it is longer than `limit`."""
    if not data.startswith(_DEFLATED_TAG, 1):
        return data
    stream = zlib.decompressobj()
    try:
        plain = stream.decompress(decode(data, Deflated).data, limit)
    except zlib.error as error:
        raise Nonsense(str(error)) from None
    if not stream.eof:
        raise Nonsense("too long, or cut short")
    return plain


def raw(value: object) -> Raw:
    """A game's own value, packed to ride inside a message."""
    return Raw(encode(value))


def decode(data: bytes | Raw, kind: type[T]) -> T:
    """Read one type of value. Raises `Nonsense`, and nothing else, whatever the bytes."""
    value: T = decode_any(data, kind)
    return value


def decode_any(data: bytes | Raw, kind: object) -> Any:
    """`decode` for a union, which a type checker cannot follow."""
    if (decoder := _decoders.get(kind)) is None:
        decoder = _decoders[kind] = msgspec.msgpack.Decoder(kind)
    try:
        return decoder.decode(data)
    except _UNREADABLE as error:
        raise Nonsense(str(error)) from None


def tag_of(data: bytes | Raw) -> str:
    """Raises `Nonsense` for what is no message of any version."""
    return decode(data, _Tagged).tag


@cache
def tags_in(kinds: Any) -> frozenset[str]:
    return frozenset(kind.__struct_config__.tag for kind in get_args(kinds) or [kinds])


def read(data: bytes, kinds: object) -> Any:
    """One of a union of messages, or None for one with another tag. Raises `Nonsense`."""
    try:
        return decode_any(data, kinds)
    except Nonsense:
        if tag_of(data) in tags_in(kinds):
            raise
        return None


def read_from_guest(data: bytes) -> FromGuest | LaterAsk | None:
    """`read` for a host, which owes an answer even to a request that it does not know."""
    try:
        message: FromGuest | None = read(data, FromGuest)
    except Nonsense:
        ask = decode(data, LaterAsk)
        if ask.request.type in tags_in(HostRequest):
            raise
        return ask
    return message


def retype(value: object, kind: object) -> Any:
    """The value as it would arrive, held to every bound of `kind`. Raises `Nonsense`."""
    try:
        data = encode(value)
    except _UNREADABLE as error:
        raise Nonsense(str(error)) from None
    return decode_any(data, kind)
