"""What keeps a player signed in: a private file for each server, with a refresh token."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from game.store.files import read_limited, write_atomically
from game.store.locks import FileLock
from net.link import Key
from net.server.accounts.messages import Salt

FOLDER = "sign-ins"
MAX_BYTES = 64 * 1024


class SavedSignIn(Struct, frozen=True, kw_only=True):
    version: Literal[1] = 1
    key: Key
    """The player's. With another key imported, this sign-in no longer counts."""
    issuer: str
    client_id: str
    salt: Salt
    refresh_token: str

    def __repr__(self) -> str:
        return f"SavedSignIn({self.issuer})"


class SignInFile:
    """For any thread. It is read each time, as another process may have renewed the token."""

    def __init__(self, profile: Path, server: Key) -> None:
        self.path = profile / FOLDER / f"{server.hex()}.json"
        self.lock = threading.RLock()
        self._unwritten: SavedSignIn | None = None

    def load(self) -> SavedSignIn | None:
        """A file that cannot be read is no sign-in, and the next one replaces it."""
        return self._unwritten or _read(self.path)

    def others(self) -> list[SavedSignIn]:
        """The sign-ins at other servers."""
        paths = (path for path in self.path.parent.glob("*.json") if path != self.path)
        return [saved for path in paths if (saved := _read(path))]

    def save(self, saved: SavedSignIn) -> bool:
        """False if the disk fails. It is then kept until the player quits."""
        with self.lock:
            try:
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_atomically(self.path, msgspec.json.format(msgspec.json.encode(saved)))
            except OSError:
                self._unwritten = saved
                return False
            self._unwritten = None
            return True

    @contextmanager
    def renewing(self) -> Iterator[None]:
        """Raises `Locked` if another process is at it."""
        lock = FileLock(self.path.with_suffix(".lock"))
        try:
            yield
        finally:
            lock.release()

    def forget(self) -> None:
        with self.lock, suppress(OSError):
            self._unwritten = None
            self.path.unlink()


def _read(path: Path) -> SavedSignIn | None:
    try:
        return msgspec.json.decode(read_limited(path, MAX_BYTES), type=SavedSignIn)
    except (OSError, ValueError, RecursionError):
        return None
