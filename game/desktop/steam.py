"""Parlour as a non-Steam game, in the `shortcuts.vdf` of each Steam account on this device."""

import struct
import sys
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs
import vdf

from game.desktop import cover, icon, launcher
from game.i18n import _
from game.store.files import create_atomically, read_limited, write_atomically

FILE = "shortcuts.vdf"
BACKUP = "shortcuts.vdf.before-parlour"
MAX_BYTES = 16 * 1024 * 1024
APP_ID = zlib.crc32(launcher.NAME.encode()) | 1 << 31
"""Steam names a shortcut's pictures after this. It is fixed, so play time outlives a move."""

_STORED_ID = APP_ID - (1 << 32)
_ICON = f"grid/{APP_ID}_icon.png"
_COVERS = {f"grid/{APP_ID}p.png": (600, 900), f"grid/{APP_ID}.png": (920, 430)}

Document = dict[str, Any]


def accounts() -> list[Path]:
    """The settings folder of each account that has signed in."""
    found = (folder for root in _roots() for folder in root.glob("userdata/[1-9]*"))
    return sorted({folder.resolve() / "config" for folder in found if folder.name.isdigit()})


def is_added() -> bool:
    for folder in accounts():
        with suppress(launcher.ShortcutError, OSError):
            if _ours(_read(folder)):
                return True
    return False


def add() -> None:
    if not (documents := _read_all()):
        raise launcher.ShortcutError(_("Steam was not found. Install it and sign in once."))
    program, *arguments = launcher.command()
    for folder, document in documents.items():
        shortcuts = document["shortcuts"]
        free = next(str(n) for n in range(len(shortcuts) + 1) if str(n) not in shortcuts)
        entry = shortcuts.setdefault(_ours(document) or free, _new_entry(" ".join(arguments)))
        # Only the paths are renewed: the name, options and pictures may be the player's by now.
        _set(entry, "Exe", f'"{program}"')
        _set(entry, "StartDir", f'"{Path(program).parent}"')
        if not entry.get("icon"):
            entry["icon"] = str(folder / _ICON)
        for name in (_ICON, *_COVERS):
            if not (folder / name).exists():
                write_atomically(folder / name, _picture(name))
        _write(folder, document)


def remove() -> None:
    for folder, document in _read_all().items():
        if ours := _ours(document):
            others = (entry for key, entry in document["shortcuts"].items() if key != ours)
            document["shortcuts"] = {str(number): entry for number, entry in enumerate(others)}
            _write(folder, document)
        for name in (_ICON, *_COVERS):
            (folder / name).unlink(missing_ok=True)


def _roots() -> list[Path]:
    """Not the Flatpak or the Snap: from their sandboxes, Steam could not start Parlour."""
    roots = [Path.home() / ".steam/steam", platformdirs.user_data_path() / "Steam"]
    if sys.platform == "win32":
        import winreg

        with (
            suppress(OSError),
            winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Software\Valve\Steam") as key,
        ):
            roots.append(Path(winreg.QueryValueEx(key, "SteamPath")[0]))
    return roots


def _new_entry(options: str) -> Document:
    return {
        "appid": _STORED_ID,
        "AppName": launcher.NAME,
        "LaunchOptions": options,
        "IsHidden": 0,
        "AllowDesktopConfig": 1,
        "AllowOverlay": 1,
        "tags": {},
    }


def _set(entry: Document, key: str, value: str) -> None:
    """Versions of Steam differ in the case of their keys."""
    entry[next((each for each in entry if each.lower() == key.lower()), key)] = value


def _ours(document: Document) -> str | None:
    entries = document["shortcuts"].items()
    return next((key for key, entry in entries if entry.get("appid") == _STORED_ID), None)


@cache
def _picture(name: str) -> bytes:
    return icon.encoded(cover.picture(*_COVERS[name]) if name in _COVERS else icon.picture(256))


def _read_all() -> dict[Path, Document]:
    """All before any is changed, so that one bad file leaves every account as it was."""
    return {folder: _read(folder) for folder in accounts()}


def _read(folder: Path) -> Document:
    path = folder / FILE
    with suppress(
        ValueError, SyntaxError, TypeError, KeyError, AttributeError, RecursionError, struct.error
    ):
        if not (data := read_limited(path, MAX_BYTES) if path.exists() else b""):
            return {"shortcuts": {}}
        document: Document = vdf.binary_loads(data)
        _ours(document)
        # What cannot be written back byte for byte would lose some of the player's shortcuts.
        if vdf.binary_dumps(document) == data:
            return document
    raise launcher.ShortcutError(
        _("Steam’s list of shortcuts cannot be read, so it was left alone: {path}", path=path)
    )


def _write(folder: Path, document: Document) -> None:
    path, data = folder / FILE, vdf.binary_dumps(document)
    before = path.read_bytes() if path.exists() else None
    if before and not (folder / BACKUP).exists() and not _ours(_read(folder)):
        create_atomically(folder / BACKUP, before)
    if data != before:
        write_atomically(path, data)
