"""Mods laid over one another: the last wins per key, and each value keeps its place."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import TypeVar

from msgspec import Struct
from msgspec import inspect as shapes

from engine.mods.art import Collection
from engine.mods.document import Node, Table
from engine.mods.problems import MAX_QUOTED, Flaw, Place, Report, did_you_mean, quoted
from engine.mods.values import TAG, read, shape_of, shown, struct_for

ID, REMOVE, AFTER = "id", "remove", "after"
MAX_ITEMS_SPELT = 8

T = TypeVar("T")


class Section(Struct, frozen=True):
    """A `[table]` of a data file or, if it has a limit, a `[[list]]` of entries with ids."""

    name: str
    file: str
    kind: object
    """The type of the table, or of each entry."""
    limit: int = 0
    plural: str = ""

    @property
    def heading(self) -> str:
        return f"[[{self.name}]]" if self.limit else f"[{self.name}]"

    def label(self, entry: str) -> str:
        return f"{self.name}.{entry[:MAX_QUOTED]}"


class Merged:
    """The sections of a stack of mods, as far as they have been laid."""

    def __init__(
        self, sections: Sequence[Section], top: str, art: Collection, report: Report
    ) -> None:
        self.sections, self.art, self.report = sections, art, report
        self.top = top
        """The name of the highest mod."""
        self.whole = True
        """False once something could not be read, and so may only seem to be missing."""
        self.tables = {s.name: Node({}, Place(top, s.file)) for s in sections if not s.limit}
        self.lists: dict[str, Table] = {s.name: {} for s in sections if s.limit}
        self.places = {s.name: Place(top, s.file) for s in sections}
        """Where each section was last written to."""
        self._mods: list[str] = []
        self._removed: list[tuple[Section, Node, Place]] = []

    def lay(self, section: Section, node: Node) -> None:
        """Lay one mod's section over what is there."""
        self._mods.append(node.place.mod)
        self.places[section.name] = node.place
        name, value = section.name, node.value
        if not section.limit and isinstance(value, dict):
            self._note_overrides(self.tables[name], node, name)
            self.tables[name] = Node(self.tables[name].table | value, node.place)
        elif section.limit and isinstance(value, list):
            self._lay_list(section, value, node.place)
        elif section.limit:
            self._lose(node.place, name, f"must be a list; start each entry with [[{name}]]")
        else:
            self._lose(node.place, name, f"must be a table; start it with [{name}], once")

    def entries(self, section: Section, kind: type[T]) -> tuple[T, ...]:
        """A list's entries as values. Their faults are reported."""
        nodes = self.lists[section.name].items()
        return tuple(read(kind, node, section.label(name), self.report) for name, node in nodes)

    def counts(self) -> dict[str, int]:
        found: Counter[str] = Counter()
        for section in self.sections:
            if section.limit:
                found[section.plural] += len(self.lists[section.name])
        return dict(found)

    def blame(self, flaw: Flaw) -> None:
        """Report a flaw of the merged content at the line that last had a hand in it."""
        if not (self.whole or flaw.related):
            return
        owner, label = self.tables.get(flaw.section), flaw.section
        if flaw.entry is not None:
            owner, label = self.lists[flaw.section].get(flaw.entry), f"{label}.{flaw.entry}"
        if flaw.lacks and self._blame_removal(*flaw.lacks, f"{label}: {flaw.message}"):
            return
        if owner is None:
            if flaw.entry != "":
                self.report.add(self.places[flaw.section], label, flaw.message)
            return
        suspects = [_descend(owner, key) for key in (flaw.key, *flaw.related)]
        if not any(node.faulty for node in suspects):
            last = max(suspects, key=lambda node: (self._height(node), node is not owner))
            self.report.add(last.place, f"{label}.{flaw.key}".rstrip("."), flaw.message)

    def _blame_removal(self, key: str, value: str, effect: str) -> bool:
        """Point at the line that the author wrote, not at the lower mod that it broke."""
        for section, entry, place in reversed(self._removed):
            name = str(entry.get(ID))
            if entry.get(key) == value and name not in self.lists[section.name]:
                self.report.add(place, f"{section.label(name)}.{REMOVE}", f"breaks {effect}")
                return True
        return False

    def _height(self, node: Node) -> int:
        return max((at for at, mod in enumerate(self._mods) if mod == node.place.mod), default=-1)

    def _lay_list(self, section: Section, nodes: list[Node], place: Place) -> None:
        entries = self.lists[section.name]
        order, known = list(entries), tuple(entries)
        seen: dict[str, int] = {}
        over = f"there are more {section.plural} than the limit of {section.limit:,}"
        # A mod may remove a full list and bring another, so twice the limit can still be right.
        if len(nodes) > 2 * section.limit:
            return self._lose(place, section.name, over)
        for node in nodes:
            name = node.get(ID)
            if not isinstance(name, str):
                mend = f'each {section.name} needs an id in quotes; add id = "..."'
                self._lose(_descend(node, ID).place, f"{section.name}.{ID}", mend)
            elif name in seen:
                mend = f"{quoted(name)} is already used on line {seen[name]}; give each its own id"
                self.report.add(node.table[ID].place, f"{section.label(name)}.{ID}", mend)
            else:
                seen[name] = node.table[ID].place.line
                self._lay_entry(section, name, node, order, known)
        if len(order) > section.limit:
            self._lose(entries[order[section.limit]].place, section.name, over)
        self.lists[section.name] = {name: entries[name] for name in order[: section.limit]}
        return None

    def _lay_entry(
        self, section: Section, name: str, node: Node, order: list[str], known: tuple[str, ...]
    ) -> None:
        entries, label = self.lists[section.name], section.label(name)
        keys = dict(node.table)
        remove, after = keys.pop(REMOVE, None), keys.pop(AFTER, None)
        new, old = Node(keys, node.place), entries.get(name)
        if remove and read(bool, remove, f"{label}.{REMOVE}", self.report):
            if old:
                del entries[name]
                order.remove(name)
                self._removed.append((section, old, remove.place))
                self.report.add(remove.place, label, f"removes that of {old.place}", "override")
            else:
                self.report.unknown(remove.place, name, order, f"{section.name} to remove")
            return
        if old:
            self._note_overrides(old, new, label)
            entries[name] = _overlaid(old, new, shape_of(section.kind))
        else:
            new.known_ids = known
            entries[name] = new
            order.append(name)
        if after:
            self._move(name, after, order, f"{label}.{AFTER}")

    def _move(self, name: str, after: Node, order: list[str], label: str) -> None:
        target = after.value
        if isinstance(target, str) and target != name and target in order:
            order.remove(name)
            order.insert(order.index(target) + 1, name)
        elif not self.report.full:
            others = (other for other in order if other != name)
            hint = did_you_mean(target, others) if isinstance(target, str) else ""
            mend = f"must be the id of an entry given before this one, not {shown(target)}{hint}"
            self.report.add(after.place, label, mend)

    def _note_overrides(self, old: Node, new: Node, label: str) -> None:
        for key, node in new.table.items():
            was = old.table.get(key)
            if was and was.table and node.table:
                self._note_overrides(was, node, f"{label}.{key}")
            elif was and was.plain() != node.plain():
                change = f"{_spelt(node)} replaces {_spelt(was)} of {was.place}"
                self.report.add(node.place, f"{label}.{key}", change, "override")

    def _lose(self, place: Place, label: str, message: str) -> None:
        self.whole = False
        self.report.add(place, label, message)


