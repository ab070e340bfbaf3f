"""The window: what a frame costs, what an idle screen costs, and start-up."""

import time
from pathlib import Path
from statistics import median

from tools.bench.figures import Figures, note
from tools.bench.window.asking import ask, scratch_home

FRAMES = 1000
STARTS = 7
IDLE_SECONDS = 10.0
SETTLE_SECONDS = 6.0


def measure() -> Figures:
    with scratch_home() as home:
        note("Timing frames")
        figures = ask(home, "motion", FRAMES)
        for game in ("estates", "cards"):
            figures[f"{game}_to_baseline"] = _ratio(figures, f"{game}_ms_p50", "baseline_ms_p50")
        note("Starting the game and an empty window in turn")
        figures |= _start_up(home)
        figures["start_to_empty"] = _ratio(figures, "home_start_ms", "empty_start_ms")
        note("Leaving the home screen idle")
        return figures | ask(home, "watched", "home", SETTLE_SECONDS, IDLE_SECONDS)


def _ratio(figures: Figures, key: str, baseline: str) -> float:
    return round(float(figures[key] or 0) / float(figures[baseline] or 0), 2)


def _start_up(home: Path) -> Figures:
    """The first start of each is not counted, as it fills the disk, bytecode and shader caches."""
    seconds: dict[str, list[float]] = {"empty": [], "home": []}
    for _start in range(1 + STARTS):
        for window, taken in seconds.items():
            began = time.time()
            taken.append(float(ask(home, "watched", window)["shown_at"] or 0) - began)
    return {f"{window}_start_ms": round(median(s[1:]) * 1000) for window, s in seconds.items()}
