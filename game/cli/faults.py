"""Faults of our own. The user gets one line, and the traceback goes to a file for a bug report."""

import logging
import threading
import traceback

from game.cli import console
from game.store import home
from game.store.files import write_atomically

CRASH_FILE = "crash.log"


def report(error: BaseException) -> None:
    path = home() / CRASH_FILE
    message = f"parlour: unexpected {type(error).__name__}: {error}"
    try:
        write_atomically(path, "".join(traceback.format_exception(error)).encode(errors="replace"))
    except OSError:
        console.warn(message)
    else:
        console.warn(f"{message} (details are in {path})")


def catch_elsewhere() -> None:
    """Report faults in other threads too, and keep libraries' logs off the terminal."""
    logging.lastResort = _LoggedFaults(logging.ERROR)
    threading.excepthook = _thread_ended


class _LoggedFaults(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and (error := record.exc_info[1]):
            report(error)


def _thread_ended(ending: threading.ExceptHookArgs) -> None:
    if isinstance(ending.exc_value, Exception):
        report(ending.exc_value)
