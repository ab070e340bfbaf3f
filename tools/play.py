"""Start Parlour from a checkout: `python3 tools/play.py [ARGUMENTS]`.

It needs only Python 3.11 or newer, and keeps the libraries in `.venv-play`.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - an older Python must get this far
        sys.exit("Parlour needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".")
    sys.path[0] = str(Path(__file__).resolve().parent.parent)
    from tools.environment import ROOT, SetupError, ensure

    try:
        python = ensure(ROOT / ".venv-play")
    except SetupError as error:
        sys.exit(str(error))
    # -P keeps a folder called `game` or `net` where the player stands from hiding ours.
    command = [str(python), "-P", "-m", "game", *sys.argv[1:]]
    if os.name != "nt":
        os.execv(python, command)  # Signals then reach the game itself.
    # Ctrl+C reaches both. Raised here too, it would kill the game during its goodbye.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
