"""The boundary between a table and wherever a device keeps files."""

from typing import Protocol

from engine.files import Digest, FileRef


class Store(Protocol):
    """Its calls may take long, so the network thread makes none. None raises for a bad disk."""

    def holds(self, file: FileRef) -> bool:
        """Whether it is here, whole, and of the kind that its name says."""

    def accept(self, file: FileRef, data: bytes) -> bool:
        """Keep a file from another device, if it decodes as what its name says."""

    def keep(self, data: bytes) -> Digest:
        """Keep a file that is known to be sound."""

    def read(self, sha256: Digest) -> bytes | None:
        """A whole file, if it is here and has that hash."""

    def piece(self, sha256: Digest, at: int, size: int) -> bytes | None:
        """Part of a file, unchecked."""
