"""Shows a screen that was reached in English as it would be in another language."""

import gettext
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache
from operator import methodcaller
from unittest.mock import patch

from game import i18n
from game.stage.canvas import Canvas

Lookup = Callable[[gettext.NullTranslations], str]


class _Template(str):
    """An English message that knows how to find itself in another catalogue."""

    lookup: Lookup


def _template(text: str, method: str, *arguments: object) -> _Template:
    template = _Template(text)
    template.lookup = methodcaller(method, *arguments)
    return template


class _English(gettext.NullTranslations):
    def gettext(self, message: str) -> str:
        return _template(message, "gettext", message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return _template(super().ngettext(msgid1, msgid2, n), "ngettext", msgid1, msgid2, n)

    def pgettext(self, context: str, message: str) -> str:
        return _template(message, "pgettext", context, message)


@cache
def _loaded(code: str) -> i18n._Current:
    with patch.object(i18n, "_current", i18n._Current()) as current:
        i18n.set_language(code)
    return current


class Tongues:
    """Screens keep words that were translated when they opened: a title, a notice, a log.

    So each message is noted as it is said in English, and said again when it is drawn.
    """

    def __init__(self) -> None:
        self._said: dict[str, tuple[Lookup, Mapping[str, object]]] = {}
        self._fill = i18n._fill

    @contextmanager
    def listening(self) -> Iterator[None]:
        english = i18n._Current(catalogue=_English())
        with patch.object(i18n, "_current", english), patch.object(i18n, "_fill", self._note):
            yield

    @contextmanager
    def speaking(self, code: str) -> Iterator[None]:
        with ExitStack() as stack:
            stack.enter_context(patch.object(i18n, "_current", _loaded(code)))
            for name in ("text", "measure", "wrap"):
                stack.enter_context(patch.object(Canvas, name, self._retold(getattr(Canvas, name))))
            yield

    def _note(self, template: str, values: Mapping[str, object]) -> str:
        words = str(self._fill(template, values))
        if isinstance(template, _Template):
            self._said[words] = template.lookup, values
        return words

    def _again(self, words: str) -> str:
        if words not in self._said:
            return words
        lookup, values = self._said[words]
        parts = {key: str(value) for key, value in values.items()}
        retold = {key: part if part == words else self._again(part) for key, part in parts.items()}
        return self._fill(lookup(i18n._current.catalogue), retold)

    def _retold(self, call: Callable[..., object]) -> Callable[..., object]:
        return lambda canvas, words, *more, **named: call(
            canvas, self._again(words), *more, **named
        )
