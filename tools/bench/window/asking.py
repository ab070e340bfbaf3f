"""Starts one of this package's processes, in a scratch profile."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.store.profile import Profile
from tools.bench.figures import Figures
from tools.gallery.xvfb import ensure_display

ROOT = Path(__file__).parents[3]
NULL_SOUND = "pcm.!default { type null }\n"


@contextmanager
def scratch_home() -> Iterator[Path]:
    ensure_display()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        home = Path(folder)
        (home / ".asoundrc").write_text(NULL_SOUND)
        Profile(home).change(welcomed=True)
        yield home


def ask(home: Path, module: str, *arguments: object) -> Figures:
    """Each measurement has a new process, which touches neither a real profile nor the network."""
    places = {"HOME": str(home), "PARLOUR_HOME": str(home), "PARLOUR_INTERFACES": "127.0.0.1"}
    # As in an installed game, whatever this shell says: sound is on.
    places |= {"PARLOUR_SOUND": ""}
    command = [sys.executable, "-m", f"tools.bench.window.{module}", *map(str, arguments)]
    printed = subprocess.check_output(command, cwd=ROOT, env=os.environ | places, text=True)
    figures: Figures = json.loads(printed)
    return figures
