"""A private X server for the length of this process."""

import atexit
import os
import shutil
import subprocess
import sys
from functools import cache

SCREEN = "3840x2160x24"


@cache
def ensure_display() -> None:
    """On Linux, start Xvfb and point DISPLAY at it, so that no window lands on a real desktop."""
    if not sys.platform.startswith("linux"):
        return
    program = shutil.which("Xvfb")
    if program is None:
        if os.environ.get("DISPLAY"):
            return
        raise RuntimeError("there is no display, and Xvfb is not installed")
    # With -terminate the server ends with its last client, even if this process is killed.
    server, os.environ["DISPLAY"] = start_server(program, SCREEN, "-terminate")
    atexit.register(server.terminate)
    import pyglet

    pyglet.display.get_display()  # The client that keeps the server alive.


def start_server(program: str, screen: str, *more: str) -> tuple[subprocess.Popen[bytes], str]:
    """Start Xvfb on a free display, and return it with that display's name."""
    reader, writer = os.pipe()
    options = ["-displayfd", str(writer), "-screen", "0", screen, "-nolisten", "tcp", *more]
    quiet = subprocess.DEVNULL
    server = subprocess.Popen([program, *options], pass_fds=[writer], stdout=quiet, stderr=quiet)
    os.close(writer)
    with os.fdopen(reader) as pipe:
        number = pipe.readline().strip()
    if not number:
        raise RuntimeError(f"Xvfb did not start (exit status {server.wait()})")
    return server, f":{number}"
