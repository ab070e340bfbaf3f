"""A private virtual environment for a checkout, at the pinned versions. Standard library only."""

import hashlib
import os
import subprocess
import sys
import tomllib
import venv
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONSTRAINTS = ROOT / "constraints.txt"
NEWEST_PYTHON = (3, 13)
"""The newest for which every pinned library has a wheel."""


class SetupError(Exception):
    """The environment cannot be made. The message says what to do about it."""


def ensure(folder: Path, extras: Sequence[str] = ()) -> Path:
    """The Python of an environment that runs the checkout, built anew if the pins have changed."""
    wanted = requirements(extras)
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = folder / "parlour.stamp"
    # The paths are part of it because an environment does not survive a move.
    parts = [sys.version, str(folder), str(ROOT), CONSTRAINTS.read_text("utf-8"), *wanted]
    fingerprint = hashlib.sha256("\n".join(parts).encode()).hexdigest()
    if not (python.exists() and stamp.exists() and stamp.read_text("ascii") == fingerprint):
        print(f"Setting up {folder}. This takes a minute, once.", file=sys.stderr, flush=True)
        _build(folder, python, wanted)
        stamp.write_text(fingerprint, "ascii")
    return python


def requirements(extras: Sequence[str] = ()) -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    optional = project["optional-dependencies"]
    return [*project["dependencies"], *(each for extra in extras for each in optional[extra])]


def _build(folder: Path, python: Path, wanted: Sequence[str]) -> None:
    try:
        venv.EnvBuilder(clear=True, with_pip=True, symlinks=os.name != "nt").create(folder)
    except OSError as error:
        raise SetupError(f"{folder} cannot be written: {error.strerror}.") from None
    except (subprocess.CalledProcessError, SystemExit):
        raise SetupError(
            "This Python cannot make virtual environments. On Debian or Ubuntu, run: "
            "sudo apt install python3-venv"
        ) from None
    # Installed as editable, the checkout is what runs, from any folder, under the name `parlour`.
    pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    command = [*pip, "--constraint", str(CONSTRAINTS), *wanted, "--editable", str(ROOT)]
    # Standard input and output are the game's: a script may be piping JSON through them.
    if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
        advice = "The first start needs the internet."
        if sys.version_info[:2] > NEWEST_PYTHON:
            advice += " Some have no build for this Python: use {}.{}.".format(*NEWEST_PYTHON)
        raise SetupError(f"The libraries could not be installed; pip says why above. {advice}")
