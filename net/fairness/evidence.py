"""What a player's device keeps of a match, to hold the host to it when the records are opened."""

import itertools
from typing import Literal

from msgspec import Struct

from engine.match import digest
from engine.rules import Seat
from net import wire
from net.keeping import Shelf
from net.table.lobby import Lobby

NOTES_SLOT = "audit"
MARKS_PER_SLOT = 16
"""A slot is written whole after each update, so each is kept small."""


class Notes(Struct, frozen=True):
    """Which match the evidence is of, and this device's share in its seed."""

    table: bytes = b""
    match: int = 0
    commitment: bytes | None = None
    part: bytes | None = None
    redrawn: bool = False
    """The host took back a commitment after it had been given this device's part."""
    started: int | None = None
    """When this device first saw the game, in seconds since 1970."""


class Mark(Struct, frozen=True, array_like=True):
    """The digest of something that these seats were shown at an entry."""

    seq: int
    of: Literal["table", "view", "events"]
    seats: tuple[Seat, ...]
    digest: str


def table_digest(lobby: Lobby) -> str:
    """Of who could add to the seed, and of whether chance was to say who starts."""
    return digest((lobby.host, [who.key for who in lobby.players], lobby.settings.first))


class Evidence:
    """One match's notes and marks, on a shelf. A slot that cannot be read counts as empty."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self.notes = Notes()
        self.marks: list[Mark] = []
        try:
            self.notes = wire.decode(shelf.get(NOTES_SLOT) or b"", Notes)
            while len(self.marks) % MARKS_PER_SLOT == 0:
                page = wire.decode(shelf.get(_slot(len(self.marks))) or b"", list[Mark])
                if not page:
                    break
                self.marks += page
        except wire.Nonsense:
            pass

    def begin(self, notes: Notes) -> None:
        """Forget the last match. Its marks go first, so that a crash never mixes two matches."""
        slots = map(_slot, itertools.count(0, MARKS_PER_SLOT))
        for slot in reversed(list(itertools.takewhile(self._shelf.get, slots))):
            self._shelf.put(slot, None)
        self.marks = []
        self.note(notes)

    def note(self, notes: Notes) -> None:
        self.notes = notes
        self._shelf.put(NOTES_SLOT, wire.encode(notes))

    def mark(self, mark: Mark) -> None:
        start = len(self.marks) - len(self.marks) % MARKS_PER_SLOT
        self.marks.append(mark)
        self._shelf.put(_slot(start), wire.encode(self.marks[start:]))


def _slot(first_mark: int) -> str:
    return f"{NOTES_SLOT}-{first_mark // MARKS_PER_SLOT}"
