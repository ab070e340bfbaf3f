"""Files of checked records, from which all that is whole can be read whatever befell the rest.

A file is one line, `parlour-KIND VERSION`, and then frames. A frame is a record's length, the
CRC-32 of that length, the CRC-32 of the record (each four bytes, big-endian), and the record.
The length has a check of its own so that a damaged one is not taken for a write that was cut off.
"""

import re
import struct
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias
from zlib import crc32

_FRAME = struct.Struct(">III")
_HEADER = re.compile(rb"parlour-([a-z]{1,16}) ([1-9][0-9]{0,5})\n")

Flaw: TypeAlias = Literal["torn", "corrupt", "newer", "foreign"]
"""Ends inside a record; fails a check; is of a later version; is not this kind of file at all."""


class Scan(NamedTuple):
    """What a file holds: its records up to the first flaw, which end at byte `whole`."""

    records: list[bytes]
    whole: int
    version: int
    flaw: Flaw | None = None


def header(kind: str, version: int) -> bytes:
    return f"parlour-{kind} {version}\n".encode()


def frame(record: bytes) -> bytes:
    return _FRAME.pack(len(record), _length_check(len(record)), crc32(record)) + record


def pack(kind: str, version: int, records: Iterable[bytes]) -> bytes:
    """A whole file."""
    return header(kind, version) + b"".join(map(frame, records))


def scan(data: bytes, kind: str, newest: int) -> Scan:
    """Read any bytes at all as a file of this kind, of a version up to `newest`. Never raises."""
    found = _HEADER.match(data)
    if not found or found[1] != kind.encode():
        return Scan([], 0, 0, "torn" if header(kind, newest).startswith(data) else "foreign")
    version, at = int(found[2]), found.end()
    if version > newest:
        return Scan([], 0, version, "newer")
    records: list[bytes] = []
    while at < len(data):
        record = _record_at(data, at)
        if not isinstance(record, bytes):
            return Scan(records, at, version, record)
        records.append(record)
        at += _FRAME.size + len(record)
    return Scan(records, at, version)


def _record_at(data: bytes, at: int) -> bytes | Flaw:
    start = at + _FRAME.size
    if start > len(data):
        return "torn"
    length, length_check, record_check = _FRAME.unpack_from(data, at)
    if length_check != _length_check(length):
        # After a power cut, a file may have grown without its last bytes having been written.
        return "corrupt" if data[at:].strip(b"\0") else "torn"
    if start + length > len(data):
        return "torn"
    record = data[start : start + length]
    return record if crc32(record) == record_check else "corrupt"


def _length_check(length: int) -> int:
    return crc32(length.to_bytes(4, "big"))
