"""Mods put into the profile and taken out of it. Nothing here deletes or writes over a mod."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from engine.mods.bundle import Bundle, refusal
from engine.mods.manifest import open_mod
from engine.mods.problems import ModError, Problem
from game.store import home
from game.store.files import create_atomically, free_path
from game.store.mods.bundles import checked, read_bundle, zipped
from game.store.mods.library import Listing, check_mod, copies_of, listing_of, mods_folder

MAX_NAME = 48
DEVICE_NAME = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
"""Windows allows no file to be called by these."""


class Installed(Struct, frozen=True):
    listing: Listing
    new: bool
    """False if the very same files were installed already."""
    replaced: Path | None = None
    """Where the mod that had this id is now."""


class IdTaken(ModError):
    """A different mod with this id is installed, and was not to be replaced."""


def removed_folder() -> Path:
    return home() / "removed-mods"


def install_mod(
    source: Path | Bundle, *, replace: bool = True, even_broken: bool = False
) -> Installed:
    """Install a folder, zip or bundle, as one zip. Raises `ModError`, and then changes nothing."""
    mod = open_mod(checked(source) if isinstance(source, Bundle) else read_bundle(source))
    if not mod.manifest.id:
        raise ModError(mod.problems)
    if not even_broken:
        check_mod(mod)
    copies = copies_of(mod.manifest.id)
    for path, copy in copies.items():
        if copy.bundle.files == mod.bundle.files:
            return Installed(listing_of(path), new=False)
    old = next((path for path in copies if path.parent == mods_folder()), None)
    if old and not replace:
        mend = f"has the id of {old}; remove that one first"
        raise IdTaken([Problem(mod.place("id"), "id", mend)])
    wanted = mods_folder() / f"{file_name(mod.manifest.id)}.zip"
    with disk_faults(mod.bundle.name, "installed"):
        # The new one is whole before the old one moves, so a crash leaves one of them or both.
        path = free_path(wanted)
        create_atomically(path, zipped(mod.bundle))
        try:
            replaced = _put_away(old) if old else None
        except OSError:
            path.unlink()
            raise
    if old == wanted:
        with suppress(OSError):
            path = path.rename(wanted)
    return Installed(listing_of(path), new=True, replaced=replaced)


def remove_mod(path: Path) -> Path:
    """Move an installed mod to `removed_folder`, and say where it is. Raises `ModError`."""
    if path.parent.resolve() != mods_folder().resolve() or path.name in ("", ".."):
        raise refusal(path.name, "", f"is not in {mods_folder()}, so it cannot be removed")
    with disk_faults(path.name, "removed"):
        return _put_away(path)


def file_name(title: str) -> str:
    """A name that is safe on every file system, and fit to be an id: `Café Row` is `café-row`."""
    words = re.findall(r"\w+", unicodedata.normalize("NFC", title).lower())
    name = "-".join(words)[:MAX_NAME].strip("-_") or "mod"
    return f"{name}-mod" if DEVICE_NAME.fullmatch(name) else name


@contextmanager
def disk_faults(mod: str, done: str) -> Iterator[None]:
    """Turn a failure of the disk into a `ModError` that says what could not be done."""
    try:
        yield
    except OSError as error:
        raise refusal(mod, "", f"cannot be {done}: {error}") from error


def _put_away(path: Path) -> Path:
    removed_folder().mkdir(parents=True, exist_ok=True)
    return path.rename(free_path(removed_folder() / path.name))
