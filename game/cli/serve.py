"""`parlour serve`: run a community server."""

import argparse
import logging
import signal
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from game.cli.console import Failure
from game.server import settings
from game.server.process import Running
from net.server.address import server_link
from net.server.config import Config, ConfigError, ServerConfig

WAKE_SECONDS = 0.5

log = logging.getLogger("parlour.serve")


class Task(NamedTuple):
    """Something to do to a server's folder instead of serving, given the words after its name."""

    summary: str
    run: Callable[[Config, Sequence[str]], int]


TASKS: Mapping[str, Task] = {}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    summaries = "; ".join(f"{name}: {task.summary}" for name, task in TASKS.items())
    parser.add_argument("task", nargs="*", metavar="TASK", help=f"instead of serving. {summaries}")
    settings.add_flags(parser)


def run(options: argparse.Namespace) -> int:
    try:
        config = settings.read_config(options)
        if not options.task:
            return _serve(config)
        name, *words = options.task
        if name not in TASKS:
            raise Failure(f"serve has no task called {name!r}; there are {', '.join(TASKS)}.")
        return TASKS[name].run(config, words)
    except ConfigError as error:
        raise Failure(str(error)) from None


def _serve(config: Config) -> int:
    logging.basicConfig(
        level=config[ServerConfig].log.upper(),
        format="%(asctime)s %(levelname)s %(message)s",
        stream=sys.stderr,
        force=True,
    )
    logging.getLogger("quic").setLevel(logging.ERROR)
    asked = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: asked.set())
    running = Running(config)
    address = running.address
    with running:
        print(f"{config[ServerConfig].name} is on UDP port {running.port}.")
        print(f"Its data is in {running.folder}.")
        print(f"Players add it as {address}, or by this link:")
        print(server_link(address.host, address.port, running.key), flush=True)
        while not (asked.is_set() or running.failed.wait(WAKE_SECONDS)):
            pass
        log.info("Stopping")
    return int(running.failed.is_set())
