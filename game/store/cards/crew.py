"""Threads that share a line of work. Unlike an executor's, they never delay quitting."""

import itertools
import logging
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

_LEAVE, _NOW, _LATER = range(3)

T = TypeVar("T")
log = logging.getLogger(__name__)


class Crew:
    def __init__(self, size: int) -> None:
        self._line: queue.PriorityQueue[tuple[int, int, Callable[[], None] | None]]
        self._line, self._tickets = queue.PriorityQueue(), itertools.count()
        self._size = size
        for _each in range(size):
            threading.Thread(target=self._work, name="cards", daemon=True).start()

    def submit(self, work: Callable[[], T], *, later: bool = False) -> Future[T]:
        """What is for `later` waits until nothing else does."""
        future: Future[T] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except Exception as error:
                    log.exception("Fetching card data failed")
                    future.set_exception(error)

        self._line.put((_LATER if later else _NOW, next(self._tickets), run))
        return future

    def wait(self) -> None:
        self._line.join()

    def dismiss(self) -> None:
        for _each in range(self._size):
            self._line.put((_LEAVE, next(self._tickets), None))

    def _work(self) -> None:
        while run := self._line.get()[2]:
            run()
            self._line.task_done()
