"""What the file picker lists: the usual places, and the contents of a folder."""

import os
import re
import sys
from contextlib import suppress
from itertools import islice
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

import platformdirs

from game.i18n import N_
from game.ui.files.drops import FileKind, is_folder

MAX_ENTRIES = 20_000
MOUNT_POINTS = ("/run/media/{user}", "/media/{user}", "/run/media", "/Volumes")


class Place(NamedTuple):
    name: str
    """English, to be translated when shown."""
    icon: str
    path: Path


class Entry(NamedTuple):
    path: Path
    is_folder: bool


def places() -> list[Place]:
    """Those that exist, each once, the likeliest first."""
    usual = [
        Place(N_("Downloads"), "download", platformdirs.user_downloads_path()),
        Place(N_("Desktop"), "monitor", platformdirs.user_desktop_path()),
        Place(N_("Documents"), "file-text", platformdirs.user_documents_path()),
        Place(N_("Pictures"), "image", platformdirs.user_pictures_path()),
        Place(N_("Home folder"), "house", Path.home()),
        *(Place(path.name or path.drive, "hard-drive", path) for path in _drives()),
    ]
    if sys.platform != "win32":
        usual.append(Place(N_("This computer"), "computer", Path("/")))
    return list({place.path: place for place in usual if is_folder(place.path)}.values())


def entries(folder: Path, kind: FileKind) -> tuple[list[Entry], bool]:
    """Folders, then files of a kind, and whether that is all of them. Raises `OSError`."""
    with os.scandir(folder) as listing:
        seen = list(islice(listing, MAX_ENTRIES + 1))
    found = []
    for each in seen[:MAX_ENTRIES]:
        with suppress(OSError):
            wanted = each.is_dir() or each.name.lower().endswith(kind.suffixes)
            if wanted and not each.name.startswith("."):
                found.append(Entry(Path(each.path), each.is_dir()))
    found.sort(key=lambda entry: (not entry.is_folder, _as_read(entry.path.name)))
    return found, len(seen) <= MAX_ENTRIES


def typed_path(text: str, folder: Path) -> Path:
    """Windows puts quotation marks round a copied path."""
    path = Path(text.strip().strip('"'))
    with suppress(RuntimeError):  # The home of an unknown user.
        path = path.expanduser()
    return Path(os.path.normpath(folder / path))


def _as_read(name: str) -> str:
    """A key that sorts "deck 2" before "Deck 10"."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), name.casefold())


def _drives() -> list[Path]:
    if sys.platform == "win32":
        return [Path(f"{letter}:\\") for letter in ascii_uppercase[2:]]
    found: list[Path] = []
    for pattern in MOUNT_POINTS:
        with suppress(OSError):
            folder = Path(pattern.format(user=Path.home().name))
            found += sorted(filter(os.path.ismount, folder.iterdir()))
    return found
