"""Runs as the folder's Python starts. It lends PortAudio to a system that has none."""

import ctypes
import ctypes.util
import sys
from contextlib import suppress
from pathlib import Path

SPARE = Path(sys.executable).parent / "spare"

_find_on_system = ctypes.util.find_library


def find_library(name: str) -> str | None:
    found = _find_on_system(name)
    if found or name != "portaudio":
        return found
    spares = sorted(SPARE.iterdir())
    # The system's own copy of each comes first, so that its JACK still talks to its own server.
    lacking = [path for path in spares if not _loads(path.name)]
    # One loads only after those that it needs, so each round adds at least one.
    for _round in spares:
        lacking = [path for path in lacking if not _loads(str(path))]
    return next(str(path) for path in spares if path.name.startswith("libportaudio"))


def _loads(library: str) -> bool:
    with suppress(OSError):
        ctypes.CDLL(library)
        return True
    return False


if __name__ == "sitecustomize":
    ctypes.util.find_library = find_library
