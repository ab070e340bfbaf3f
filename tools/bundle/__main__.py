"""Build a Linux folder that runs without Python: `python3 -m tools.bundle [FOLDER]`."""

import argparse
import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
import venv
from pathlib import Path

from tools.bundle import licences, native, runtime
from tools.environment import CONSTRAINTS, ROOT, SetupError, requirements

HERE = Path(__file__).resolve().parent
SUMS_FILE = "SHA256SUMS"
STEAM_OS_GLIBC = (2, 37)
"""The newest glibc that the folder may ask for, to start on SteamOS 3.5."""
UNUSED = [
    *["bin", "parlour-*/direct_url.json"],
    # Arcade's samples, and its FFmpeg for other systems
    *["arcade/examples", "arcade/resources/assets", "arcade/lib"],
]


def build(folder: Path, scratch: Path) -> tuple[int, int]:
    """Fill a new folder, and return the oldest glibc that runs it. Raises `SetupError`."""
    venv.create(scratch, with_pip=True)
    pip = [str(scratch / "bin/pip"), "install", "--quiet", "--disable-pip-version-check"]
    install = [*pip, "--only-binary=:all:", "--constraint", str(CONSTRAINTS)]
    subprocess.run([*install, *requirements(["bundle"])[len(requirements()) :]], check=True)

    home = folder / "runtime"
    packages = home / runtime.PACKAGES
    own_files = runtime.copy_python(home)
    borrowed = native.bring_libraries(home, own_files, patchelf=scratch / "bin/patchelf")
    subprocess.run([*install, "--no-compile", "--target", packages, ROOT], check=True)
    runtime.remove(packages, UNUSED)
    shutil.copy(HERE / "sitecustomize.py", packages)
    runtime.compile_all(home)

    shutil.copyfile(HERE / "parlour.sh", folder / "parlour")
    (folder / "parlour").chmod(0o755)
    shutil.copy(ROOT / "LICENSE", folder)
    licences.gather(folder, packages, borrowed)
    write_sums(folder, sorted(filter(Path.is_file, folder.rglob("*"))), folder / SUMS_FILE)
    return native.glibc_needed(home)


def write_sums(folder: Path, files: list[Path], target: Path) -> None:
    """As `sha256sum --check` reads them, from `folder`."""
    with target.open("w", encoding="utf-8") as sums:
        for path in files:
            with path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
            sums.write(f"{digest}  {path.relative_to(folder)}\n")


def pack(folder: Path) -> Path:
    def unowned(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        entry.uid = entry.gid = 0
        entry.uname = entry.gname = ""
        return entry

    archive = folder.with_name(f"{folder.name}.tar.gz")
    with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
        tar.add(folder, folder.name, filter=unowned)
    write_sums(archive.parent, [archive], archive.with_name(f"{archive.name}.sha256"))
    return archive


def main() -> None:
    parser = argparse.ArgumentParser("python3 -m tools.bundle", description=__doc__)
    parser.add_argument("out", nargs="?", type=Path, default=ROOT / "dist", metavar="FOLDER")
    out = parser.parse_args().out.resolve()
    if platform.system() != "Linux":
        sys.exit("The folder is made from this computer's own Python, so build it on Linux.")
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    folder = out / f"parlour-{version}-linux-{platform.machine()}"
    if folder.exists():
        sys.exit(f"{folder} exists already. Remove it, or name another folder.")
    os.umask(0o022)
    try:
        out.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".building-", dir=out) as scratch:
            draft = Path(scratch, folder.name)
            glibc = build(draft, Path(scratch, "tools"))
            draft.rename(folder)
        archive = pack(folder)
    except (SetupError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The folder cannot be built: {error}")
    print(f"{archive} is {archive.stat().st_size / 1e6:.0f} MB, and needs glibc 2.{glibc[1]}.")
    if glibc > STEAM_OS_GLIBC:
        print("That may be too new for a Steam Deck. Build on Debian 12 or Ubuntu 22.04.")


if __name__ == "__main__":
    main()
