"""A Start menu shortcut, and the registry keys that give it `parlour://` links."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from game.desktop import icon, launcher
from game.store import home
from game.store.files import write_atomically

_KEY = rf"Software\Classes\{launcher.SCHEME}"
# Paths come through the environment, so that none is ever read as PowerShell.
_MAKE_LINK = (
    "$ErrorActionPreference = 'Stop';"
    "$link = (New-Object -ComObject WScript.Shell).CreateShortcut($env:LINK_PATH);"
    "$link.TargetPath = $env:LINK_TARGET; $link.Arguments = $env:LINK_ARGUMENTS;"
    "$link.IconLocation = $env:LINK_ICON; $link.Save()"
)


def is_added() -> bool:
    return _link().exists()


def add() -> None:
    program, *arguments = command = launcher.command()
    write_atomically(_icon(), icon.encoded(icon.picture(256), "ICO"))
    link = {
        "LINK_PATH": str(_link()),
        "LINK_TARGET": program,
        "LINK_ARGUMENTS": subprocess.list2cmdline(arguments),
        "LINK_ICON": str(_icon()),
    }
    launcher.run_tool("powershell", "-NoProfile", "-Command", _MAKE_LINK, env=os.environ | link)
    if sys.platform == "win32":
        import winreg

        # After `--`, a link with quotes in it cannot pass for options.
        opens = f'{subprocess.list2cmdline(command)} -- "%1"'
        for key, name, value in (
            (_KEY, "", f"URL:{launcher.NAME}"),
            (_KEY, "URL Protocol", ""),
            (rf"{_KEY}\shell\open\command", "", opens),
        ):
            with winreg.CreateKey(winreg.HKEY_CURRENT_USER, key) as handle:
                winreg.SetValueEx(handle, name, 0, winreg.REG_SZ, value)


def remove() -> None:
    if sys.platform == "win32":
        import winreg

        for below in (r"\shell\open\command", r"\shell\open", r"\shell", ""):
            with suppress(FileNotFoundError):
                winreg.DeleteKey(winreg.HKEY_CURRENT_USER, _KEY + below)
    _link().unlink(missing_ok=True)
    _icon().unlink(missing_ok=True)


def _link() -> Path:
    roaming = Path(os.environ.get("APPDATA") or Path.home() / "AppData/Roaming")
    return roaming / "Microsoft/Windows/Start Menu/Programs" / f"{launcher.NAME}.lnk"


def _icon() -> Path:
    return home() / "parlour.ico"
