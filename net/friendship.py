"""How friends know each other: a code to say aloud, and a mark in a table's advert."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable

from net.discovery.advert import MARK_BYTES, MAX_MARKS, Advert
from net.link import KEY_BYTES, Key, TableId
from net.table.lobby import Lobby

FRIEND_CODE_CHARACTERS = 8
MAX_FRIENDS = 200
MAX_IGNORED = 500
MAX_TYPED_CHARACTERS = 200

# Crockford's base 32, which has no letter that could be taken for a digit.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISREAD = str.maketrans("OIL", "011")


def spell(data: bytes) -> str:
    """A code with five bits of each byte."""
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in data)


def in_halves(code: str) -> str:
    return f"{code[: len(code) // 2]}-{code[len(code) // 2 :]}"


def read_code(text: str, length: int) -> str | None:
    """A code, however it was typed or pasted. None if it is not one."""
    code = _plain(text).translate(_MISREAD)
    return code if len(code) == length and set(code) <= set(_ALPHABET) else None


def read_key(text: str) -> Key | None:
    digits = _plain(text)
    return bytes.fromhex(digits) if re.fullmatch(f"[0-9A-F]{{{2 * KEY_BYTES}}}", digits) else None


def friend_code(key: Key) -> str:
    """The same on every server. It names a key that is already known, and cannot give one."""
    return spell(
        hashlib.blake2b(key, digest_size=FRIEND_CODE_CHARACTERS, person=b"friend").digest()
    )


def marks(lobby: Lobby) -> bytes:
    """Who is at a table that anyone may walk into. A mark is another at each table."""
    if lobby.password or lobby.settings.approval:
        return b""
    people = (who.key for who in (*lobby.players, *lobby.gallery) if who.key and not who.away)
    return b"".join(sorted(_mark(lobby.id, key) for key in [*dict.fromkeys(people)][:MAX_MARKS]))


def present(advert: Advert, keys: Iterable[Key]) -> list[Key]:
    """Those of the keys that are at a table."""
    people = advert.people
    shown = {people[at : at + MARK_BYTES] for at in range(0, len(people), MARK_BYTES)}
    return [key for key in keys if key == advert.key or _mark(advert.id, key) in shown]


def _mark(table: TableId, key: Key) -> bytes:
    return hashlib.blake2b(table + key, digest_size=MARK_BYTES, person=b"at table").digest()


def _plain(text: str) -> str:
    if len(text) > MAX_TYPED_CHARACTERS:
        return ""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))).upper()
