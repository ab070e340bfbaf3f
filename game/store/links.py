"""Handing a link to the window that is already open, through two files in the profile folder.

Files need no socket, work on every system, and are as private as the folder. Whoever removes the
link's file has it, so a link is opened once even if the window wakes as its sender gives up.
"""

import time
from contextlib import suppress
from pathlib import Path

from game.store.files import read_limited, write_atomically

OPEN_FILE = "window.open"
LINK_FILE = "window.link"
LABEL = "parlour-link 1"
MAX_BYTES = 16 * 1024
LOOK_SECONDS = 0.2
ANSWER_SECONDS = 3.0
"""After this long, the mark of an open window is taken to be left from a crash."""


def hand_over(folder: Path, link: str, patience: float = ANSWER_SECONDS) -> bool:
    """Whether an open window of this profile has taken the link."""
    path = folder / LINK_FILE
    try:
        if not (folder / OPEN_FILE).exists():
            return False
        write_atomically(path, f"{LABEL}\n{link}\n".encode(errors="replace"))
    except OSError:
        return False
    give_up = time.monotonic() + patience
    while path.exists() and time.monotonic() < give_up:
        time.sleep(LOOK_SECONDS / 10)
    try:
        path.unlink()
    except OSError as error:
        return isinstance(error, FileNotFoundError)
    return False


class Letterbox:
    """The window's end. In a folder that cannot be written, no link ever comes."""

    def __init__(self, folder: Path) -> None:
        self._mark, self._link = folder / OPEN_FILE, folder / LINK_FILE
        self._look_at = 0.0
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            self._link.unlink(missing_ok=True)

    def take(self, now: float) -> str | None:
        """The link that has come, if any. Cheap enough to ask on every frame."""
        if now < self._look_at:
            return None
        self._look_at = now + LOOK_SECONDS
        try:
            # Another window of this profile may have taken the mark with it.
            if not self._mark.exists():
                self._mark.touch()
            data = read_limited(self._link, MAX_BYTES)
            self._link.unlink()
        except (OSError, ValueError):
            return None
        label, _, link = data.decode(errors="replace").partition("\n")
        return link.strip() if label == LABEL else None

    def close(self) -> None:
        with suppress(OSError):
            self._mark.unlink()
