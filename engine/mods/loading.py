"""From a list of mods to a game's content: pull in, parse, merge, build."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Generic, TypeAlias

from msgspec import Struct, field
from msgspec.structs import replace

from engine.mods import art
from engine.mods.bundle import MANIFEST
from engine.mods.document import Node, Table, parse
from engine.mods.manifest import MAX_MODS, Mod
from engine.mods.merging import Merged, Section
from engine.mods.problems import ModError, Place, Problem, Report, quoted
from engine.mods.theming import Theming, build_theme
from engine.rules import Content

SHARED_FILES = (MANIFEST, "data/theme.toml")
"""Files that any game's mod may have, and that are not part of its content."""
OFFICE_FILES = (".doc", ".docx", ".odt", ".rtf", ".pages", ".xls", ".xlsx", ".ods", ".numbers")
"""An author's own notes, most likely: a licence or a read-me is plain text."""

Finder: TypeAlias = Callable[[str], Mod]
"""Gives an installed mod by its id, or raises `ModError`."""


class ModFormat(Struct, Generic[Content], frozen=True):
    """How one game's content is written in mods."""

    game: str
    sections: tuple[Section, ...]
    base: str
    """The mod that goes, with those that it requires, under a list that cannot stand alone."""
    stands_alone: Callable[[Table], bool]
    """Whether a mod with these sections needs nothing under it."""
    build: Callable[[Merged], Content]
    """Makes the content, and reports what is wrong with it."""
    theming: Theming | None = None
    """Given for a game whose content is a struct with a `theme`."""


AnyModFormat: TypeAlias = ModFormat[Any]


class Loaded(Struct, Generic[Content], frozen=True):
    """Playable content, with the whole stack that made it, lowest first."""

    content: Content
    mods: tuple[Mod, ...]
    warnings: tuple[Problem, ...]
    overrides: tuple[Problem, ...]
    counts: dict[str, int] = field(default_factory=dict)
    """How many there are of each kind of entry, by its plural."""


class _Layer(Struct, frozen=True):
    mod: Mod
    sections: Table
    whole: bool


def load(
    form: ModFormat[Content],
    chosen: Sequence[Mod],
    find: Finder,
    icons: Collection[str] | None = None,
) -> Loaded[Content]:
    """Stack the mods in order. Raises `ModError` with every error that they have."""
    report = Report()
    stack = _Stack(form.game, chosen, find, report)
    layers = [_parsed(form, mod, report) for mod in stack.mods]
    if not layers or (layers[0].whole and not form.stands_alone(layers[0].sections)):
        layers = _grounded(form, layers, find, report)
    bundles = [layer.mod.bundle for layer in layers]
    merged = Merged(form.sections, bundles[-1].name, art.Collection(bundles, report, icons), report)
    for layer in layers:
        merged.whole &= layer.whole
        for section in form.sections:
            if node := layer.sections.get(section.name):
                merged.lay(section, node)
    content: Any = form.build(merged)
    if form.theming:
        content = replace(content, theme=build_theme(form.theming, merged, bundles))
    report.raise_errors()
    mods = tuple(layer.mod for layer in layers)
    return Loaded(content, mods, report.of("warning"), report.of("override"), merged.counts())


class _Stack:
    """The chosen mods, each after those that it requires."""

    def __init__(self, game: str, chosen: Sequence[Mod], find: Finder, report: Report) -> None:
        self.game, self.find, self.report = game, find, report
        self.chosen = {mod.manifest.id: mod for mod in chosen}
        self.mods: list[Mod] = []
        self.sound = True
        for mod in chosen:
            self._add(mod, ())
        # Without all of its stack, a mod's data would show errors that it does not have.
        if not self.sound:
            report.raise_errors()

    def _add(self, mod: Mod, needed_by: tuple[str, ...]) -> None:
        manifest = mod.manifest
        self.report.extend(mod.problems)
        if len(self.mods) + len(needed_by) >= MAX_MODS:
            self._fail(mod, "", f"a table has more mods than the limit of {MAX_MODS}")
            self.report.raise_errors()
        if manifest.game != self.game:
            self._fail(mod, "game", f"is for {quoted(manifest.game)}, not {quoted(self.game)}")
        chain = (*needed_by, manifest.id)
        for name in filter(None, manifest.requires):
            if name in chain:
                circle = " needs ".join((*chain[chain.index(name) :], name))
                self._fail(mod, "requires", f"goes in a circle: {circle}; drop one of them")
            elif all(name != earlier.manifest.id for earlier in self.mods):
                self._pull(mod, name, chain)
        self.mods.append(mod)

    def _pull(self, mod: Mod, name: str, chain: tuple[str, ...]) -> None:
        try:
            required = self.chosen.get(name) or self.find(name)
        except ModError as error:
            self._fail(mod, "requires", f"needs {error.problems[0]}")
        else:
            self._add(required, chain)

    def _fail(self, mod: Mod, key: str, message: str) -> None:
        self.sound = False
        self.report.add(mod.place(key), key, message)


def _grounded(
    form: AnyModFormat, layers: list[_Layer], find: Finder, report: Report
) -> list[_Layer]:
    """The layers over the base. Any part of it that they begin with is not laid twice."""
    base = _Stack(form.game, [find(form.base)], find, report).mods
    given = 0
    while given < min(len(base), len(layers)) and layers[given].mod == base[given]:
        given += 1
    missing = [_parsed(form, mod, report) for mod in base[given:]]
    return [*layers[:given], *missing, *layers[given:]]


def _parsed(form: AnyModFormat, mod: Mod, report: Report) -> _Layer:
    files = list(dict.fromkeys(section.file for section in form.sections))
    sections: Table = {}
    whole = True
    for file in mod.bundle.files:
        if file in files:
            document = parse(mod.bundle, file, report)
            whole &= document is not None
            sections |= _sections(form, document, report) if document else {}
        elif file not in SHARED_FILES and _looks_like_data(file):
            report.unknown(Place(mod.bundle.name), file, [*files, *SHARED_FILES], "file")
        elif file.lower().endswith(OFFICE_FILES):
            mend = "is not used, yet whoever keeps the mod gets it; move it out if it is private"
            report.add(Place(mod.bundle.name, file), "", mend, "warning")
    return _Layer(mod, sections, whole)


def _sections(form: AnyModFormat, document: Node, report: Report) -> Table:
    homes = {section.name: section.file for section in form.sections}
    known = [name for name, file in homes.items() if file == document.place.file]
    for name, node in document.table.items():
        if name in known:
            continue
        if name in homes:
            report.add(node.place, name, f"ignored here; move it to {homes[name]}", "warning")
        elif not isinstance(node.value, dict | list):
            headings = " or ".join(s.heading for s in form.sections if s.name in known)
            report.add(node.place, name, f"ignored here; put it under {headings}", "warning")
        else:
            report.unknown(node.place, name, known)
    return {name: node for name, node in document.table.items() if name in known}


def _looks_like_data(file: str) -> bool:
    return file.startswith("data/") or (".toml" in file.lower() and "/" not in file)
