"""Sharing games out among processes, under a progress bar."""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.sim import Tally, Trial

MOST_GAMES_PER_BATCH = 20
BATCHES_PER_PROCESS = 25
"""So that a few games between slow bots still use every core, and still move the bar."""


class Job(NamedTuple):
    label: str
    trial: Trial
    games: int


@dataclass
class Played:
    tally: Tally = field(default_factory=Tally)
    seconds: float = 0.0
    """The processor time that every process together spent on playing."""


class _Batch(NamedTuple):
    job: int
    trial: Trial
    numbers: range


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def play_all(jobs: Sequence[Job], processes: int) -> list[Played]:
    """What came of each job, which does not depend on the number of processes."""
    games, totals = sum(job.games for job in jobs), [Played() for _ in jobs]
    processes = min(processes, games)
    batches = _batches(jobs, processes)
    with ExitStack() as stack:
        results: Iterable[tuple[int, Played]] = map(_play, batches)
        if processes > 1:
            # Ctrl-C reaches the workers too. They leave it to this process, which then ends them.
            pool = multiprocessing.Pool(processes, signal.signal, (signal.SIGINT, signal.SIG_IGN))
            results = stack.enter_context(pool).imap_unordered(_play, batches)
        advance = stack.enter_context(_progress(jobs[0].label, games))
        for job, played in results:
            totals[job].tally.add(played.tally)
            totals[job].seconds += played.seconds
            advance(jobs[job].label, played.tally.games)
    return totals


def _batches(jobs: Sequence[Job], processes: int) -> Iterator[_Batch]:
    for index, job in enumerate(jobs):
        size = min(job.games // (processes * BATCHES_PER_PROCESS) + 1, MOST_GAMES_PER_BATCH)
        for start in range(0, job.games, size):
            yield _Batch(index, job.trial, range(start, min(start + size, job.games)))


def _play(batch: _Batch) -> tuple[int, Played]:
    began = time.process_time()
    return batch.job, Played(batch.trial.play(batch.numbers), time.process_time() - began)


@contextmanager
def _progress(label: str, games: int) -> Iterator[Callable[[str, int], None]]:
    """A bar on standard error, if someone is watching it."""
    if not sys.stderr.isatty():
        yield lambda label, played: None
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("{task.description}", markup=False),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=games)
        yield lambda label, played: bar.update(task, description=label, advance=played)
