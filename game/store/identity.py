"""A player's key as text: the form of `identity.key`, and of an exported key."""

import hashlib
import json
import re
import unicodedata
from pathlib import Path

from game.i18n import _
from game.store.files import read_limited

LABEL = "parlour-identity"
VERSION = 1
DIGITS = 64
LONGEST_WORD = 7
MAX_BYTES = 16 * 1024

# A mail program may wrap the digits, quote the lines, and put other text around them.
_KEY = re.compile(rf"{LABEL}\s+(\d{{1,9}})\b((?:[\s>]+[0-9a-f]+\b)*)", re.IGNORECASE)


class IdentityError(ValueError):
    """A key cannot be read, written or changed. The message is for the player."""


def encode(secret: bytes) -> str:
    return f"{LABEL} {VERSION}\n{secret.hex()}\n"


def decode(text: str) -> bytes:
    """The secret in a text. Raises `IdentityError`."""
    text = "".join(c for c in text[:MAX_BYTES] if unicodedata.category(c) != "Cf")
    found = [(int(version), _digits(rest)) for version, rest in _KEY.findall(text)]
    if not found:
        raise IdentityError(_("That is no Parlour key, which begins with “{label}”.", label=LABEL))
    if len(set(found)) > 1:
        raise IdentityError(_("That holds more than one key. Keep only the one that you want."))
    version, digits = found[0]
    if version != VERSION:
        raise IdentityError(_("That key is in format {n}, which this Parlour lacks.", n=version))
    if len(digits) != DIGITS:
        raise IdentityError(
            _("That key is damaged: it has {n} of its {all} digits.", n=len(digits), all=DIGITS)
        )
    return bytes.fromhex(digits)


def _digits(text: str) -> str:
    """A word after the key, such as the signature "Ada", may happen to be hexadecimal too."""
    words = text.replace(">", " ").split()
    while len("".join(words)) > DIGITS and len(words[-1]) <= LONGEST_WORD:
        words.pop()
    return "".join(words)


def decode_bytes(data: bytes) -> bytes:
    """Like `decode`, for UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    return decode(data.decode(json.detect_encoding(data), errors="replace"))


def read(path: Path) -> bytes:
    """The secret in a file. Raises `OSError`, or `IdentityError`."""
    try:
        data = read_limited(path, MAX_BYTES)
    except ValueError:
        raise IdentityError(_("That file is too large to be a Parlour key.")) from None
    return decode_bytes(data)


def fingerprint(key: bytes) -> str:
    """A public key in a form short enough to compare by eye."""
    return hashlib.sha256(key).digest()[:8].hex(" ", 2).upper()
