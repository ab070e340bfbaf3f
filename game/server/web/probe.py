"""Asking the tables' thread from a web thread: seldom, and never waiting for long."""

import sqlite3
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple, TypeVar

from net.server.core import Server
from net.server.operating.health import Health, Vitals

STALL_SECONDS = 2.0
FRESH_SECONDS = 0.25

T = TypeVar("T")


class Reading(NamedTuple):
    trouble: str
    """Empty if all is well."""
    delay: float
    """How long the question waited for the tables' thread."""
    vitals: Vitals | None = None


def ask(server: Server, question: Callable[[], T]) -> Future[T]:
    """Have a function called on the tables' thread."""
    future: Future[T] = Future()

    def answer(_now: float) -> None:
        try:
            future.set_result(question())
        except Exception as error:
            future.set_exception(error)

    server.world.post(answer)
    return future


class Probe:
    """However many ask, one question at a time waits in line with the players' commands."""

    def __init__(self, server: Server, health: Health) -> None:
        self._server, self._health = server, health
        self._lock = threading.Lock()
        self._latest: Future[Reading] | None = None
        self._asked = 0.0

    def read(self) -> Reading:
        with self._lock:
            is_stale = time.monotonic() - self._asked >= FRESH_SECONDS
            if self._latest is None or (self._latest.done() and is_stale):
                self._asked = time.monotonic()
                self._latest = ask(self._server, self._examine)
            latest, asked = self._latest, self._asked
        try:
            return latest.result(max(0, asked + STALL_SECONDS - time.monotonic()))
        except TimeoutError:
            delay = time.monotonic() - asked
            return Reading(f"the tables have not answered for {delay:.0f} s", delay)

    def _examine(self) -> Reading:
        delay, trouble = time.monotonic() - self._asked, ""
        try:
            self._health.check()
        except sqlite3.Error as error:
            trouble = f"the database cannot be written: {error}"
        return Reading(trouble, delay, self._health.vitals())
