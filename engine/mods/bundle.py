"""A mod as bytes: which files of a folder or zip belong to it, and how large they may be."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from pathlib import PurePosixPath

from msgspec import Struct

from engine.mods.problems import ModError, Place, Problem, Report

MIB = 1 << 20
MAX_TOML_BYTES = 1 * MIB
MAX_PICTURE_BYTES = 8 * MIB
MAX_PICTURE_PIXELS = 4_096
MAX_BUNDLE_BYTES = 64 * MIB
MAX_FILES = 10_000

MANIFEST = "manifest.toml"
PICTURES = (".png", ".jpg", ".jpeg")
FILE_LIMITS = {
    ".toml": ("a TOML file", MAX_TOML_BYTES),
    **dict.fromkeys(PICTURES, ("a picture", MAX_PICTURE_BYTES)),
}
LITTER = {"__macosx", "thumbs.db", "desktop.ini", "icon\r"}
BACKUP = re.compile(r".*~|#.*#|.*\.toml\.(bak|orig)|.*\.toml___jb_\w+___")
ESCAPING = re.compile(r"^/|^[A-Za-z]:|(^|/)\.\.(/|$)")


class Bundle(Struct, frozen=True):
    """The files of one mod, by their paths within it. `name` is what messages call it."""

    name: str
    files: Mapping[str, bytes]


class Member(Struct, frozen=True):
    """A file of a folder or zip that has not been read yet."""

    path: str
    size: int
    read: Callable[[], bytes]


def gather(name: str, members: Iterable[Member]) -> Bundle:
    """The bundle among some files. Every limit is checked before any of them is read."""
    listed = list(islice(members, MAX_FILES + 1))
    if len(listed) > MAX_FILES:
        raise refusal(name, "", f"has more than the limit of {MAX_FILES:,} files")
    report = Report()
    kept = _unwrapped(name, _by_path(name, listed, report))
    for path, member in kept.items():
        kind, limit = FILE_LIMITS.get(PurePosixPath(path).suffix.lower(), ("", MAX_BUNDLE_BYTES))
        if kind and member.size > limit:
            report.add(Place(name, path), "", f"is over the limit of {limit // MIB} MiB for {kind}")
    if sum(member.size for member in kept.values()) > MAX_BUNDLE_BYTES:
        limit = MAX_BUNDLE_BYTES // MIB
        report.add(Place(name), "", f"is over the limit of {limit} MiB for a bundle, unpacked")
    report.raise_errors()
    return Bundle(name, {path: kept[path].read() for path in sorted(kept)})


def is_litter(name: str) -> bool:
    """Whether a file or folder is one that editors and file managers leave behind."""
    return name.startswith(".") or name.lower() in LITTER or bool(BACKUP.fullmatch(name))


def refusal(mod: str, file: str, message: str) -> ModError:
    return ModError([Problem(Place(mod, file), "", message)])


def _by_path(name: str, members: list[Member], report: Report) -> dict[str, Member]:
    found: dict[str, Member] = {}
    for member in members:
        # macOS spells é in a file name as e and an accent, which no author types.
        written = unicodedata.normalize("NFC", member.path.replace("\\", "/"))
        path = PurePosixPath(written)
        if ESCAPING.search(written):
            report.add(Place(name), written, "this path leaves the bundle; pack the mod again")
        elif str(path) in found:
            report.add(Place(name, str(path)), "", "is in the bundle twice; keep one")
        elif not any(map(is_litter, path.parts)):
            found[str(path)] = member
    report.raise_errors()
    return found


def _unwrapped(name: str, members: dict[str, Member]) -> dict[str, Member]:
    """The files beside and below the manifest, whatever folders were wrapped around it.

    A zip among them is left out: it is the mod itself, packed in its own folder.
    """
    roots = [path[: -len(MANIFEST)] for path in members if _is_manifest(path)]
    if not roots:
        if near := next((path for path in members if f"{MANIFEST}." in path.lower()), None):
            raise refusal(name, near, f"must be called {MANIFEST}; rename it")
        raise refusal(name, MANIFEST, "is missing; every mod needs one, at its top")
    root = min(roots, key=len)
    if not all(other.startswith(root) for other in roots):
        raise refusal(name, "", "holds several mods; give each its own folder or zip")
    inside = {path[len(root) :]: found for path, found in members.items() if path.startswith(root)}
    return {
        _usual_case(path, inside): member
        for path, member in inside.items()
        if not path.lower().endswith(".zip")
    }


def _is_manifest(path: str) -> bool:
    return PurePosixPath(path).name.lower() == MANIFEST


def _usual_case(path: str, taken: Mapping[str, Member]) -> str:
    """`Data/Rules.toml` works where its author made it, so it must work everywhere."""
    lower = path.lower()
    fixed = lower == MANIFEST or lower.startswith("data/")
    return lower if fixed and lower not in taken else path
