"""Anyone's text as a line that is safe to show."""

import unicodedata

_LINE_BREAKS = frozenset({"Zl", "Zp"})
_CONTROLS = frozenset({"Cc", "Cs"})
_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str) -> str:
    """One line that a terminal or a page can only show, whoever wrote it."""
    return text if text.isprintable() else "".join(map(_shown, text))


def _shown(character: str) -> str:
    category = unicodedata.category(character)
    if character in "\t\n\r" or category in _LINE_BREAKS:
        return " "
    return "\ufffd" if category in _CONTROLS or character in _REORDERING else character
