"""What every kind of shortcut shares."""

import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from game.i18n import _

NAME = "Parlour"
SCHEME = "parlour"
TOOL_SECONDS = 20
_NO_CONSOLE: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)
"""Without it, Windows opens a console in front of the game."""


class ShortcutError(Exception):
    """A shortcut cannot be changed. The message says why, to a player."""


def command() -> list[str]:
    """What starts this very Parlour, from any folder and with no terminal."""
    python = Path(sys.executable)
    if (windowless := python.with_name("pythonw.exe")).exists():
        python = windowless
    return [str(python), "-P", "-m", "game"]


def run_tool(*arguments: str, env: Mapping[str, str] | None = None) -> None:
    """Run one of the system's own programs. Raises `ShortcutError` or `OSError`."""
    try:
        subprocess.run(
            arguments,
            env=env,
            capture_output=True,
            check=True,
            timeout=TOOL_SECONDS,
            creationflags=_NO_CONSOLE,
        )
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
        cause = (error.stderr or b"").decode(errors="replace").strip() or type(error).__name__
        raise ShortcutError(_("{tool} failed: {cause}", tool=arguments[0], cause=cause)) from None
