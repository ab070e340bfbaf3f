"""Which of the system's libraries travel with the folder, and how they are found there.

They are found by a path written into each file. LD_LIBRARY_PATH would also reach the graphics
driver, the browser and the file manager, and Steam sets its own.
"""

import ctypes.util
import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from tools.environment import SetupError

ALWAYS_THE_PLAYERS = re.compile(
    r"(ld-linux.*|lib(c|m|dl|rt|util|pthread|resolv|gcc_s|stdc\+\+|z|expat|asound))\.so"
)
"""glibc, what Mesa needs a recent copy of, and ALSA, whose plug-ins lead to PipeWire.

OpenGL, X11, FreeType and Fontconfig are opened by name as the game runs, so never come up here.
"""
SPARE = "spare"
"""PortAudio and what it needs, for `sitecustomize.py` to load where the system has none."""


def bring_libraries(home: Path, own_files: Sequence[Path], patchelf: Path) -> list[Path]:
    """Copy what Python and the sound need into `home`, and return the originals."""
    for_python, for_sound = _needed_by(own_files), _portaudio()
    copies = [*_copy(for_python, home / "lib"), *own_files]
    for path in copies:
        if strip := shutil.which("strip"):
            subprocess.run([strip, "--strip-debug", path], check=True)
        search = Path("$ORIGIN", os.path.relpath(home / "lib", path.parent))
        subprocess.run([patchelf, "--force-rpath", "--set-rpath", search, path], check=True)
    _copy(for_sound, home / SPARE)
    return [*for_python.values(), *for_sound.values()]


def glibc_needed(home: Path) -> tuple[int, int]:
    files = [home / "python", *filter(Path.is_file, home.rglob("*.so*"))]
    found = (re.findall(rb"\0GLIBC_2\.(\d+)", path.read_bytes()) for path in files)
    return 2, max(int(minor) for minors in found for minor in minors)


def travelling(listing: str) -> dict[str, Path]:
    """The libraries to bring, by the name that they are asked for, from what `ldd` printed."""
    if missing := re.search(r"(\S+) => not found", listing):
        raise SetupError(f"this Python needs {missing[1]}, which is not installed.")
    found = re.findall(r"^\s*([^\s/]+) => (/.*) \(0x", listing, re.MULTILINE)
    return {name: Path(path) for name, path in found if not ALWAYS_THE_PLAYERS.match(name)}


def _needed_by(files: Sequence[Path]) -> dict[str, Path]:
    return travelling(subprocess.run(["ldd", *files], capture_output=True, text=True).stdout)


def _portaudio() -> dict[str, Path]:
    name = ctypes.util.find_library("portaudio")
    if name is None:
        raise SetupError("PortAudio is missing. On Debian or Ubuntu, install libportaudio2.")
    ctypes.CDLL(name)
    # Once loaded, it is among the files that this process has mapped.
    lines = Path("/proc/self/maps").read_text("utf-8").splitlines()
    path = next(Path(line.split(maxsplit=5)[5]) for line in lines if "/libportaudio" in line)
    return {name: path, **_needed_by([path])}


def _copy(libraries: dict[str, Path], folder: Path) -> list[Path]:
    folder.mkdir(exist_ok=True)
    return [shutil.copyfile(path, folder / name) for name, path in libraries.items()]
