"""The names of the icons that a mod's theme may use."""

import io
import zipfile
from collections.abc import Collection, Iterator
from functools import cache
from importlib.resources import files


@cache
def icon_archive() -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO((files("lucide") / "lucide.zip").read_bytes()))


@cache
def icon_names() -> frozenset[str]:
    return frozenset(name.removesuffix(".svg") for name in icon_archive().namelist())


class _Icons(Collection[str]):
    """Opens the archive only for a mod that names an icon."""

    def __contains__(self, name: object) -> bool:
        return name in icon_names()

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(icon_names()))

    def __len__(self) -> int:
        return len(icon_names())


ICONS = _Icons()
