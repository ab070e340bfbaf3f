"""The process in which bots search, so that no frame and no packet waits for them.

It starts with the first question, and ends when it has been idle, or when the program does.
"""

import logging
import multiprocessing
import queue
import signal
import threading
from concurrent.futures import Future
from contextlib import suppress
from multiprocessing.connection import Connection

from net.table.thinking import Question

IDLE_SECONDS = 120.0
HUNG_SECONDS = 30.0

log = logging.getLogger(__name__)


def _serve(pipe: Connection) -> None:
    # Ctrl+C reaches the whole process group, and it is for the parent to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        while True:
            question: Question = pipe.recv()
            try:
                answer = question.answer()
            except Exception as error:
                answer = RuntimeError(f"The {question.level} bot failed: {error!r}")
            pipe.send(answer)


class _Process:
    def __init__(self) -> None:
        # A fork would copy the threads' locks, and the window.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=[far_end], name="bots", daemon=True)
        with far_end:
            self._process.start()

    def ask(self, question: Question) -> object | None:
        self._pipe.send(question)
        if not self._pipe.poll(HUNG_SECONDS):
            raise TimeoutError("The bots' process does not answer")
        answer: object = self._pipe.recv()
        if isinstance(answer, Exception):
            raise answer
        return answer

    def end(self) -> None:
        self._pipe.close()
        self._process.kill()
        self._process.join()


class Worker:
    """`think` is a `Thinker`. A thread starts, feeds and replaces the process."""

    def __init__(self) -> None:
        self._asked: queue.SimpleQueue[tuple[Question, Future[object | None]]] = queue.SimpleQueue()
        self._process: _Process | None = None
        self._thread = threading.Thread(target=self._run, name="bots", daemon=True)
        self._starting = threading.Lock()

    def think(self, question: Question) -> Future[object | None]:
        future: Future[object | None] = Future()
        self._asked.put((question, future))
        with self._starting:
            if self._thread.ident is None:
                self._thread.start()
        return future

    def _run(self) -> None:
        while True:
            try:
                question, future = self._asked.get(timeout=IDLE_SECONDS if self._process else None)
            except queue.Empty:
                self._end_process()
                continue
            if future.set_running_or_notify_cancel():
                self._answer(question, future)

    def _answer(self, question: Question, future: Future[object | None]) -> None:
        try:
            self._process = self._process or _Process()
            future.set_result(self._process.ask(question))
        except Exception as error:
            log.warning("A bot's search was lost: %r", error)
            self._end_process()
            future.set_exception(error)

    def _end_process(self) -> None:
        if self._process:
            self._process.end()
            self._process = None


WORKER = Worker()
"""Shared by every table and hint of this program."""
