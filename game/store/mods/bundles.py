"""Folders and zips read into bundles, and bundles into zips. Nothing is unpacked on disk."""

import os
import stat
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path

from engine.mods.art import ArtError, open_picture
from engine.mods.bundle import (
    MAX_BUNDLE_BYTES,
    MIB,
    PICTURES,
    Bundle,
    Member,
    gather,
    is_litter,
    refusal,
)
from engine.mods.problems import ModError, Place, Problem, Report

MAX_ZIP_BYTES = MAX_BUNDLE_BYTES + 4 * MIB
"""A full bundle that does not compress, with the zip's own records."""

ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""The others unpack without bound, whatever size they declare."""
ZIP_ENCRYPTED = 0x1
ZIP_UTF8 = 0x800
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


def damaged_pictures(bundle: Bundle) -> Iterator[Problem]:
    """Decode each picture, which takes too long to do whenever a mod is read."""
    for file, data in bundle.files.items():
        if file.lower().endswith(PICTURES):
            try:
                open_picture(data).load()
            except (OSError, ValueError, SyntaxError):
                yield Problem(
                    Place(bundle.name, file), "", "is damaged or cut short; save it again"
                )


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
    if path.suffix.lower() == ".toml":
        raise refusal(name, "", "is one file of a mod; choose the folder that has manifest.toml")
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
            yield Member(_name(info), info.file_size, partial(_unpack, archive, info))


def _name(info: zipfile.ZipInfo) -> str:
    """The zips of macOS and of `zip` have UTF-8 names without the flag that says so."""
    if not info.flag_bits & ZIP_UTF8:
        with suppress(UnicodeError):
            return info.filename.encode("cp437").decode()
    return info.filename


def _unpack(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    # Asking for the declared size bounds the memory; a false one then fails the checksum.
    with archive.open(info) as file:
        return file.read(info.file_size + 1)


def _check_pictures(bundle: Bundle) -> None:
    report = Report()
    for file, data in bundle.files.items():
        if file.lower().endswith(PICTURES):
            try:
                open_picture(data)
            except ArtError as error:
                report.add(Place(bundle.name, file), "", str(error))
    report.raise_errors()
