"""What one window holds after each of many games, from the home screen and back to it.

Arguments: how many games, and a limit on their rounds if they are not to be whole.
"""

import gc
import json
import sys
import time
from mmap import PAGESIZE
from pathlib import Path

from engine.estates.game import ESTATES
from game.screens.app import App
from game.store.mods.library import load_content
from net.table.lobby import Settings
from net.table.plans import Plan
from tools.bench.figures import Figures
from tools.gallery.driver import FRAME, Driver

PLAYERS = 6
GAME_SECONDS = 600
TICK_SECONDS = 0.25
"""Time is sped up, and only some frames are drawn."""
TICKS_A_FRAME = 4
STATM = Path("/proc/self/statm")


def watch_game(driver: Driver, app: App, seed: int, rounds: int = 0) -> None:
    settings = Settings(seats=PLAYERS, start_at=PLAYERS, mods=("base",), pace=0)
    content, bots = load_content("estates", settings.mods), ("normal",) * PLAYERS
    if rounds:
        content = ESTATES.configure(content, {"round_limit": rounds})
    app.tables.open(
        Plan(game="estates", content=content, settings=settings, bots=bots, seed=bytes([seed])),
        watch=True,
    )
    give_up = time.monotonic() + GAME_SECONDS
    while not (app.visit and app.visit.mirror.finished):
        if time.monotonic() > give_up:
            raise RuntimeError(f"the game did not end; the screen says {driver.texts()}")
        for _tick in range(TICKS_A_FRAME):
            driver.shell.tick(TICK_SECONDS)
        driver.window.draw(FRAME)
    app.visit.show_summary()
    driver.window.draw(FRAME)
    app.go_home()
    driver.settle()
    driver.window.draw(FRAME)


def holdings(driver: Driver) -> dict[str, float | None]:
    gc.collect()
    textures = driver.window.textures
    return {
        "memory_mb": resident_mb(),
        "objects": len(gc.get_objects()),
        "textures": len(textures.atlas.textures),
        "atlas_side": max(textures.atlas.size),
    }


def resident_mb() -> float | None:
    if not STATM.exists():
        return None

    return round(int(STATM.read_text().split()[1]) * PAGESIZE / 2**20, 1)


def measure(games: int, rounds: int = 0) -> Figures:
    driver = Driver()
    app, figures = App(driver.shell), Figures()
    moments = {1: "first", (games + 1) // 2: "half", games: "last"}
    for game in range(1, games + 1):
        watch_game(driver, app, game, rounds)
        if game in moments:
            figures |= {f"{key}_{moments[game]}": held for key, held in holdings(driver).items()}
    driver.close()
    return dict(sorted(figures.items()))


if __name__ == "__main__":
    print(json.dumps(measure(*map(int, sys.argv[1:]))))
