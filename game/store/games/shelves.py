"""The `Shelf` on disk. A change is with the system before its call returns, and synced soon."""

import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from io import FileIO
from pathlib import Path

from game.i18n import _
from game.store.files import write_atomically
from game.store.games import journal_file
from game.store.games.journal_file import Appended, Change, Contents, Label, Labelled, Put
from game.store.locks import FileLock

SYNC_GAP_SECONDS = 0.2
"""The least time between two syncs, which spares the disk when bots play at full speed."""
SLACK_BYTES = 4 * 2**20
"""A file is written afresh once it has doubled and grown by this much, to shed replaced slots."""


class DiskShelf:
    """Made by `Journals`, and the holder of its file's lock until `close`. Any thread may use it.

    Without `writable`, the file is left exactly as it is.
    """

    def __init__(
        self, path: Path, lock: FileLock, contents: Contents, *, writable: bool = True
    ) -> None:
        self.path = path
        self._lock, self._contents, self._writable = lock, contents, writable
        self._file: FileIO | None = None
        self._size = self._fresh_size = 0
        self._notices: list[str] = []
        self._has_failed = False
        self._changing = threading.RLock()
        self._syncing = threading.Lock()
        self._dirty, self._closed = threading.Event(), threading.Event()
        self.is_saved = False
        """Whether the file holds all that the shelf does."""
        self._rewrite()
        threading.Thread(target=self._keep_syncing, name="journal", daemon=True).start()

    @property
    def records(self) -> Sequence[bytes]:
        return self._contents.shelf.records

    @property
    def label(self) -> Label:
        return self._contents.label

    @property
    def is_empty(self) -> bool:
        return self._contents.is_empty

    def append(self, *records: bytes) -> None:
        self._change(*map(Appended, records))

    def replace(self, records: Sequence[bytes]) -> None:
        with self._changing:
            self._contents.shelf.replace(records)
            self._rewrite()

    def get(self, slot: str) -> bytes | None:
        return self._contents.shelf.get(slot)

    def put(self, slot: str, value: bytes | None) -> None:
        if value != self.get(slot):
            self._change(Put(slot, value))

    def relabel(self, label: Label) -> None:
        if label != self.label:
            self._change(Labelled(label))

    def notice(self, text: str) -> None:
        with self._changing:
            self._notices.append(text)

    def take_notices(self) -> list[str]:
        """Translated sentences that the player should see, each given once."""
        with self._changing:
            notices, self._notices = self._notices, []
        return notices

    def close(self, *, keep: bool = True) -> None:
        """Sync the file, or without `keep` delete it. Calling it again does nothing."""
        with self._changing:
            if self._closed.is_set():
                return
            if keep and not self.is_saved:
                self._rewrite()  # There may be room by now.
            elif keep:
                self._sync()
            self._close_file()
            deletes = self._writable and not keep
            if deletes:
                with suppress(OSError):
                    self.path.unlink()
            self._writable = False
            self._lock.release(remove=deletes)
            self._closed.set()
            self._dirty.set()

    def _change(self, *changes: Change) -> None:
        with self._changing:
            for change in changes:
                self._contents.apply(change)
            if self._file is None:
                return
            if self._size > 2 * self._fresh_size + SLACK_BYTES:
                self._rewrite()
                return
            data = memoryview(b"".join(map(journal_file.encode_change, changes)))
            try:
                written = 0
                while written < len(data):
                    written += self._file.write(data[written:])
            except OSError as error:
                with suppress(OSError):
                    self._file.truncate(self._size)
                self._fail(error)
            else:
                self._size += written
                self._dirty.set()

    def _rewrite(self) -> None:
        if not self._writable:
            return
        self._close_file()  # Windows replaces no file that is open.
        data = journal_file.encode(self._contents)
        try:
            write_atomically(self.path, data)
            self._file = FileIO(self.path, "ab")
        except OSError as error:
            self._fail(error)
        else:
            self._size = self._fresh_size = len(data)
            self.is_saved = True

    def _keep_syncing(self) -> None:
        while self._dirty.wait():
            self._dirty.clear()
            self._sync()
            if self._closed.wait(SYNC_GAP_SECONDS):
                return

    def _sync(self) -> None:
        """Appends do not wait for this, so a slow disk does not slow the table."""
        try:
            with self._syncing:
                if self._file:
                    os.fsync(self._file.fileno())
        except OSError as error:
            with self._changing:
                self._fail(error)

    def _close_file(self) -> None:
        with self._syncing, suppress(OSError):
            file, self._file = self._file, None
            if file:
                file.close()

    def _fail(self, error: OSError) -> None:
        self._close_file()
        self.is_saved = False
        if not self._has_failed:
            self._has_failed = True
            self.notice(unsaved_words(self.path, error))


def unsaved_words(path: Path, error: OSError) -> str:
    return _(
        "This game cannot be saved in {path} ({cause}). You can play on.",
        path=path.parent,
        cause=error.strerror or error,
    )
