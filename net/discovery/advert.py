"""What a table says about itself to the whole network."""

import msgspec

from net.link import Address, Key, TableId

BEACON_EPOCH = 0
"""Marks the advert of a device that is looking for its table. It is never listed."""
MARK_BYTES = 4
MAX_MARKS = 40


class Advert(msgspec.Struct, frozen=True, kw_only=True):
    """One table, as its host describes it."""

    id: TableId
    code: str
    key: Key
    epoch: int = 1
    name: str
    game: str
    players: int
    seats: int
    colours: tuple[int, ...] = ()
    """The colour of each seat that is taken, as an index into the players' palette."""
    spectators: int = 0
    spectators_allowed: bool = True
    mods: tuple[str, ...] = ()
    format: str = ""
    """The name of its `format` rule's value, in a game that has one."""
    version: str
    password: bool = False
    started: bool = False
    round: int = 0
    people: bytes = b""
    """A mark for each person there, which only someone who has their key can recognise."""


class Listing(msgspec.Struct, frozen=True):
    """A table that answers."""

    advert: Advert
    address: Address
    """The address that works best."""
    latency: float
    """The round trip to it, in seconds."""
    addresses: tuple[Address, ...]
    """All that answer, best first."""
