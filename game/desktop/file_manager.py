"""Showing a folder in the desktop's file manager."""

import subprocess
import sys
import threading
from pathlib import Path

OPENERS = {"win32": "explorer", "darwin": "open"}


def show_folder(folder: Path) -> None:
    """Raises `OSError` if the desktop has no way to."""
    command = [OPENERS.get(sys.platform, "xdg-open"), str(folder.absolute())]
    quiet = subprocess.DEVNULL
    opener = subprocess.Popen(
        command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
    )
    threading.Thread(target=opener.wait, name="file manager", daemon=True).start()
