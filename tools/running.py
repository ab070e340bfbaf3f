"""`parlour` as a real process, whose output can be waited for."""

import json
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeAlias

PARLOUR = [sys.executable, "-m", "game"]
PATIENCE = 120

Event: TypeAlias = dict[str, Any]
"""One line of `--json`."""


class Stuck(Exception):
    """A process did not print what was waited for."""


class Running:
    """A process with text pipes. `lines` is what has been read of its output so far."""

    def __init__(self, process: subprocess.Popen[str], home: Path | None = None) -> None:
        self.process = process
        self.home = home
        self.lines: list[str] = []
        self.arrived = 0.0
        """When the last of `lines` was printed, by `time.monotonic`, however late it was read."""
        self._arriving: queue.SimpleQueue[tuple[str, float] | None] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        for line in self.process.stdout or ():
            self._arriving.put((line.removesuffix("\n"), time.monotonic()))
        self._arriving.put(None)

    def _rest(self) -> Iterator[str]:
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                arrival = self._arriving.get(timeout=max(0, deadline - time.monotonic()))
            except queue.Empty:
                raise Stuck(f"gave up waiting after: {self.lines[-5:]}") from None
            if arrival is None:
                self._arriving.put(None)
                return
            line, self.arrived = arrival
            self._take(line)
            yield line

    def _take(self, line: str) -> None:
        self.lines.append(line)

    def send(self, line: object) -> None:
        assert self.process.stdin is not None
        self.process.stdin.write((line if isinstance(line, str) else json.dumps(line)) + "\n")
        self.process.stdin.flush()

    def line(self, *parts: str) -> str:
        """The next line that holds any of these."""
        return self._next(lambda line: any(part in line for part in parts), parts)

    def event(self, *names: str, where: Callable[[Event], object] = lambda event: True) -> Event:
        """The next JSON line of one of these kinds."""

        def wanted(line: str) -> object:
            event = json.loads(line)
            return event["event"] in names and where(event)

        found: Event = json.loads(self._next(wanted, names))
        return found

    def _next(self, wanted: Callable[[str], object], what: object) -> str:
        for line in self._rest():
            if wanted(line):
                return line
        errors = self.process.stderr.read() if self.process.stderr else ""
        raise Stuck(f"it ended without {what}, after: {self.lines[-5:]} {errors}")

    def events(self, name: str) -> list[Event]:
        return [event for event in map(json.loads, self.lines) if event["event"] == name]

    def kill(self) -> None:
        self.process.kill()
        self.process.wait(PATIENCE)

    def end(self) -> int:
        """Read all that is left, and return the exit status."""
        list(self._rest())
        return self.process.wait(PATIENCE)
