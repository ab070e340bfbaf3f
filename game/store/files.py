"""Writing files so that a crash leaves the old one or the new one, and never half of either."""

import itertools
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

REPLACE_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2) if sys.platform == "win32" else ()
"""Windows replaces no file while a reader, an indexer or a virus scanner has it open."""


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file, readable by its owner alone. Raises `OSError`."""
    # Resolved, so that a file which someone keeps as a link stays one.
    path = path.resolve()
    with _draft(path, data) as draft:
        replace_file(draft, path)


def replace_file(draft: Path, path: Path) -> None:
    """Put a finished file in its place, outwaiting a brief reader. Raises `OSError`."""
    for pause in REPLACE_PAUSES:
        try:
            draft.replace(path)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    draft.replace(path)


def create_atomically(path: Path, data: bytes) -> None:
    """Like `write_atomically`, but raises `FileExistsError` if another process got there first."""
    with _draft(path, data) as draft:
        try:
            os.link(draft, path)
        except OSError:
            if path.exists():
                raise FileExistsError(path) from None
            replace_file(draft, path)  # FAT and some network disks have no hard links.


def set_aside(path: Path) -> Path:
    """Rename a damaged file to a name that is not taken, and return that. Raises `OSError`."""
    return path.rename(_aside(path))


def copy_aside(path: Path) -> Path:
    """Like `set_aside`, but the file also stays where it is."""
    kept = _aside(path)
    create_atomically(kept, path.read_bytes())
    return kept


def _aside(path: Path) -> Path:
    suffixes = itertools.chain([""], (f"-{n}" for n in itertools.count(2)))
    names = (path.with_name(f"{path.name}.damaged{suffix}") for suffix in suffixes)
    return next(name for name in names if not name.exists())


def free_path(wanted: Path) -> Path:
    """The path itself or, if it is taken, the first free one with a number."""
    numbered = (wanted.with_stem(f"{wanted.stem}-{n}") for n in itertools.count(2))
    paths = itertools.chain([wanted], numbered)
    return next(path for path in paths if not os.path.lexists(path))


def read_limited(path: Path, limit: int) -> bytes:
    """A small file's bytes. Raises `OSError`, or `ValueError` if there are more than `limit`."""
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise ValueError(f"it is larger than {limit:,} bytes")
    return data


@contextmanager
def _draft(path: Path, data: bytes) -> Iterator[Path]:
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)
