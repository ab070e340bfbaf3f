"""Card names as people write them, made into the names that are printed."""

import re
import unicodedata
from collections.abc import Container

from engine.cardtable.model.cards import name_key

TRICKY_NAMES = frozenset(
    map(
        name_key,
        (
            "SP//dr, Piloted by Peni",
            "Summon: Choco/Mog",
            "Hazmat Suit (Used)",
            "1996 World Champion",
            "70,000 Light-Years from Home",
            "About Face",
            "Name Dropping",
            "Commander's Sphere",
        ),
    )
)
"""Cards that would otherwise pass for two faces, a printing, a count or a heading."""

_WIDE_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")
_TYPED = _WIDE_DIGITS | str.maketrans(
    dict.fromkeys("’‘ʼ´`", "'") | dict.fromkeys("“”", '"') | dict.fromkeys("\u200b\ufeff\xad")
)
_BETWEEN_FACES = re.compile(r" /{1,3} |(?<![\d*/ ]) ?/{1,3} ?(?![\d*/ ])")
"""A slash beside a digit is a size, as in `Soldier 1/1`."""


def tidy(text: str) -> str:
    """With single spaces, straight quotes and composed accents."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_TYPED).split())


def is_card(text: str, known: Container[str]) -> bool:
    """Whether some text, just as it is written, is surely one card's name."""
    key = name_key(text)
    return key in TRICKY_NAMES or key in known


def printed_name(written: str, known: Container[str]) -> str:
    """With its faces joined by ` // `, unless the slashes belong to the name."""
    name = re.sub(r"AE(?=[a-z])", "Ae", written)
    if "/" not in name or (" /" not in name and is_card(name, known)):
        return name
    faces = re.split(r" /{1,3} ", name)
    return " // ".join(f if is_card(f, known) else _BETWEEN_FACES.sub(" // ", f) for f in faces)
