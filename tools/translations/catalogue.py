"""One language's `.po` file: reading it, judging its entries, and changing it safely."""

import io
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, plurals, pofile

from game.store.files import write_atomically
from game.store.locks import FileLock, Locked
from tools.translations.messages import Message

LOCK_SECONDS = 60

Forms = tuple[str, ...]
"""A translation: one text, or one for each plural form."""

_FIELD = re.compile(r"\{[^{}]*\}")


class CatalogueError(Exception):
    """The message says what is wrong, and where."""


class Catalogue:
    """The translations in a file, which need not exist yet."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._locale = Locale.parse(path.stem)
        except (UnknownLocaleError, ValueError):
            raise CatalogueError(f"{path.stem!r} is not a language code like es or pt_BR") from None
        self._plural = plurals.get_plural(self._locale)
        self.entries = self._read() if path.exists() else {}

    def form_count(self, message: Message) -> int:
        return self._plural.num_plurals if message.plural else 1

    def fault(self, message: Message, forms: Forms) -> str | None:
        """Why a translation cannot be used. A plural form may leave out the count."""
        if len(forms) != self.form_count(message) or not all(map(str.strip, forms)):
            return f"{message.key!r} needs {self.form_count(message)} form(s), and none empty"
        singular, plural = (set(_FIELD.findall(text)) for text in (message.text, message.plural))
        allowed = singular | plural | ({"{n}"} if message.plural else set())
        needed = (singular & plural) - {"{n}"} if message.plural else singular
        for form in forms:
            used = set(_FIELD.findall(form))
            if unknown := used - allowed:
                return f"{message.key!r} has no field {min(unknown)}"
            if lacking := needed - used:
                return f"{message.key!r} is translated without {min(lacking)}"
        return None

    def save(self) -> None:
        """Sorted, and with no dates or line numbers, so that a diff shows only what changed."""
        catalog = Catalog(locale=self._locale)
        for (text, plural, context), forms in sorted(self.entries.items()):
            source, target = ((text, plural), forms) if plural else (text, forms[0])
            catalog.add(source, target, context=context or None).flags.clear()
        body = io.BytesIO()
        pofile.write_po(body, catalog, width=0, no_location=True, omit_header=True)
        header = (
            'msgid ""\nmsgstr ""\n'
            f'"Language: {self.path.stem}\\n"\n'
            '"Content-Type: text/plain; charset=utf-8\\n"\n'
            f'"Plural-Forms: {self._plural.plural_forms}\\n"\n\n'
        )
        write_atomically(self.path, (header.encode() + body.getvalue()).rstrip() + b"\n")

    def _read(self) -> dict[Message, Forms]:
        try:
            source = io.StringIO(self.path.read_text("utf-8-sig"))
            catalog = pofile.read_po(source, locale=self._locale, abort_invalid=True)
        except (ValueError, pofile.PoFileError) as error:
            raise CatalogueError(f"{self.path} cannot be read: {error}") from None
        entries = {}
        for entry in catalog:
            texts, forms = _forms(entry.id), _forms(entry.string or "")
            # The game does not use what an editor has marked as fuzzy.
            if entry.id and any(forms) and not entry.fuzzy:
                entries[Message(texts[0], "".join(texts[1:]), entry.context or "")] = forms
        return entries


def _forms(value: str | tuple[str, ...] | list[str]) -> Forms:
    return (value,) if isinstance(value, str) else tuple(value)


@contextmanager
def editing(path: Path) -> Iterator[Catalogue]:
    """Read a catalogue and save it afterwards, while anyone else who would waits."""
    lock = _wait_for(path.with_suffix(".lock"))
    try:
        catalogue = Catalogue(path)
        yield catalogue
        catalogue.save()
    finally:
        lock.release()


def _wait_for(path: Path) -> FileLock:
    deadline = time.monotonic() + LOCK_SECONDS
    while time.monotonic() < deadline:
        try:
            return FileLock(path)
        except Locked:
            time.sleep(0.05)
    raise CatalogueError(f"another program has held {path} for {LOCK_SECONDS} s")
