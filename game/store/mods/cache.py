"""Pictures and sounds by their SHA-256: those of this device's mods, and those that tables sent."""

import logging
import os
import threading
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from engine.files import Digest, FileRef, digest_of
from engine.mods.bundle import MAX_BUNDLE_BYTES, MIB, Bundle
from game.store import home
from game.store.files import read_limited, write_atomically
from game.store.mods import vetting

FOLDER = Path("cache", "files-1")
"""The number is the format's version."""
MAX_DISK_BYTES = 1024 * MIB
MAX_MEMORY_BYTES = 3 * MAX_BUNDLE_BYTES
STACKS_REMEMBERED = 4
LARGEST_BYTES = 2 * MAX_BUNDLE_BYTES

log = logging.getLogger(__name__)


class FileCache:
    """A `Store`, for any thread. What `read` gives has the right hash.

    Past its limits, the file that was used longest ago goes. No call raises because the disk
    fails: a file that cannot be written stays in memory.
    """

    def __init__(self, folder: Path, limit: int = MAX_DISK_BYTES) -> None:
        self.folder, self._limit = folder, limit
        self.arrivals = 0
        """Rises with each new file. Whoever lacked one looks again when this has changed."""
        self._lock = threading.Lock()
        self._memory: dict[Digest, bytes] = {}
        self._in_memory = 0
        self._stacks: deque[tuple[object, tuple[Bundle, ...]]] = deque(maxlen=STACKS_REMEMBERED)
        self._on_disk: int | None = None

    def read(self, sha256: Digest) -> bytes | None:
        """A file, or None if it has not come. A damaged one is removed, to be fetched again."""
        if (data := self._memory.get(sha256)) is not None:
            return data
        path = self.folder / sha256
        with suppress(OSError):
            with suppress(ValueError):
                data = read_limited(path, LARGEST_BYTES)
            if data is not None and digest_of(data) == sha256:
                with suppress(OSError):
                    os.utime(path)
                return data
            path.unlink()
        return None

    def lend(self, bundles: Iterable[Bundle], content: object = None) -> None:
        """Make the art of loaded mods readable. Nothing is written until a table uses it."""
        stack = tuple(bundles)
        self._stacks.appendleft((content, stack))
        for bundle in stack:
            for name, data in bundle.files.items():
                if not name.endswith(".toml"):
                    self._remember(digest_of(data), data)

    def bundles_of(self, content: object) -> tuple[Bundle, ...]:
        """The mods that made some content, if they were lent a moment ago."""
        return next((stack for made, stack in list(self._stacks) if made == content), ())

    def holds(self, file: FileRef) -> bool:
        """A lent file is written too, so that a stored game has it when its mod is gone."""
        data = self.read(file.sha256)
        if data is None or len(data) != file.size or not vetting.starts_right(file.name, data):
            return False
        if file.sha256 in self._memory:
            self.keep(data)
        return True

    def accept(self, file: FileRef, data: bytes) -> bool:
        if is_sound := vetting.is_sound(file.name, data):
            self.keep(data)
        return is_sound

    def piece(self, sha256: Digest, at: int, size: int) -> bytes | None:
        if (data := self._memory.get(sha256)) is not None:
            return data[at : at + size]
        with suppress(OSError), (self.folder / sha256).open("rb") as file:
            file.seek(at)
            return file.read(size)
        return None

    def keep(self, data: bytes) -> Digest:
        """Store a file that is known to be sound. It waits for the disk."""
        sha256 = digest_of(data)
        path = self.folder / sha256
        try:
            if not path.exists():
                self._make_room(len(data))
                write_atomically(path, data)
                self.arrivals += 1
        except OSError as error:
            log.warning("A file cannot be cached in %s: %s", self.folder, error)
            self._remember(sha256, data)
        return sha256

    def _remember(self, sha256: Digest, data: bytes) -> None:
        with self._lock:
            is_new = self._memory.pop(sha256, None) is None
            self._memory[sha256] = data
            if is_new:
                self._in_memory += len(data)
                self.arrivals += 1
            while self._in_memory > MAX_MEMORY_BYTES:
                self._in_memory -= len(self._memory.pop(next(iter(self._memory))))

    def _make_room(self, size: int) -> None:
        """The folder is listed only at first and when it seems full, since others may share it."""
        if self._on_disk is None or self._on_disk + size > self._limit:
            files = self._oldest_first()
            self._on_disk = sum(each for _, each, _ in files)
            if self._on_disk + size > self._limit:
                for _, each, path in files:
                    if self._on_disk + size <= self._limit * 0.9:
                        break
                    path.unlink(missing_ok=True)
                    self._on_disk -= each
        self._on_disk += size

    def _oldest_first(self) -> list[tuple[float, int, Path]]:
        found = []
        for path in self.folder.glob("*"):
            with suppress(FileNotFoundError):
                status = path.stat()
                found.append((status.st_mtime, status.st_size, path))
        return sorted(found)


def file_cache(profile: Path | None = None) -> FileCache:
    """The one cache of a profile folder, by default `home()`."""
    return _cache_in((profile or home()) / FOLDER)


_cache_in = cache(FileCache)
