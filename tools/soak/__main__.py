"""Run many evenings, and name the command that repeats each one that fails."""

import argparse
import sys
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tools.soak.evening import Evening

REPORT_EVERY = 100


def failure_of(seed: int, *, in_full: bool = False) -> str | None:
    evening = Evening(seed)
    try:
        evening.play()
    except Exception as error:
        if in_full:
            return "\n".join([*evening.diary, traceback.format_exc()])
        return f"{error!r}. To repeat: python -m tools.soak --first {seed} --seeds 1"
    return None


def _positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.soak", description=__doc__)
    parser.add_argument("--seeds", type=_positive, default=200, help="how many; 1 tells its story")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=_positive, default=1, help="how many processes")
    options = parser.parse_args(arguments)
    seeds = range(options.first, options.first + options.seeds)
    run, began, failed = partial(failure_of, in_full=len(seeds) == 1), time.monotonic(), 0
    with ProcessPoolExecutor(options.jobs) as pool:
        failures = pool.map(run, seeds) if options.jobs > 1 else map(run, seeds)
        for done, (seed, failure) in enumerate(zip(seeds, failures, strict=True), 1):
            if failure:
                failed += 1
                print(f"Seed {seed} failed:\n{failure}", flush=True)
            if done % REPORT_EVERY == 0 or done == len(seeds):
                seconds = time.monotonic() - began
                print(f"{done - failed} passed, {failed} failed in {seconds:.0f} s", flush=True)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
