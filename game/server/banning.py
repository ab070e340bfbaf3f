"""Changing a server's bans from outside it. Both functions raise `BanError`."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from game.store.files import write_atomically
from game.store.locks import FileLock, Locked
from net.server.operating.bans import FILE_NAME, Ban, BanError, encode_bans, read_bans

LOCK_FILE = "bans.lock"


def in_force(folder: Path, date: float) -> dict[str, Ban]:
    return {ban.target: ban for ban in read_bans(folder / FILE_NAME) if ban.holds(date)}


@contextmanager
def changing(folder: Path, date: float) -> Iterator[dict[str, Ban]]:
    """The bans by target, which are stored as the block leaves them."""
    try:
        with ExitStack() as undo:
            undo.callback(FileLock(folder / LOCK_FILE).release)
            yield (listed := in_force(folder, date))
            write_atomically(folder / FILE_NAME, encode_bans(list(listed.values())))
    except Locked:
        raise BanError("Another command is changing the bans. Try again.") from None
    except OSError as error:
        raise BanError(f"The bans in {folder} cannot be changed: {error.strerror}.") from None
