"""`locale/LANGUAGE.toml`: the names and texts of a stack of mods in other languages."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from engine.mods.bundle import Bundle
from engine.mods.document import Node, Table, parse
from engine.mods.merging import Merged
from engine.mods.problems import MAX_QUOTED, Place, Report
from engine.mods.theme import (
    MAX_LANGUAGES,
    MAX_PHRASES,
    Currency,
    Phrase,
    Translation,
)
from engine.mods.values import read

FOLDER = "locale/"
FILE = re.compile(r"locale/([a-z]{2,3})(?:[-_]([a-z]{2}))?\.toml", re.IGNORECASE)
THEME, CURRENCY = "theme", "currency"


class Translatable(NamedTuple):
    """What a locale file's table translates: one key of each entry of a list."""

    section: str
    key: str
    kind: Any
    """The type of the text."""


class _Said(NamedTuple):
    node: Node
    source: Node | None
    """What it translates."""
    text: str


def translations(
    bundles: Sequence[Bundle], merged: Merged, texts: Mapping[str, Translatable]
) -> tuple[Translation, ...]:
    """Each language of a stack. `texts` has, by heading, all that may be translated."""
    reader = _Reader([bundle.name for bundle in bundles], merged, texts)
    for bundle in bundles:
        for language, document in _documents(bundle, merged):
            reader.lay(language, document)
    return tuple(reader.finished())


def _documents(bundle: Bundle, merged: Merged) -> Iterator[tuple[str, Node]]:
    for file in bundle.files:
        if not (found := FILE.fullmatch(file)):
            if file.lower().startswith((FOLDER, "locales/")):
                mend = "ignored; name it for its language, like locale/es.toml or locale/pt_BR.toml"
                merged.report.add(Place(bundle.name, file), "", mend, "warning")
        elif document := parse(bundle, file, merged.report):
            yield found[1].lower() + (f"_{found[2].upper()}" if found[2] else ""), document


class _Reader:
    def __init__(self, mods: list[str], merged: Merged, texts: Mapping[str, Translatable]) -> None:
        self._mods, self._merged, self._texts = mods, merged, texts
        self._report = merged.report
        self._said: dict[str, dict[tuple[str, str], _Said]] = {}

    def lay(self, language: str, document: Node) -> None:
        if language not in self._said and len(self._said) == MAX_LANGUAGES:
            over = f"there are more languages than the limit of {MAX_LANGUAGES}"
            self._report.add(document.place, "", over)
            return
        said = self._said.setdefault(language, {})
        for section, node in document.table.items():
            if section != THEME and section not in self._texts:
                self._report.unknown(node.place, section, [THEME, *self._texts])
            elif not isinstance(node.value, dict):
                mend = f'must be a table; write [{section}], and under it id = "translation"'
                self._report.add(node.place, section, mend)
            else:
                self._lay_section(said, section, node.table)
        if len(said) > MAX_PHRASES:
            over = f"has more translations than the limit of {MAX_PHRASES:,}"
            self._report.add(document.place, "", over)

    def _lay_section(self, said: dict[tuple[str, str], _Said], section: str, keys: Table) -> None:
        sources = self._sources(section)
        kind = Currency if section == THEME else self._texts[section].kind
        for name, node in keys.items():
            label = f"{section}.{name[:MAX_QUOTED]}"
            if name not in sources:
                # A mod above may have removed the entry, which is no fault of this one.
                if self._merged.whole and node.place.mod == self._mods[-1]:
                    self._report.unknown(node.place, label, sources)
                continue
            if was := said.get((section, name)):
                self._report.add(
                    node.place, label, f"replaces that of {was.node.place}", "override"
                )
            said[section, name] = _Said(node, sources[name], read(kind, node, label, self._report))

    def _sources(self, section: str) -> dict[str, Node | None]:
        if section == THEME:
            return {CURRENCY: self._merged.tables[THEME].table.get(CURRENCY)}
        home, key, _kind = self._texts[section]
        return {name: entry.table.get(key) for name, entry in self._merged.lists[home].items()}

    def finished(self) -> Iterator[Translation]:
        for language, said in sorted(self._said.items()):
            fresh = {key: each for key, each in said.items() if self._is_fresh(each)}
            currency = fresh.pop((THEME, CURRENCY), None)
            phrases = tuple(
                Phrase(name, _words(each.source, self._texts[section].kind) or name, each.text)
                for (section, name), each in fresh.items()
            )
            yield Translation(language, currency.text if currency else "", phrases)

    def _is_fresh(self, said: _Said) -> bool:
        """Words that a higher mod has written anew are not those that were translated."""
        height = self._mods.index
        stale = said.source and height(said.source.place.mod) > height(said.node.place.mod)
        return bool(said.text) and not stale


def _words(source: Node | None, kind: type[str]) -> str:
    """The words as the content has them. Their faults were reported when it was built."""
    return read(kind, source, "", Report()) if source else ""
