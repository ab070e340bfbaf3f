"""What members store, and what devices say to each other to keep a table alive.

These share links with `net.wire`'s messages and follow its rules; their tags tell them apart.
"""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from net import wire
from net.invite import Via
from net.limits import MAX_MEMBERS, TERMS_OUTLINED
from net.link import TABLE_ID_BYTES, Address
from net.table.lobby import Count, DeviceKey, Name
from net.table.news import Millis
from net.wire import Places, Secret

Bytes16: TypeAlias = Annotated[bytes, Meta(min_length=16, max_length=16)]
Bytes32: TypeAlias = Annotated[bytes, Meta(min_length=32, max_length=32)]
Id: TypeAlias = Annotated[bytes, Meta(min_length=TABLE_ID_BYTES, max_length=TABLE_ID_BYTES)]
Keys: TypeAlias = Annotated[tuple[DeviceKey, ...], Meta(max_length=MAX_MEMBERS)]


class _Value(Struct, frozen=True, array_like=True):
    pass


class Term(_Value, frozen=True, order=True):
    """One device's time as host. No two hosts ever have the same."""

    ballot: Count = 0
    precedence: Count = 0
    """Higher for an earlier seat, so that two candidates in one ballot cannot split the vote."""
    handovers: Count = 0
    """A successor by handover stays in the same ballot, so it outranks nobody who was elected."""


class Member(_Value, frozen=True):
    key: DeviceKey
    box: Bytes32
    """The public X25519 key for which its share is wrapped."""
    share: Bytes32


class Roster(_Value, frozen=True):
    """Who the members are from this record on, and a fresh share of the key for each."""

    first: Count
    """The index of the record with which this key's log begins."""
    lock: Bytes16
    """A digest by which the key is recognised."""
    dealer: Bytes32
    members: Annotated[tuple[Member, ...], Meta(min_length=1, max_length=MAX_MEMBERS)]
    signet: Annotated[bytes, Meta(max_length=64)]
    """The private half of the table's signet, which only the key unwraps."""
    before: Keys = ()
    """The former members, who still count until a later record `settles` the change."""


class Sealed(_Value, frozen=True):
    """One record of the log. Only `body` is secret."""

    term: Term
    body: bytes = b""
    roster: Roster | None = None
    settles: bool = False


class Outline(_Value, frozen=True):
    """Enough about a log to find where another parts from it."""

    first: Count = 0
    terms: Annotated[tuple[tuple[Term, Count], ...], Meta(max_length=TERMS_OUTLINED)] = ()
    """The latest terms in it, each with the index after its last record."""

    @property
    def rank(self) -> tuple[Term, int]:
        return self.terms[-1] if self.terms else (Term(), 0)


class Contact(_Value, frozen=True):
    key: DeviceKey
    name: Name
    places: Places
    seated: bool = True

    @property
    def addresses(self) -> tuple[Address, ...]:
        return tuple(Address(*place) for place in self.places)


Contacts: TypeAlias = Annotated[tuple[Contact, ...], Meta(max_length=MAX_MEMBERS)]

# From a guest to its host


class Holding(_Value, tag="holding", frozen=True):
    """Follows `hello`: what this device has, and how it may be reached."""

    pledged: Term
    outline: Outline
    box: Bytes32
    places: Places


class Stored(_Value, tag="stored", frozen=True):
    end: Count


class Retire(_Value, tag="retire", frozen=True):
    """It is leaving, and its pledge will count only beside this host's own."""


class Trip(_Value, frozen=True):
    """The round trip to one other device."""

    key: DeviceKey
    millis: Millis
    relayed: bool = False


class Measured(_Value, tag="measured", frozen=True):
    """How far this guest is from those others that it has reached."""

    trips: Annotated[tuple[Trip, ...], Meta(max_length=MAX_MEMBERS)]


# From a host to its guests


class Company(_Value, tag="company", frozen=True):
    """The host and every device with a seat, in seat order."""

    table: Id
    secret: Secret
    contacts: Contacts
    via: Via | None = None
    signet: DeviceKey | None = None
    """What every host of this table signs its `warrant` with. A server has none, nor any heir."""


class Lead(_Value, tag="lead", frozen=True):
    term: Term


class Store(_Value, tag="store", frozen=True):
    """A piece of a list of `Sealed`, which replaces all from index `at` once it is whole."""

    at: Count
    piece: bytes
    more: bool = False


class Waiting(_Value, tag="waiting", frozen=True):
    """Without these people nothing can be committed. With no names, play goes on."""

    names: Annotated[tuple[Name, ...], Meta(max_length=MAX_MEMBERS)]


class Reveal(_Value, tag="reveal", frozen=True):
    """The match's last entry is committed. This is its reading key, which unwraps no signet."""

    key: Bytes16


class Disclosure(_Value, tag="disclosure", frozen=True):
    """A server's `Reveal`, as its guests have no log: the finished match's records, deflated."""

    records: bytes


class Handover(_Value, tag="handover", frozen=True):
    """The host is leaving, or `stays` as a guest. Only the `heir` is given the key."""

    heir: DeviceKey
    key: Bytes16 | None = None
    stays: bool = False


# From a device that has lost its host, to any other


class Canvass(_Value, tag="canvass", frozen=True):
    """Opens a link in place of `hello`, and asks for `Status` from now on."""

    table: Id


class Stand(_Value, tag="stand", frozen=True):
    term: Term


class Fetch(_Value, tag="fetch", frozen=True):
    """Asks for whatever the candidate's log lacks."""

    term: Term
    outline: Outline


class Unwrap(_Value, tag="unwrap", frozen=True):
    """Asks a member for its share in the winning log, which its own log may not have reached."""

    term: Term
    dealer: Bytes32
    share: Bytes32


# And the answers


class Status(_Value, tag="status", frozen=True):
    pledged: Term
    hosting: bool = False
    silent: bool = False
    """It finds the host silent, and has a log to vote with."""
    left_under: DeviceKey | None = None
    host: Contact | None = None
    """The host that it hears."""
    proof: bytes = b""
    """That it knows the invite's secret."""
    warrant: bytes = b""
    """From one that is `hosting`: its own key, signed with the table's signet."""


class Pledge(_Value, tag="pledge", frozen=True):
    term: Term
    outline: Outline
    groups: Annotated[tuple[Keys, ...], Meta(min_length=1, max_length=2)]
    """The members according to its log, and the former ones if they still count."""
    left_under: DeviceKey | None
    contacts: Contacts


class Share(_Value, tag="share", frozen=True):
    term: Term
    share: Bytes16


ToLeader: TypeAlias = Holding | Stored | Retire | Measured
FromLeader: TypeAlias = Company | Lead | Store | Waiting | Reveal | Disclosure | Handover
Question: TypeAlias = Canvass | Stand | Fetch | Unwrap
Reply: TypeAlias = Status | Pledge | Store | Share

_TAGS = wire.tags_in(ToLeader | FromLeader | Question | Reply)


def is_of_succession(data: bytes) -> bool:
    """Whether a frame is one of these messages."""
    try:
        return wire.tag_of(data) in _TAGS
    except wire.Nonsense:
        return False
