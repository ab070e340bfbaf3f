"""What can be wrong with a mod, said so that its author can mend it."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Literal, TypeAlias

from msgspec import Struct

from engine.rules import ContentError

MAX_QUOTED = 64
MAX_SUGGESTED_FROM = 500
MAX_PROBLEMS = 200

Severity: TypeAlias = Literal["error", "warning", "override"]


class Flaw(Struct, frozen=True):
    """A fault in merged content, which no longer knows the files that it came from."""

    section: str
    """The TOML table or list that holds it, such as `rules` or `tile`."""
    entry: str | None
    """The entry's id, in a list."""
    key: str
    message: str
    related: tuple[str, ...] = ()
    """Other keys of the entry that could be the ones to mend."""
    lacks: tuple[str, str] | None = None
    """A key and value of an entry that is not there. If a mod removed it, that is the cause."""

    def __str__(self) -> str:
        entry = "" if self.entry is None else f" {quoted(self.entry)}"
        key = f", {self.key}" if self.key else ""
        return printable(f"{self.section}{entry}{key}: {self.message}")


class Place(Struct, frozen=True):
    """A line of a file of a mod. Line 0 is the whole file, and no file is the whole mod."""

    mod: str
    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        file = f"/{self.file}" if self.file else ""
        return f"{self.mod}{file}:{self.line}" if self.line else f"{self.mod}{file}"


class Problem(Struct, frozen=True):
    """Something to tell a mod's author. Only an error stops the mod from loading."""

    place: Place
    key: str
    message: str
    severity: Severity = "error"

    def __str__(self) -> str:
        key = f"{self.key}: " if self.key else ""
        label = "" if self.severity == "error" else f"{self.severity}: "
        return printable(f"{self.place}: {label}{key}{self.message}")


class ModError(ContentError):
    """Mods that cannot be played, with all that is wrong with them, one problem a line."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__("\n".join(map(str, self.problems)))


class Report:
    """Collects problems, so that all of them come at once."""

    def __init__(self) -> None:
        self._found: dict[Severity, list[Problem]] = {"error": [], "warning": [], "override": []}

    def add(self, place: Place, key: str, message: str, severity: Severity = "error") -> None:
        found = self._found[severity]
        if len(found) < MAX_PROBLEMS:
            found.append(Problem(place, key, message, severity))
        elif len(found) == MAX_PROBLEMS:
            more = f"only the first {MAX_PROBLEMS} {severity}s are listed"
            found.append(Problem(Place(place.mod), "", more, severity))

    def extend(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            self.add(problem.place, problem.key, problem.message, problem.severity)

    @property
    def full(self) -> bool:
        """Whether further errors go unlisted, and so are not worth the search for a hint."""
        return len(self._found["error"]) > MAX_PROBLEMS

    @property
    def takes_warnings(self) -> bool:
        return len(self._found["warning"]) <= MAX_PROBLEMS

    def unknown(self, place: Place, key: str, known: Iterable[str], kind: str = "key") -> None:
        """Warn of a name that means nothing, and offer the nearest that does."""
        if self.takes_warnings:
            hint = did_you_mean(key.rpartition(".")[2] if kind == "key" else key, known)
            self.add(place, key, f"unknown {kind}, ignored{hint}", "warning")

    def of(self, severity: Severity) -> tuple[Problem, ...]:
        return tuple(self._found[severity])

    def raise_errors(self) -> None:
        """Stop if there are errors. The warnings go too: a misspelt key is often the cause."""
        if self._found["error"]:
            raise ModError([*self._found["error"], *self._found["warning"]])


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The end of a sentence that offers the nearest known word, or nothing if none is near."""
    near = get_close_matches(word[:MAX_QUOTED].lower(), list(known)[:MAX_SUGGESTED_FROM], n=1)
    return f"; did you mean {quoted(near[0])}?" if near else ""


def quoted(text: str) -> str:
    return f'"{text[:MAX_QUOTED]}…"' if len(text) > MAX_QUOTED else f'"{text}"'


def printable(text: str) -> str:
    """The text with its control characters spelt out, so that it cannot drive a terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
