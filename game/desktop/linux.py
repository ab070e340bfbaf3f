"""A desktop entry, its icon, and the line that gives it `parlour://` links."""

import re
from pathlib import Path

import platformdirs

from game.desktop import icon, launcher
from game.i18n import _
from game.store.files import write_atomically

ENTRY = "parlour.desktop"
LINK_TYPE = f"x-scheme-handler/{launcher.SCHEME}"
_DEFAULTS = b"[Default Applications]"
_HANDLER = f"{LINK_TYPE}={ENTRY}".encode()


def is_added() -> bool:
    return _entry().exists()


def add() -> None:
    fields = {
        "Type": "Application",
        "Name": launcher.NAME,
        "Comment": _("Game night on any network"),
        "Exec": " ".join([*map(_quoted, launcher.command()), "%u"]),
        # By path, since a named icon shows only once the desktop has rebuilt its cache.
        "Icon": str(_icon()),
        "Terminal": "false",
        "Categories": "Game;BoardGame;CardGame;",
        "MimeType": f"{LINK_TYPE};",
        "StartupWMClass": launcher.NAME,
    }
    lines = ["[Desktop Entry]", *(f"{key}={_escaped(value)}" for key, value in fields.items()), ""]
    write_atomically(_icon(), icon.SOURCE.read_bytes())
    write_atomically(_entry(), "\n".join(lines).encode(errors="surrogateescape"))
    _handle_links(True)


def remove() -> None:
    _handle_links(False)
    _entry().unlink(missing_ok=True)
    _icon().unlink(missing_ok=True)


def _entry() -> Path:
    return platformdirs.user_data_path() / "applications" / ENTRY


def _icon() -> Path:
    return platformdirs.user_data_path() / "icons/hicolor/scalable/apps/parlour.svg"


def _handle_links(wanted: bool) -> None:
    """Changes one line of the player's list, and keeps the rest as they wrote it."""
    path = platformdirs.user_config_path() / "mimeapps.list"
    before = path.read_bytes().splitlines() if path.exists() else []
    lines = [line for line in before if not line.startswith(f"{LINK_TYPE}=".encode())]
    if wanted:
        if _DEFAULTS not in map(bytes.strip, lines):
            lines.append(_DEFAULTS)
        lines.insert([line.strip() for line in lines].index(_DEFAULTS) + 1, _HANDLER)
    if lines != before:
        write_atomically(path, b"".join(line + b"\n" for line in lines))


def _quoted(argument: str) -> str:
    """As the Desktop Entry Specification has it, which is not as a shell does."""
    if re.fullmatch(r"[\w/.-]+", argument):
        return argument
    return '"' + re.sub(r'(["`$\\])', r"\\\1", argument).replace("%", "%%") + '"'


def _escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace("\n", "\\n")
