"""A real `parlour serve` on one core, under more and more four-player tables."""

import math
import multiprocessing
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from game.server.folder import CONFIG_FILE, DATABASE_FILE, identity_in
from net.link import Address
from net.server.database import Database
from tools.bench import crowd
from tools.bench.figures import Figures, note, percentile, spread_ms
from tools.running import PARLOUR, Running

TABLES = 100
STEP = 50
MOST_TABLES = 1000
SECONDS, STEP_SECONDS, SETTLING_SECONDS = 12.0, 5.0, 1.0
MOST_SECONDS, MOST_MB = 0.05, 500
MOST_CROWDS = 4
CONFIG = f"""
[server]
port = 0
log = "warning"
max_links = {5 * MOST_TABLES}

[tables]
max_tables = {MOST_TABLES}

[caps]
per_address = 0
"""


class Trial(NamedTuple):
    tables: int
    waits: list[float]
    rate: float
    megabytes: float
    cpu: float

    @property
    def holds(self) -> bool:
        return percentile(self.waits, 99) < MOST_SECONDS and self.megabytes < MOST_MB


def measure() -> Figures:
    if sys.platform != "linux":
        note("The server is measured only on Linux.")
        return dict.fromkeys(("tables", "server_ms_p99", "server_mb", "tables_breaking"))
    with _stage() as (pid, pipes):
        first = last = _trial(pid, pipes, TABLES, SECONDS)
        while last.holds and last.tables + STEP <= MOST_TABLES:
            tables = last.tables + STEP
            try:
                last = _trial(pid, pipes, tables, STEP_SECONDS)
            except EOFError:
                note(f"{tables} tables: a player was turned away")
                last = Trial(tables, [math.inf], 0, last.megabytes, last.cpu)
    return {
        "tables": first.tables,
        "server_commands_per_s": round(first.rate, 1),
        **spread_ms("server", first.waits),
        "server_mb": round(first.megabytes),
        "server_cpu_percent": round(100 * first.cpu),
        "tables_breaking": None if last.holds else last.tables,
    }


@contextmanager
def _stage() -> Iterator[tuple[int, list[Connection]]]:
    """The server's process on the first core, and the players' on the others."""
    import resource

    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    own, *others = sorted(os.sched_getaffinity(0))
    with TemporaryDirectory() as folder, ExitStack() as undo:
        Path(folder, CONFIG_FILE).write_text(CONFIG)
        with closing(Database(Path(folder, DATABASE_FILE))) as db:
            key = identity_in(db).key
        process = subprocess.Popen(
            [*PARLOUR, "serve", "--data", folder],
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"PARLOUR_INTERFACES": "127.0.0.1", "PARLOUR_HOME": folder},
        )
        os.sched_setaffinity(process.pid, {own})
        server = Running(process)
        undo.callback(server.kill)
        address = Address("127.0.0.1", int(server.line("UDP port").split()[-1].rstrip(".")))
        context, pipes = multiprocessing.get_context("spawn"), []
        for core in others[:MOST_CROWDS] or [own]:
            pipe, far_end = context.Pipe()
            players = context.Process(target=crowd.obey, args=[far_end, address, key], daemon=True)
            with far_end:
                players.start()
            undo.callback(players.kill)
            os.sched_setaffinity(players.pid or 0, {core})
            pipes.append(pipe)
        yield process.pid, pipes


def _trial(pid: int, pipes: list[Connection], tables: int, seconds: float) -> Trial:
    count = len(pipes)
    _ask(pipes, "grow", [len(range(n, tables, count)) for n in range(count)])
    _ask(pipes, "measure", [SETTLING_SECONDS] * count)
    began, used = time.monotonic(), _cpu_seconds(pid)
    waits = [wait for each in _ask(pipes, "measure", [seconds] * count) for wait in each]
    passed = time.monotonic() - began
    cpu = (_cpu_seconds(pid) - used) / passed
    trial = Trial(tables, waits, len(waits) / passed, _peak_megabytes(pid), cpu)
    p99 = 1000 * percentile(waits, 99)
    note(f"{tables} tables: p99 {p99:.0f} ms, {trial.megabytes:.0f} MB, {cpu:.0%} of a core")
    return trial


def _ask(pipes: list[Connection], method: str, arguments: list[Any]) -> list[Any]:
    for pipe, argument in zip(pipes, arguments, strict=True):
        pipe.send((method, argument))
    return [pipe.recv() for pipe in pipes]


def _cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _peak_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024