def _overlaid(old: Node, new: Node, shape: shapes.Type) -> Node:
    """A complete entry replaces the old one; any other changes the keys that it gives."""
    if not isinstance(new.value, dict) or _is_complete(new, shape):
        return new
    merged = Node(old.table | new.table, new.place)
    if (struct := struct_for(shape, merged)) is None:
        return merged
    fields = {field.name: field.type for field in struct.fields}
    if old.get(TAG) != merged.get(TAG):
        for stale in old.table.keys() - chain(fields, new.table):
            del merged.table[stale]
    for key, inner in fields.items():
        if old.table.get(key) and old.table[key].table and key in new.table:
            merged.table[key] = _overlaid(old.table[key], new.table[key], inner)
    return merged


def _is_complete(node: Node, shape: shapes.Type) -> bool:
    struct = struct_for(shape, node)
    # An entry that needs only its id would always be complete, and could never change one key.
    if struct is None or [field.name for field in struct.fields if field.required] == [ID]:
        return False
    for field in struct.fields:
        given = node.table.get(field.name)
        if field.required if given is None else given.table and not _is_complete(given, field.type):
            return False
    return True


def _spelt(node: Node) -> str:
    if isinstance(node.value, list) and len(node.value) <= MAX_ITEMS_SPELT:
        return f"[{', '.join(shown(item.value) for item in node.value)}]"
    return shown(node.value)


def _descend(node: Node, dotted: str) -> Node:
    """The node under a dotted key, or the nearest above it that exists."""
    for key in dotted.split("."):
        node = node.table.get(key, node)
    return node
