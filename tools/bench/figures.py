"""What every part of the benchmark reports with."""

import math
import sys
from collections.abc import Sequence
from typing import TypeAlias

Figures: TypeAlias = dict[str, float | str | None]
"""None stands for what this machine cannot measure."""


def percentile(samples: Sequence[float], percent: int) -> float:
    """By nearest rank, so it is always one of the samples."""
    return sorted(samples)[math.ceil(len(samples) * percent / 100) - 1]


def spread_ms(name: str, seconds: Sequence[float]) -> Figures:
    return {f"{name}_ms_p{p}": round(percentile(seconds, p) * 1000, 2) for p in (50, 99)}


def note(text: str) -> None:
    """Standard output holds only the figures."""
    print(text, file=sys.stderr, flush=True)
