"""A table's records as the bodies of sealed ones, and back."""

from collections.abc import Sequence

from msgspec.structs import replace

from net import wire
from net.limits import MAX_LOG_BYTES
from net.link import Key
from net.succession.log import Log
from net.succession.sealing import Unreadable, unseal
from net.table.records import Begun, Founded, Record


def seats_in(records: Sequence[Record]) -> list[Key | None]:
    """Each seat's device in the latest match of these records."""
    begun = next((r.change for r in reversed(records) if isinstance(r.change, Begun)), None)
    return [who.key for who in begun.lobby.players] if begun else []


def pack(record: Record, seats: Sequence[Key | None]) -> bytes:
    """A seat stands for its key, so that every bid fits the smallest size, whoever made it."""
    if record.origin and record.origin[0] in seats:
        key, command = record.origin
        record = replace(record, origin=(bytes([seats.index(key)]), command))
    return wire.encode(record)


def open_log(log: Log, reading_key: bytes) -> list[Record]:
    """Every record in the log. Raises `Unreadable`."""
    bodies = [
        unseal(reading_key, sealed.term, index, sealed.body)
        for index, sealed in enumerate(log.records, log.first)
        if sealed.body
    ]
    try:
        bodies = [wire.inflated(body, MAX_LOG_BYTES) for body in bodies]
        records = wire.decode(bodies[0], list[Record]) if bodies else []
        keys = {bytes([seat]): key for seat, key in enumerate(seats_in(records)) if key}
        for body in bodies[1:]:
            record = wire.decode(body, Record)
            if record.origin and record.origin[0] in keys:
                record = replace(record, origin=(keys[record.origin[0]], record.origin[1]))
            records.append(record)
    except wire.Nonsense as error:
        raise Unreadable(str(error)) from None
    if not (records and isinstance(records[0].change, Founded)):
        raise Unreadable("no founding record")
    return records
