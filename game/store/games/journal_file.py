"""A journal file: each change to a shelf, in order, so that any whole start of it is a past."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from engine import framing
from net.keeping import MemoryShelf
from net.limits import MAX_PLAYERS
from net.table.lobby import Count, Name, Word

KIND = "journal"
VERSION = 1
MAX_FILE_BYTES = 256 * 2**20


class Label(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a player needs in order to pick an unfinished game. It holds no secret."""

    stage: Literal["outside", "lobby", "playing", "filed"] = "outside"
    """`outside` until the device is let in; `filed` once its game is in the history."""
    table: bytes = b""
    code: Word = ""
    game: Word = ""
    title: Name = ""
    players: Annotated[tuple[Name, ...], Meta(max_length=MAX_PLAYERS)] = ()
    round: Count = 0
    lan: bool = False
    watching: bool = False
    served: bool = False


class Appended(Struct, tag="append", frozen=True, array_like=True):
    record: bytes


class Put(Struct, tag="put", frozen=True, array_like=True):
    slot: str
    value: bytes | None


class Labelled(Struct, tag="labelled", frozen=True, array_like=True):
    label: Label


Change: TypeAlias = Appended | Put | Labelled
_DECODER = msgspec.msgpack.Decoder(Change)


@dataclass
class Contents:
    shelf: MemoryShelf = field(default_factory=MemoryShelf)
    label: Label = field(default_factory=Label)

    @property
    def is_empty(self) -> bool:
        return not (self.shelf.records or self.shelf.slots)

    def apply(self, change: Change) -> None:
        match change:
            case Appended(record):
                self.shelf.append(record)
            case Put(slot, value):
                self.shelf.put(slot, value)
            case Labelled(label):
                self.label = label


def encode_change(change: Change) -> bytes:
    return framing.frame(msgspec.msgpack.encode(change))


def encode(contents: Contents) -> bytes:
    """The shortest file with these contents. Records come last, so a cut file keeps its slots."""
    changes: list[Change] = [Labelled(contents.label)]
    changes += [Put(slot, value) for slot, value in contents.shelf.slots.items()]
    changes += map(Appended, contents.shelf.records)
    return framing.header(KIND, VERSION) + b"".join(map(encode_change, changes))


def decode(data: bytes) -> tuple[Contents, framing.Flaw | None]:
    """As much as is whole, and what is wrong with the rest. Never raises."""
    scan, contents = framing.scan(data, KIND, VERSION), Contents()
    for record in scan.records:
        try:
            contents.apply(_DECODER.decode(record))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            return contents, "corrupt"
    # Every journal is made with a label, so one with no record at all has lost its end.
    return contents, scan.flaw or (None if scan.records else "torn")
