"""A copy of this Python that runs from any folder, and looks for modules only in its own."""

import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

STANDARD = Path(f"lib/python{sysconfig.get_python_version()}")
EXTENSIONS = STANDARD / "lib-dynload"
PACKAGES = Path("packages")
UNUSED = [
    *["site-packages", "dist-packages", "sitecustomize.py", "config-*", "__pycache__"],
    *["test", "idlelib", "tkinter", "turtle*", "ensurepip", "lib2to3", "pydoc_data", "curses"],
    # Each of these would bring a library of the system's, and some of those are under the GPL.
    *["_tkinter.*", "readline.*", "_curses*", "_dbm.*", "_gdbm.*", "nis.*", "_crypt.*", "_uuid.*"],
    *["_test*", "_ctypes_test.*", "xx*", "_xx*"],
]


def copy_python(home: Path) -> list[Path]:
    """Returns the copy's machine code: the program, and its extension modules."""
    unused = shutil.ignore_patterns(*UNUSED)
    shutil.copytree(sysconfig.get_path("stdlib"), home / STANDARD, ignore=unused)
    program = home / "python"
    shutil.copy(Path(sys.base_prefix, "bin", STANDARD.name), program)
    # This file shuts out PYTHONPATH, PYTHONHOME, the user's packages and the current folder.
    lines = [STANDARD, EXTENSIONS, PACKAGES, "import site"]
    (home / "python._pth").write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return [program, *sorted((home / EXTENSIONS).glob("*.so"))]


def remove(folder: Path, patterns: Iterable[str]) -> None:
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()


def compile_all(home: Path) -> None:
    """By hash and not by date, so that a copy starts as fast, and never rewrites its own files."""
    options = ["-q", "-f", "-j0", "--invalidation-mode=unchecked-hash", "-s", str(home)]
    subprocess.run([home / "python", "-B", "-m", "compileall", *options, home], check=True)
