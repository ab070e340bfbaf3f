"""The files that a table names. They come in sets, and a device fetches a set whole or not at all.

So what it asks for says nothing of what it is looking at.
"""

from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from engine.files import FileRef, files_in
from net import limits, wire
from net.link import Key
from net.table.lobby import CONTENT_SET, MODS_SET, FileSet, Lobby
from net.table.reasons import Denial
from net.table.requests import Offer

INDEX = "index"
_Index = Annotated[tuple[FileRef, ...], Meta(max_length=limits.MAX_FILES_IN_SET)]


def describe(name: str, files: Sequence[FileRef]) -> tuple[FileSet, bytes]:
    """A set with no owner yet, and its index: the file that lists the others."""
    index = wire.encode(files)
    return FileSet(name, FileRef.of(INDEX, index), len(files), sum(f.size for f in files)), index


def read_index(named: FileSet, index: bytes) -> tuple[FileRef, ...]:
    """Raises `Nonsense` unless it lists just as much as the set says."""
    files: tuple[FileRef, ...] = wire.decode_any(index, _Index)
    if (len(files), sum(file.size for file in files)) != (named.count, named.size):
        raise wire.Nonsense("not the set that was announced")
    return files


def is_too_large(named: FileSet) -> bool:
    most = limits.MAX_OFFER_BYTES if named.owner else limits.MAX_SET_BYTES
    return (
        named.size > most
        or named.count > limits.MAX_FILES_IN_SET
        or named.index.size > limits.MAX_INDEX_BYTES
    )


def size_limit(named: FileSet, file: FileRef) -> int:
    is_bundle = named.name == MODS_SET and PurePosixPath(file.name).suffix == ".zip"
    return limits.MAX_ZIP_BYTES if is_bundle else limits.MAX_FILE_BYTES


def with_content(lobby: Lobby, content: object) -> Lobby:
    """The lobby with the files of new content in place of the old, and no bundles.

    Raises `Denial` if the content could not reach a guest.
    """
    packed = wire.encode(content)
    is_heavy = len(packed) > limits.MAX_CONTENT_BYTES
    if is_heavy or len(wire.deflated(packed)) > limits.MAX_DEFLATED_CONTENT_BYTES:
        raise Denial("large_content")
    named, _ = describe(CONTENT_SET, files_in(content))
    if is_too_large(named):
        raise Denial("large_files")
    offers = tuple(each for each in lobby.files if each.owner)
    return replace(lobby, files=(named, *offers) if named.count else offers)


def with_offer(lobby: Lobby, key: Key, offer: Offer) -> Lobby:
    """The lobby with a device's set in place of its last of that name. Raises `Denial`."""
    is_bundles = offer.files.name == MODS_SET
    named = replace(offer.files, owner=None if is_bundles else key)
    if named.name == CONTENT_SET or (is_bundles and key != lobby.host):
        raise Denial("host_only")
    if not (is_bundles or lobby.seats_of(key)):
        raise Denial("not_seated")
    if is_bundles and offer.mods != lobby.settings.mods:
        return lobby
    files = [each for each in lobby.files if (each.owner, each.name) != (named.owner, named.name)]
    files += [named] if named.count else []
    if is_too_large(named) or sum(each.owner == key for each in files) > limits.MAX_OFFERS:
        raise Denial("large_files")
    return replace(lobby, files=tuple(files))
