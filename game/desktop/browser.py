"""Showing a web page in the player's own browser."""

import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress


def open_in_browser(address: str, on_failure: Callable[[], object]) -> None:
    """`on_failure` runs on another thread, as some browsers are waited for until they close."""

    def work() -> None:
        with suppress(webbrowser.Error, OSError):
            if webbrowser.open(address):
                return
        on_failure()

    threading.Thread(target=work, name="browser", daemon=True).start()
