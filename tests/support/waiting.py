"""Waiting for another thread or process."""

import time

from tools.running import PATIENCE


def eventually(condition, what="it"):
    """The condition's value, once it holds."""
    deadline, pause = time.monotonic() + PATIENCE, 0.005
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(pause)
        pause = min(2 * pause, 0.1)
    return result
