"""`parlour` as a real process, whose output a test can wait for."""

import json
import os
import queue
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PARLOUR = [sys.executable, "-m", "game"]
PATIENCE = 120
SHORT_GAME = ["--set", "round_limit=1"]


class Running:
    """A process with text pipes. `lines` is what has been read of its output so far."""

    def __init__(self, process, home=None):
        self.process = process
        self.home = home
        self.lines = []
        self._arriving = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        for line in self.process.stdout:
            self._arriving.put(line.removesuffix("\n"))
        self._arriving.put(None)

    def _rest(self):
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                line = self._arriving.get(timeout=max(0, deadline - time.monotonic()))
            except queue.Empty:
                pytest.fail(f"gave up waiting after: {self.lines[-5:]}")
            if line is None:
                self._arriving.put(None)
                return
            self.lines.append(line)
            yield line

    def send(self, line):
        self.process.stdin.write((line if isinstance(line, str) else json.dumps(line)) + "\n")
        self.process.stdin.flush()

    def line(self, *parts):
        """The next line that holds any of these."""
        return self._next(lambda line: any(part in line for part in parts), parts)

    def event(self, *names, where=lambda event: True):
        """The next JSON line of one of these kinds."""

        def wanted(line):
            event = json.loads(line)
            return event["event"] in names and where(event)

        return json.loads(self._next(wanted, names))

    def _next(self, wanted, what):
        for line in self._rest():
            if wanted(line):
                return line
        errors = self.process.stderr.read() if self.process.stderr else ""
        pytest.fail(f"it ended without {what}, after: {self.lines[-5:]} {errors}")

    def events(self, name):
        return [event for event in map(json.loads, self.lines) if event["event"] == name]

    def kill(self):
        self.process.kill()
        self.process.wait(PATIENCE)

    def end(self):
        """Read all that is left, and return the exit status."""
        list(self._rest())
        return self.process.wait(PATIENCE)


@pytest.fixture
def start(tmp_path):
    """Starts `parlour` with some arguments, as a new player unless given an earlier `home`."""
    started = []

    def start(*arguments, stdin=subprocess.PIPE, home=None):
        home = home or tmp_path / f"player{len(started)}"
        process = subprocess.Popen(
            [*PARLOUR, *map(str, arguments)],
            cwd=ROOT,
            env=os.environ | {"PARLOUR_HOME": str(home), "PYTHONIOENCODING": "utf-8"},
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        started.append(process)
        return Running(process, home)

    yield start
    for process in started:
        process.kill()
        process.wait()
