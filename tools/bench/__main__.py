"""Measure Parlour: one part, or all of them."""

import argparse
import json
import os
import sys
import time
import traceback
from importlib import import_module

from tools.bench.figures import Figures, note

PARTS = {
    "engine": "the actions a second of random games, beside catanatron's",
    "frames": "the cost of a frame and of an idle screen, and start-up",
    "net": "bytes, latency, discovery and change of host, among real processes",
    "server": "latency and memory of a community server with 100 tables, and how many it holds",
    "preview": "the delay from saving a mod's file until the preview shows it",
    "memory": "what one window holds after game upon game",
}
"""Each is a module of this package with `measure() -> Figures`, imported only if it is run."""


def main(arguments: list[str] | None = None) -> int:
    parts = "; ".join(f"{name}: {about}" for name, about in PARTS.items())
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS, metavar="PART", help=parts)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_args(arguments)
    figures: Figures = {}
    parts_run = [_run(name) for name in ([options.part] if options.part else PARTS)]
    for part in parts_run:
        figures |= part or {}
    if options.json:
        print(json.dumps(figures))
    else:
        width = max(map(len, figures), default=0)
        for key, value in figures.items():
            print(key.ljust(width), "not measured" if value is None else value)
    return 1 if None in parts_run else 0


def _run(name: str) -> Figures | None:
    """A part that fails costs only its own figures, and each is told as soon as it is known."""
    began = time.monotonic()
    try:
        figures: Figures = import_module(f"tools.bench.{name}").measure()
    except Exception:
        note(f"{traceback.format_exc()}{name} failed.")
        return None
    note(f"{name} took {time.monotonic() - began:.0f} s: {json.dumps(figures)}")
    return figures


if __name__ == "__main__":
    # The processes that are measured keep their bytecode, as an installed game does.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
