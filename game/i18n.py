"""The translation layer, shared by the window and the terminal.

Messages are written in English with `{named}` fields and looked up in
`assets/locale/<language>.po`. Values are put in once and never read as a format, so a player called
`{cash}` stays `{cash}`.
"""

import gettext
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from game import system

LOCALE_FOLDER = Path(__file__).resolve().parent.parent / "assets" / "locale"
SOURCE_LANGUAGE = "en"

_FIELD = re.compile(r"\{(\w+)\}")


class LanguageError(ValueError):
    """A language has no catalogue, or its catalogue cannot be read."""


@dataclass
class _Current:
    language: str = SOURCE_LANGUAGE
    catalogue: gettext.NullTranslations = gettext.NullTranslations()  # noqa: RUF009


_current = _Current()


def _(message: str, /, **values: object) -> str:
    """Translate a message and fill its fields: `_("{name} wins", name=name)`."""
    return _fill(_current.catalogue.gettext(message) if message else "", values)


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Translate a message that depends on a count, which is also the field `{n}`."""
    return _fill(_current.catalogue.ngettext(singular, plural, n), {"n": number(n), **values})


def pgettext(context: str, message: str, /, **values: object) -> str:
    """Translate a word that has several meanings: `pgettext("verb", "Trade")`."""
    return _fill(_current.catalogue.pgettext(context, message), values)


def N_(message: str) -> str:  # noqa: N802 - the name that extraction tools look for
    """Mark a message in a table for extraction. Pass it to `_` when it is shown."""
    return message


def number(value: float) -> str:
    """A number as the current language writes it: 1,240 or 1.240."""
    return _number(value, _current.language)


def language() -> str:
    """The code of the current language."""
    return _current.language


def languages(folder: Path | None = None) -> list[str]:
    """The codes of every language that can be chosen, English first."""
    found = sorted(path.stem for path in (folder or LOCALE_FOLDER).glob("*.po"))
    return [SOURCE_LANGUAGE, *(code for code in found if code != SOURCE_LANGUAGE)]


def language_name(code: str) -> str:
    """What a language calls itself: Español."""
    from babel import Locale, UnknownLocaleError

    try:
        name = Locale.parse(code).get_display_name() or code
    except (UnknownLocaleError, ValueError):
        return code
    return name[:1].upper() + name[1:]


def system_language(folder: Path | None = None) -> str:
    """The first of the system's languages that can be chosen, or else English."""
    known = languages(folder)
    found = (_nearest(code, known) for code in system.preferred_languages())
    return next(filter(None, found), SOURCE_LANGUAGE)


def set_language(code: str, folder: Path | None = None) -> None:
    """Switch language; `de_AT` falls back to `de`. On `LanguageError` nothing changes."""
    folder = folder or LOCALE_FOLDER
    known = languages(folder)
    chosen = _nearest(code, known)
    if chosen is None:
        raise LanguageError(f"no translation for {code!r}; there are: {', '.join(known)}")
    is_source = chosen == SOURCE_LANGUAGE
    _current.catalogue = gettext.NullTranslations() if is_source else _read(folder / f"{chosen}.po")
    _current.language = chosen


def _nearest(code: str, known: list[str]) -> str | None:
    wanted = code.replace("-", "_")
    return next((each for each in (wanted, wanted.split("_")[0].lower()) if each in known), None)


def _read(path: Path) -> gettext.NullTranslations:
    # Babel is imported on first use, to keep the terminal commands quick to start.
    from babel.core import UnknownLocaleError
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    try:
        source = io.StringIO(path.read_text(encoding="utf-8-sig"))
        mofile.write_mo(compiled, pofile.read_po(source, locale=path.stem, abort_invalid=True))
    except (OSError, ValueError, UnknownLocaleError, pofile.PoFileError) as error:
        raise LanguageError(f"{path.name} cannot be read: {error}") from error
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


@lru_cache(maxsize=4096, typed=True)
def _number(value: float, code: str) -> str:
    from babel.core import UnknownLocaleError
    from babel.numbers import format_decimal

    try:
        return format_decimal(value, locale=code)
    except (UnknownLocaleError, ValueError):
        return format_decimal(value, locale=SOURCE_LANGUAGE)


def _fill(template: str, values: Mapping[str, object]) -> str:
    """Replace known fields only, so that a translator's slip shows instead of crashing."""
    if not values:
        return template
    return _FIELD.sub(lambda field: str(values.get(field[1], field[0])), template)
