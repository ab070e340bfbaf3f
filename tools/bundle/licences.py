"""The licence of everything in the folder that others wrote."""

import shutil
import subprocess
import sysconfig
from collections.abc import Sequence
from importlib.metadata import Distribution, distributions
from pathlib import Path

from tools.environment import SetupError

INDEX_FILE = "THIRD-PARTY.txt"
_NAMES = ("licen", "copying", "notice", "ofl")
_DEBIAN_SHARED = Path("/usr/share/common-licenses")


def gather(folder: Path, packages: Path, borrowed: Sequence[Path]) -> None:
    """Copy the system's licence files into `folder`, and list them with each library's own."""
    texts = folder / "licences"
    # Debian's notices point to these for the full text.
    shutil.copytree(_DEBIAN_SHARED, texts / "common")
    shutil.copy(Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), texts / "python.txt")
    lines = ["Parlour is under the MIT licence, in LICENSE. This folder also holds:", ""]
    lines += [f"Python {sysconfig.get_python_version()}", "    licences/python.txt"]
    for library in borrowed:
        if not library.name.startswith("libpython"):
            package, source = _debian_package(library)
            shutil.copy(Path("/usr/share/doc", package, "copyright"), texts / f"{package}.txt")
            lines += [f"{library.name}, from {source}", f"    licences/{package}.txt"]
    for each in sorted(distributions(path=[str(packages)]), key=lambda each: each.name.lower()):
        if each.name != "parlour":
            lines.append(f"{each.name} {each.version}: {_terms(each)}")
            lines += [f"    {path.relative_to(folder)}" for path in _files(each, packages)]
    (folder / INDEX_FILE).write_text("\n".join([*lines, ""]), "utf-8")


def _terms(library: Distribution) -> str:
    fields = library.metadata
    classed = [each for each in fields.get_all("Classifier", []) if each.startswith("License")]
    named = [
        *fields.get_all("License-Expression", []),
        *(each.rpartition(" :: ")[2] for each in classed),
        *fields.get_all("License", []),
    ]
    return str(named[0]).partition("\n")[0] if named else "see its files"


def _files(library: Distribution, packages: Path) -> list[Path]:
    """Its licence files. One that has none gives its terms in its metadata."""
    files = [file for file in library.files or [] if (packages / file).is_file()]
    named = [f for f in files if "licenses" in f.parts or f.name.lower().startswith(_NAMES)]
    return [packages / file for file in named or (f for f in files if f.name == "METADATA")]


def _debian_package(library: Path) -> tuple[str, str]:
    """The package that a file came from, and the name and version of its source."""
    try:
        owner = _ask("--search", f"*/{library.resolve().name}").partition(": ")[0]
        source = _ask("--show", "--showformat=${source:Package} ${source:Version}", owner)
    except (OSError, subprocess.CalledProcessError):
        raise SetupError(
            f"the licence of {library} is unknown. Build on Debian or Ubuntu."
        ) from None
    return owner.partition(":")[0], source


def _ask(*arguments: str) -> str:
    return subprocess.check_output(["dpkg-query", *arguments], text=True)
