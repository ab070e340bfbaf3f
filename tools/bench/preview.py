"""The delay from saving a file of a mod until the preview has painted the change."""

import os
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from game.screens.mods.preview import Preview
from game.store.mods.library import mods_folder
from tools.bench.figures import Figures
from tools.gallery.common.mods import TILES, write_mod
from tools.gallery.driver import FRAME, Driver

SAVES = 7
BOARDS = {"small": 1, "large": 368}
"""How many tiles each adds to the usual board."""
TILE = '[[tile]]\nid = "t{n}"\nname = "Stop {n}"\ntype = "tax"\namount = {amount}\n'
RENAME = '[[tile]]\nid = "start"\nname = "Lap {n}"\n'
PATIENCE_SECONDS = 10


def measure() -> Figures:
    figures: Figures = {}
    with TemporaryDirectory() as home, patch.dict(os.environ, PARLOUR_HOME=home):
        driver = Driver()
        try:
            for name, added in BOARDS.items():
                delays = _delays(driver, write_mod(mods_folder() / name, {}), added)
                figures[f"preview_{name}_ms_p50"] = round(1000 * statistics.median(delays))
                figures[f"preview_{name}_ms_max"] = round(1000 * max(delays))
        finally:
            driver.close()
    return figures


def _delays(driver: Driver, mod: Path, added: int) -> list[float]:
    tiles = "".join(TILE.format(n=n, amount=10 + n) for n in range(added))
    driver.shell.reset()
    Preview(driver.shell, "estates", mod.name, [mod], print)
    driver.picture()
    delays = []
    for save in range(SAVES):
        for _frame in range(save % 7):  # Saves fall anywhere between two looks.
            _frame_in_real_time(driver)
        write_mod(mod, {TILES: RENAME.format(n=save) + tiles})
        saved = time.perf_counter()
        while f"Lap {save}" not in driver.texts():
            if time.perf_counter() - saved > PATIENCE_SECONDS:
                raise TimeoutError(f"the preview says {driver.texts()}")
            _frame_in_real_time(driver)
        driver.picture()
        delays.append(time.perf_counter() - saved)
    return delays


def _frame_in_real_time(driver: Driver) -> None:
    time.sleep(FRAME)
    driver.step()
