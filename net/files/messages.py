"""What two devices say about files. Each message has a stream of its own, so they keep no order."""

from typing import TypeAlias

from msgspec import Struct

from engine.files import Digest
from net.table.lobby import Count


class _Message(Struct, frozen=True, array_like=True):
    sha256: Digest


class Want(_Message, tag="want", frozen=True):
    """Asks for the piece that starts at this byte."""

    at: Count


class Piece(_Message, tag="piece", frozen=True):
    at: Count
    data: bytes


class Lack(_Message, tag="lack", frozen=True):
    """The other answer to a `Want`: the file is not here, or the table does not name it."""

    at: Count


class Have(_Message, tag="have", frozen=True):
    """A file that was lacking has come."""


Message: TypeAlias = Want | Piece | Lack | Have
