"""Run every check: `python3 tools/check.py [CHECK ...]`.

It needs only Python 3.11 or newer. It keeps the libraries in `.venv-check`, and on Debian or
Ubuntu installs the system packages that the tests lack.
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

CHECKS = {
    "lint": ["ruff", "check", "."],
    "format": ["ruff", "format", "--check", "."],
    "types": ["mypy"],
    "imports": ["lint-imports"],
    "tests": ["pytest", "-n", "2", "-ra", "--durations=10"],
}
DEBIAN_PACKAGES = [
    # A screen to open the real window on, and OpenGL in software
    *["xvfb", "xauth", "libgl1", "libglx-mesa0", "libgl1-mesa-dri", "libegl1", "libglu1-mesa"],
    # Text, sound, real input and the clipboard
    *["fontconfig", "fonts-noto-color-emoji", "libportaudio2", "xdotool", "xclip"],
    # A script that Inter lacks
    "fonts-lohit-deva",
    # The server's admin page
    "chromium",
    # Network namespaces that lose packets, and installing from a git URL
    *["iproute2", "nftables", "git"],
]


def missing_packages() -> list[str]:
    query = ["dpkg-query", "--show", "--showformat=${Package} ${db:Status-Status}\n"]
    listed = subprocess.run([*query, *DEBIAN_PACKAGES], capture_output=True, text=True).stdout
    return [name for name in DEBIAN_PACKAGES if f"{name} installed" not in listed.splitlines()]


def install_system_packages() -> bool:
    """Install what the tests lack. False if that was tried and failed."""
    if not shutil.which("apt-get"):
        print("The tests need this system's equivalents of:", *DEBIAN_PACKAGES)
        return True
    if not (missing := missing_packages()):
        return True
    print("Installing", *missing, flush=True)
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-oDPkg::Lock::Timeout=300"]
    if os.geteuid() != 0:
        apt.insert(0, "sudo")
    if shutil.which(apt[0]):
        # One stale source fails the update, though the packages may come from another.
        subprocess.call([*apt, "update"])
        subprocess.call([*apt, "install", "--yes", "--no-install-recommends", *missing])
    if missing := missing_packages():
        print("As root, run: apt-get install", *missing)
    return not missing


def run_check(name: str, programs: Path, root: Path) -> bool:
    program, *arguments = CHECKS[name]
    print(f"\n== {name}: {program}", *arguments, flush=True)
    environment = {
        **os.environ,
        "PATH": os.pathsep.join([str(programs), os.environ.get("PATH", os.defpath)]),
        "PARLOUR_INTERFACES": "127.0.0.1",
    }
    began = time.monotonic()
    status = subprocess.call([str(programs / program), *arguments], cwd=root, env=environment)
    print(f"== {name}: {'FAILED' if status else 'passed'} in {time.monotonic() - began:.0f} s")
    return status == 0


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - an older Python must get this far
        sys.exit("Parlour needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".")
    sys.path[0] = str(Path(__file__).resolve().parent.parent)
    from tools.environment import ROOT, SetupError, ensure

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checks", nargs="*", metavar="CHECK", help=f"any of {', '.join(CHECKS)}")
    names = parser.parse_args().checks or list(CHECKS)
    if unknown := [name for name in names if name not in CHECKS]:
        parser.error(f"no check is called {unknown[0]}; there are {', '.join(CHECKS)}")
    failed = ["system packages"] if "tests" in names and not install_system_packages() else []
    try:
        programs = ensure(ROOT / ".venv-check", extras=["dev"]).parent
    except SetupError as error:
        sys.exit(str(error))
    failed += [name for name in names if not run_check(name, programs, ROOT)]
    print(f"\nFailed: {', '.join(failed)}" if failed else f"\nPassed: {', '.join(names)}")
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
