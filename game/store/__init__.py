"""The profile folder: all that Parlour keeps on this device."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The profile folder, which may not exist yet: `PARLOUR_HOME`, or the platform's."""
    if chosen := os.environ.get("PARLOUR_HOME"):
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("parlour", appauthor=False)
