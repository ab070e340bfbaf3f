"""The window: what a frame costs, what an idle screen costs, start-up, and memory."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from game.store.profile import Profile
from tools.bench.figures import Figures, note
from tools.gallery.xvfb import ensure_display

ROOT = Path(__file__).parents[2]
FRAMES = 3000
STARTS = 5
IDLE_SECONDS = 20.0
SETTLE_SECONDS = 5.0
GAMES = 20
NULL_SOUND = "pcm.!default { type null }\n"


def measure() -> Figures:
    ensure_display()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        home = Path(folder)
        (home / ".asoundrc").write_text(NULL_SOUND)
        Profile(home).change(welcomed=True)
        note("Timing frames")
        figures = _ask(home, "motion", FRAMES)
        note("Starting the game and an empty window in turn")
        figures |= _start_up(home)
        note("Leaving the home screen idle")
        figures |= _ask(home, "watched", "home", SETTLE_SECONDS, IDLE_SECONDS)
        note(f"Watching {GAMES} games")
        return figures | _ask(home, "memory", GAMES)


def _start_up(home: Path) -> Figures:
    """The first start of each is not counted, as it fills the disk, bytecode and shader caches."""
    seconds: dict[str, list[float]] = {"empty": [], "home": []}
    for _start in range(1 + STARTS):
        for window, taken in seconds.items():
            began = time.time()
            taken.append(float(_ask(home, "watched", window)["shown_at"] or 0) - began)
    return {f"{window}_start_ms": round(median(s[1:]) * 1000) for window, s in seconds.items()}


def _ask(home: Path, module: str, *arguments: object) -> Figures:
    """Each measurement has a new process, which touches neither a real profile nor the network."""
    places = {"HOME": str(home), "PARLOUR_HOME": str(home), "PARLOUR_INTERFACES": "127.0.0.1"}
    # As in an installed game, whatever this shell says: bytecode is kept, and sound is on.
    places |= {"PYTHONPYCACHEPREFIX": str(home / "bytecode"), "PYTHONDONTWRITEBYTECODE": ""}
    places |= {"PARLOUR_SOUND": ""}
    command = [sys.executable, "-m", f"tools.bench.window.{module}", *map(str, arguments)]
    printed = subprocess.check_output(command, cwd=ROOT, env=os.environ | places, text=True)
    figures: Figures = json.loads(printed)
    return figures
