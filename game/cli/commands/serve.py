"""`parlour serve`: run a community server."""

import argparse
import gc
import logging
import signal
import sys
import threading

from game.cli.console import Failure
from game.server import settings
from game.server.process import Running
from net.server.address import server_link
from net.server.config import Config, ConfigError, ServerConfig

WAKE_SECONDS = 0.5
COLLECTIONS_PER_FULL_ONE = 200
"""Python's own 10 would stop every table for a tenth of a second, and often."""

log = logging.getLogger("parlour.serve")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    settings.add_flags(parser)


def run(options: argparse.Namespace) -> int:
    try:
        return _serve(settings.read_config(options))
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
        gc.freeze()
        gc.set_threshold(*gc.get_threshold()[:2], COLLECTIONS_PER_FULL_ONE)
        print(f"{config[ServerConfig].name} is on UDP port {running.port}.")
        print(f"Its data is in {running.folder}.")
        if running.site:
            print(f"Its health is at http://{running.site.address}/healthz")
        print(f"Players add it as {address}, or by this link:")
        print(server_link(address.host, address.port, running.key), flush=True)
        while not (asked.is_set() or running.failed.wait(WAKE_SECONDS)):
            pass
        log.info("Stopping")
    return int(running.failed.is_set())
