"""What a mod says about itself."""

import re
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from engine.mods.bundle import MANIFEST, Bundle, refusal
from engine.mods.document import parse
from engine.mods.problems import Place, Problem, Report, quoted
from engine.mods.values import read

GAME_VERSION = "0.1.0"
MAX_MODS = 32

VERSION = re.compile(r"v?(\d+)(?:\.(\d+))?(?:\.(\d+))?(?:[-+].*)?")

Word: TypeAlias = Annotated[str, Meta(min_length=1, max_length=64)]


class Manifest(Struct, frozen=True):
    id: Word
    """What `--mod` and `requires` call the mod. Keep it from version to version."""
    version: Word
    author: Annotated[str, Meta(max_length=200)]
    min_game_version: Word
    """The oldest Parlour that can load it, such as 0.1.0."""
    name: Annotated[str, Meta(max_length=100)] = ""
    """What players see. Empty shows the id."""
    description: Annotated[str, Meta(max_length=1_000)] = ""
    game: Word = "estates"
    requires: Annotated[tuple[Word, ...], Meta(max_length=MAX_MODS)] = ()
    """The ids of mods to load underneath."""

    @property
    def title(self) -> str:
        return self.name or self.id


class Mod(Struct, frozen=True):
    """A bundle whose manifest has been read. Loading it reports the manifest's problems."""

    bundle: Bundle
    manifest: Manifest
    problems: tuple[Problem, ...]
    lines: dict[str, int]

    def place(self, key: str) -> Place:
        """Where a key of the manifest is."""
        return Place(self.bundle.name, MANIFEST, self.lines.get(key, 0))


def open_mod(bundle: Bundle) -> Mod:
    """Read a bundle's manifest. Raises `ModError` only if it has none."""
    if MANIFEST not in bundle.files:
        raise refusal(bundle.name, MANIFEST, "is missing; every mod needs one, at its top")
    report = Report()
    node = parse(bundle, MANIFEST, report)
    if node is None:
        return Mod(bundle, Manifest("", "", "", ""), report.of("error"), {})
    manifest = read(Manifest, node, "", report)
    if manifest.min_game_version and (fault := _version_fault(manifest.min_game_version)):
        report.add(node.table["min_game_version"].place, "min_game_version", fault)
    lines = {key: item.place.line for key, item in node.table.items()}
    return Mod(bundle, manifest, (*report.of("error"), *report.of("warning")), lines)


def _version_fault(needed: str) -> str | None:
    if not _numbers(needed):
        return f'must be a version such as "{GAME_VERSION}", not {quoted(needed)}'
    if _numbers(needed) > _numbers(GAME_VERSION):
        return f"needs Parlour {needed}, and this is {GAME_VERSION}; update Parlour"
    return None


def _numbers(version: str) -> tuple[int, ...]:
    found = VERSION.fullmatch(version)
    return tuple(int(part or 0) for part in found.groups()) if found else ()
