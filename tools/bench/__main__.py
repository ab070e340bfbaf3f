"""Measure Parlour: one part, or all of them."""

import argparse
import json
import sys
from importlib import import_module

from tools.bench.figures import Figures

PARTS = {
    "engine": "the actions a second of random games, beside catanatron's",
    "frames": "the cost of a frame and of an idle screen, start-up and memory",
    "preview": "the delay from saving a mod's file until the preview shows it",
    "net": "bytes, latency, discovery and change of host, among real processes",
    "server": "latency and memory of a community server with 100 tables, and how many it holds",
}
"""Each is a module of this package with `measure() -> Figures`, imported only if it is run."""


def main(arguments: list[str] | None = None) -> int:
    parts = "; ".join(f"{name}: {about}" for name, about in PARTS.items())
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS, metavar="PART", help=parts)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_args(arguments)
    figures: Figures = {}
    for name in [options.part] if options.part else PARTS:
        figures |= import_module(f"tools.bench.{name}").measure()
    if options.json:
        print(json.dumps(figures))
    else:
        width = max(map(len, figures))
        for key, value in figures.items():
            print(key.ljust(width), "not measured" if value is None else value)
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
