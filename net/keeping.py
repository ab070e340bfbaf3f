"""What a device keeps of one table so that the game outlives the process.

The table's code does no I/O, so it is handed a `Shelf`: a list of opaque records and a few
named slots. The application keeps shelves on disk; simulations keep them in memory.
"""

from collections.abc import Sequence
from typing import Protocol


class Shelf(Protocol):
    """One table's records and slots on one device.

    Once a call returns, what it wrote survives the death of the process. No call raises
    because the disk fails: the shelf goes on from memory, and its owner tells the player.
    """

    @property
    def records(self) -> Sequence[bytes]:
        """Every record, oldest first."""

    def append(self, *records: bytes) -> None:
        """Add `records` at the end."""

    def replace(self, records: Sequence[bytes]) -> None:
        """Swap all the records for `records` in one step: a crash leaves the old or the new."""

    def get(self, slot: str) -> bytes | None:
        """What was last put in `slot`."""

    def put(self, slot: str, value: bytes | None) -> None:
        """Replace `slot` whole, or empty it with None."""


class MemoryShelf:
    """A shelf that lasts as long as the object, so it survives a simulated kill."""

    def __init__(self) -> None:
        self._records: list[bytes] = []
        self._slots: dict[str, bytes] = {}

    @property
    def records(self) -> Sequence[bytes]:
        return self._records

    @property
    def slots(self) -> dict[str, bytes]:
        return dict(self._slots)

    def append(self, *records: bytes) -> None:
        self._records.extend(records)

    def replace(self, records: Sequence[bytes]) -> None:
        self._records = list(records)

    def get(self, slot: str) -> bytes | None:
        return self._slots.get(slot)

    def put(self, slot: str, value: bytes | None) -> None:
        if value is None:
            self._slots.pop(slot, None)
        else:
            self._slots[slot] = value
