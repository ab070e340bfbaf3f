"""python -m tools.gallery FOLDER [--size WxH] [--only LEG]"""

import argparse
import os
import re
import tempfile
from pathlib import Path

from tools.gallery.driver import DECK_SIZE, Driver
from tools.gallery.tour import LEGS, leg_named


def size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([1-9]\d{2,3})x([1-9]\d{2,3})", text)
    if match is None:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 1920x1080")
    return int(match[1]), int(match[2])


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.gallery", description="Save each screen."
    )
    parser.add_argument("folder", type=Path, help="where the pictures go")
    parser.add_argument("--size", type=size, default=DECK_SIZE, metavar="WxH")
    parser.add_argument("--only", action="append", choices=LEGS, help="run only this leg")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        # The tour must neither touch the player's profile nor show up on their network.
        os.environ.update(PARLOUR_HOME=home, PARLOUR_INTERFACES="127.0.0.1")
        driver = Driver(arguments.size, arguments.folder)
        try:
            for name in arguments.only or LEGS:
                leg_named(name)(driver)
                driver.reset()
        finally:
            driver.close()
    print(*driver.shots, sep="\n")


if __name__ == "__main__":
    main()
