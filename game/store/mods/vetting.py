"""Whether a file from another device is what its name says. It is decoded to find out."""

import tempfile
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from engine.files import FileRef
from engine.mods.art import open_picture, open_sound
from engine.mods.bundle import Bundle
from game.store.mods.bundles import read_bundle
from net import wire
from net.files.sets import INDEX


def unzipped(name: str, data: bytes) -> Bundle:
    """The mod in a zip that is only bytes. Raises `ModError` or `OSError`."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "mod.zip")
        path.write_bytes(data)
        return Bundle(name, read_bundle(path).files)


def _decode_picture(data: bytes) -> None:
    with open_picture(data) as picture:
        picture.load()


def _decode_sound(data: bytes) -> None:
    with open_sound(data) as sound:
        sound.readframes(len(data))


class _Kind(NamedTuple):
    """No two start alike, so a file that was let in as one kind cannot later pass for another."""

    starts: tuple[bytes, ...]
    decode: Callable[[bytes], object]


_PICTURE = _Kind((b"\x89PNG", b"\xff\xd8"), _decode_picture)
_KINDS = {
    **dict.fromkeys((".png", ".jpg", ".jpeg"), _PICTURE),
    ".wav": _Kind((b"RIFF",), _decode_sound),
    ".zip": _Kind((b"PK",), lambda data: unzipped("", data)),
}
_INDEX = _Kind((b"",), lambda data: wire.decode_any(data, tuple[FileRef, ...]))


def _kind_of(name: str) -> _Kind | None:
    return _INDEX if name == INDEX else _KINDS.get(PurePosixPath(name).suffix.lower())


def starts_right(name: str, data: bytes) -> bool:
    kind = _kind_of(name)
    return kind is not None and data.startswith(kind.starts)


def is_sound(name: str, data: bytes) -> bool:
    kind = _kind_of(name)
    if kind is None or not data.startswith(kind.starts):
        return False
    # A decoder that is fed a stranger's bytes may fail in any way at all.
    try:
        kind.decode(data)
    except Exception:
        return False
    return True
