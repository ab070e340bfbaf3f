"""Folders and zips read into bundles, and bundles into zips. Nothing is unpacked on disk."""

import os
import stat
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from pathlib import Path

from engine.mods.bundle import (
    MAX_BUNDLE_BYTES,
    MAX_PICTURE_PIXELS,
    MIB,
    PICTURES,
    Bundle,
    Member,
    gather,
    is_litter,
    refusal,
)
from engine.mods.problems import ModError, Place, Report

MAX_ZIP_BYTES = MAX_BUNDLE_BYTES + 4 * MIB
"""A full bundle that does not compress, with the zip's own records."""

ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""The others unpack without bound, whatever size they declare."""
ZIP_ENCRYPTED = 0x1
ZIP_UNIX = 3
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
LINK_MEND = "is a link, which could leave the bundle; put a copy here instead"


def read_bundle(path: Path) -> Bundle:
    """The mod in a folder or zip. Raises `ModError` if it is unreadable or past a limit."""
    name = path.resolve().name if path.name in ("", "..") else path.name
    try:
        bundle = gather(name, _walk(name, path.resolve())) if path.is_dir() else _unzip(name, path)
    except OSError as error:
        raise refusal(name, "", f"cannot be read: {error}") from error
    _check_pictures(bundle)
    return bundle


def checked(bundle: Bundle) -> Bundle:
    """A bundle that was made elsewhere, held to the limits of one on disk. Raises `ModError`."""
    members = (Member(path, len(data), partial(bytes, data)) for path, data in bundle.files.items())
    bundle = gather(bundle.name, members)
    _check_pictures(bundle)
    return bundle


def zipped(bundle: Bundle) -> bytes:
    """A zip with no dates or owners in it, so that the same files always pack the same."""
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, data in sorted(bundle.files.items()):
            info = zipfile.ZipInfo(path)
            info.create_system, info.external_attr = ZIP_UNIX, (stat.S_IFREG | 0o644) << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _walk(name: str, root: Path) -> Iterator[Member]:
    folders = [root]
    while folders:
        for path in folders.pop().iterdir():
            if is_litter(path.name):
                continue
            inside = path.relative_to(root).as_posix()
            target = Path(os.path.realpath(path))
            if target != path and not (target.is_relative_to(root) and target.is_file()):
                raise refusal(name, inside, LINK_MEND)
            if target.is_dir():
                folders.append(path)
            elif target.is_file():
                yield Member(inside, target.stat().st_size, target.read_bytes)
            else:
                raise refusal(name, inside, "is not a plain file; take it out of the mod")


def _unzip(name: str, path: Path) -> Bundle:
    if not path.is_file():
        raise refusal(name, "", "is neither a folder nor a zip")
    if path.stat().st_size > MAX_ZIP_BYTES:
        raise refusal(name, "", f"is over the limit of {MAX_BUNDLE_BYTES // MIB} MiB for a bundle")
    try:
        with zipfile.ZipFile(path) as archive:
            return gather(name, _members(name, archive))
    except ModError:
        raise
    except ZIP_FAULTS as error:
        raise refusal(name, "", f"is not a sound zip ({error}); fetch or pack it again") from error


def _members(name: str, archive: zipfile.ZipFile) -> Iterator[Member]:
    for info in archive.infolist():
        if stat.S_ISLNK(info.external_attr >> 16):
            raise refusal(name, info.filename, LINK_MEND)
        if info.flag_bits & ZIP_ENCRYPTED:
            raise refusal(name, info.filename, "has a password; pack the mod without one")
        if info.compress_type not in ZIP_METHODS:
            raise refusal(name, info.filename, "has an unusual compression; pack it with Deflate")
        if not info.filename.endswith(("/", "\\")):
            yield Member(info.filename, info.file_size, partial(_unpack, archive, info))


def _unpack(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    # Asking for the declared size bounds the memory; a false one then fails the checksum.
    with archive.open(info) as file:
        return file.read(info.file_size + 1)


def _check_pictures(bundle: Bundle) -> None:
    report = Report()
    for file, data in bundle.files.items():
        if file.lower().endswith(PICTURES) and (fault := _picture_fault(data)):
            report.add(Place(bundle.name, file), "", fault)
    report.raise_errors()


def _picture_fault(data: bytes) -> str | None:
    """What is wrong with a picture, going by its header alone."""
    from PIL import Image  # Slow to import, and most mods have no picture.

    too_large = f"is over the limit of {MAX_PICTURE_PIXELS:,} px a side; scale it down"
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(BytesIO(data), formats=("PNG", "JPEG")) as picture,
        ):
            return too_large if max(picture.size) > MAX_PICTURE_PIXELS else None
    except Image.DecompressionBombError:
        return too_large
    except (OSError, ValueError):
        return "is not a PNG or JPEG picture; save it again as one"
