"""The boundary between a table and whatever carries its bytes.

A table is a `Node`: it is told what happened and when, and it answers through `Links`. Neither
side reads a clock or touches a socket, so one table runs unchanged on QUIC and in a simulation.
Every device can both call and be called. Everything here belongs to one thread, and no method of
`Links` calls back into the node: what it causes arrives later, as an event.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Protocol, TypeAlias

KEY_BYTES = 32
TABLE_ID_BYTES = 16
SECRET_BYTES = 16
RELAYED_PREFIX = "240."

Key: TypeAlias = bytes
"""A device's public ed25519 key."""

TableId: TypeAlias = bytes
"""Names a table for its whole life, whoever hosts it."""

LinkId: TypeAlias = int
"""Names one connection on one device. It is never used twice."""

Entropy: TypeAlias = Callable[[int], bytes]
"""Gives so many unpredictable bytes. Like `now` it is handed in, so a simulation can repeat it."""


class Address(NamedTuple):
    """An IPv4 address, in digits, and a UDP port."""

    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"

    @property
    def is_relayed(self) -> bool:
        """Whether it stands for a way through a relay, and so means nothing to another device."""
        return self.host.startswith(RELAYED_PREFIX)


class CloseReason(StrEnum):
    """Why the transport ended a link. A peer that closes one gives a reason of its own."""

    NO_ANSWER = "no_answer"
    WRONG_KEY = "wrong_key"
    LOST = "lost"
    TOO_LARGE = "too_large"
    TOO_SLOW = "too_slow"
    NONSENSE = "nonsense"
    SHUT_DOWN = "shut_down"
    OFFLINE = "offline"


@dataclass(frozen=True, slots=True)
class Opened:
    """Both ends have proved their keys. `key` and `address` are the peer's."""

    link: LinkId
    key: Key
    address: Address
    inbound: bool


@dataclass(frozen=True, slots=True)
class Received:
    """One whole frame, in the order of sending."""

    link: LinkId
    data: bytes


@dataclass(frozen=True, slots=True)
class FileReceived:
    """One whole file. Files keep no order among themselves or with frames."""

    link: LinkId
    data: bytes


@dataclass(frozen=True, slots=True)
class DatagramReceived:
    """One datagram. Others may have been lost or overtaken."""

    link: LinkId
    data: bytes


@dataclass(frozen=True, slots=True)
class Closed:
    """A link's last event, or the only one of a call that failed.

    `reason` is a `CloseReason`, or the short text that the peer closed with.
    """

    link: LinkId
    reason: str


LinkEvent: TypeAlias = Opened | Received | FileReceived | DatagramReceived | Closed


class Links(Protocol):
    """A device's connections. Sending on a link that is not open does nothing."""

    @property
    def addresses(self) -> tuple[Address, ...]:
        """Where others may reach this device, likeliest first. Empty without a network."""

    def connect(self, addresses: Sequence[Address], key: Key | None, now: float) -> LinkId:
        """Call all the addresses at once and keep the first that works: `Opened` or `Closed`.

        Only the holder of `key` is accepted; with None, whoever answers.
        """

    def send(self, link: LinkId, data: bytes) -> None:
        """Queue a frame: reliable and ordered."""

    def send_file(self, link: LinkId, data: bytes) -> None:
        """Queue a file: reliable, and on a stream of its own so that no frame waits behind it."""

    def send_datagram(self, link: LinkId, data: bytes) -> None:
        """Send at most `MAX_DATAGRAM_BYTES`, once."""

    def close(self, link: LinkId, reason: str) -> None:
        """Deliver what is queued, then hang up; or give up a call.

        The peer gets `Closed` with the reason. This side gets no further event for the link.
        """

    def limit(self, link: LinkId, frame_bytes: int, file_bytes: int = 0) -> None:
        """Set the largest frame and file that the peer may send; one larger closes the link.

        It holds from the very next frame, even one that has already arrived. A link that called
        us starts at `MAX_HELLO_BYTES` and no files; one that we called, at `MAX_VIEW_BYTES` and
        `MAX_FILE_BYTES`.
        """

    def address_of(self, link: LinkId) -> Address | None:
        """Where the peer is now, or None if the link is not open."""

    def round_trip(self, link: LinkId) -> float | None:
        """The smoothed round trip in seconds, or None if the link is not open."""

    def heard_at(self, link: LinkId) -> float | None:
        """When a packet last came, or None if the link is not open or has no packets."""


class Node(Protocol):
    """What runs on top of `Links`."""

    def on_link(self, event: LinkEvent, now: float) -> None:
        """Handle one event."""

    def tick(self, now: float) -> None:
        """Do what is due. Called when `next_timer` has come, and perhaps more often."""

    def next_timer(self) -> float | None:
        """When `tick` is next needed, or None if nothing is waiting for time to pass."""
