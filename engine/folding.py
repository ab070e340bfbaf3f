"""Text as it is searched and sorted, so that "soren" finds Søren."""

import unicodedata

_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"}
    | dict.fromkeys("\u2018\u2019\u02bc", "'")
    | dict.fromkeys("\u201c\u201d", '"')
)
"""Letters whose mark Unicode does not count as an accent, and curly quotes."""


def folded(text: str) -> str:
    """Without case, accents, ligatures or curly quotes. Databases store this as their keys."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
    kept = "".join(each for each in letters if not unicodedata.combining(each))
    return kept.encode(errors="ignore").decode()  # SQLite refuses a lone surrogate.
