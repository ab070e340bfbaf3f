"""A lock between processes, which the system lifts when its holder dies."""

import os
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "win32":
    import msvcrt

    def _try_lock(descriptor: int) -> bool:
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        return True

else:
    import fcntl

    def _try_lock(descriptor: int) -> bool:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True


class Locked(Exception):
    """Someone else holds the lock."""


class FileLock:
    """Taken when it is made, without waiting. Raises `Locked`.

    A disk that is read-only or has no locks must not stop play, so there it excludes nobody.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._descriptor: int | None = None
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            self._descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
            if not _try_lock(self._descriptor):
                self.release()
                raise Locked(path)

    def release(self, *, remove: bool = False) -> None:
        """Only `remove` the lock's file once what it guarded is gone: others may have it open."""
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None
        if remove:
            with suppress(OSError):
                self._path.unlink()
