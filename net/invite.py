"""The three ways to name a table: a code to say aloud, an invite to paste, and an address."""

import base64
import hashlib
import ipaddress
import itertools
import re
import unicodedata
from dataclasses import dataclass, field
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from net.limits import DEFAULT_PORT, MAX_ADDRESSES
from net.link import KEY_BYTES, SECRET_BYTES, TABLE_ID_BYTES, Address, Key, TableId

SCHEME = "parlour://"
INVITE_VERSION = 1
INVITE_VIA_VERSION = 2
MAX_TARGET_CHARACTERS = 1000

# No C, Q, W, X or Y: a listener could not tell how to spell them.
_CONSONANTS = "BDFGHJKLMNPRSTVZ"
_VOWELS = "AEIOU"
_CODE_SHAPE = (_CONSONANTS, _VOWELS, _CONSONANTS, _VOWELS, _CONSONANTS)
_RUDE = re.compile(
    "F[AU][GK]|N[AEI]G|N[AI]Z|N[AI]P|[DK]I[KZ]|KO[KN]|KU[MNT]|J[AI][PZ]|TIT|TET|PIS|PED|PUT|PUS|POR"
    "|PEN[EI]|PAK|POF|RAP[EI]|SEM[EA]N|SE[KZ]|SOD|SU[KD]|HOM[OU]|HOR|HUR|LEZ|VAG|BON[EA]R|BU[GMT]"
    "|BOB|DAGO|DOP|MORON|SATAN|GIP|KAK|KUL|MER[DE]|PIK|AN[AU][LS]|URI|LOLI|HITL|JIHAD|FE[KT]|RETA"
)
_MISREAD_AS_CONSONANT = str.maketrans("158C", "LSBK")
_MISREAD_AS_VOWEL = str.maketrans("01L", "OII")
_SERVER_ADDRESS = r"\A[!-~]{1,255}\Z"
_CHECK_BYTES = 2
_ADDRESS_BYTES = 6
_INVITE = re.compile(re.escape(SCHEME) + r"([a-z0-9_-]*)", re.IGNORECASE | re.ASCII)
_ADDRESS = re.compile(r"([0-9]+(?:\.[0-9]+)+|localhost)(?::(.*))?")


class TargetError(ValueError):
    """Text that names no table. `code` says why to a program, and the message to a person."""

    def __init__(self, code: str, message: str, **fields: str) -> None:
        super().__init__(message.format(**fields))
        self.code, self.message, self.fields = code, message, fields


@dataclass(frozen=True, slots=True)
class Code:
    """A table to look for on the local network."""

    text: str

    def __str__(self) -> str:
        return self.text


class Via(Struct, frozen=True, array_like=True):
    """A server through which a player's own table can be reached from the internet.

    The `address` is only ever shown. A device calls the one under which its player added the `key`.
    """

    key: Annotated[bytes, Meta(min_length=KEY_BYTES, max_length=KEY_BYTES)]
    address: Annotated[str, Meta(pattern=_SERVER_ADDRESS)]


@dataclass(frozen=True, slots=True)
class Invite:
    """All that is needed to reach a table and be let in. `str()` gives the link."""

    addresses: tuple[Address, ...]
    key: Key
    table_id: TableId
    secret: bytes = field(repr=False)
    via: Via | None = None

    def __str__(self) -> str:
        body = bytes([INVITE_VIA_VERSION if self.via else INVITE_VERSION])
        body += self.key + self.table_id + self.secret.ljust(SECRET_BYTES, b"\0")
        if self.via:
            body += self.via.key + bytes([len(self.via.address)]) + self.via.address.encode()
        for host, port in self.addresses[:MAX_ADDRESSES]:
            body += ipaddress.IPv4Address(host).packed + port.to_bytes(2)
        # Base 32 has no case and no punctuation for a chat program or a browser to tidy away.
        return SCHEME + base64.b32encode(body + _check(body)).decode().rstrip("=").lower()


Target: TypeAlias = Code | Invite | Address


def code_for(table_id: TableId) -> str:
    """A table's five letters, such as GOLUR."""
    for attempt in itertools.count():
        digest = hashlib.blake2b(table_id, salt=attempt.to_bytes(4), person=b"code").digest()
        code = "".join(
            letters[byte % len(letters)] for letters, byte in zip(_CODE_SHAPE, digest, strict=False)
        )
        if not _RUDE.search(code):
            break
    return code


def parse_target(text: str) -> Target:
    """Read whatever a player typed or pasted. Raises `TargetError`."""
    if len(text) > MAX_TARGET_CHARACTERS:
        raise TargetError("too_long", "That is too long to be a code, an invite or an address.")
    text = unicodedata.normalize("NFKC", text)
    text = "".join(c for c in text if unicodedata.category(c) != "Cf").strip()
    if not text:
        raise TargetError("empty", "Give a table's code, invite or address.")
    if invite := _INVITE.search(text):
        return _parse_invite(invite[1])
    if address := _ADDRESS.fullmatch("".join(text.lower().split())):
        return _parse_address(address[1].replace("localhost", "127.0.0.1"), address[2])
    if re.search(r":|\w\.\w\w", text):
        raise TargetError("bad_address", "Write an address in digits, such as 192.168.1.20:7878.")
    return _parse_code(text)


def _parse_code(text: str) -> Code:
    typed = [c for c in text.upper() if c.isalnum()]
    if len(typed) != len(_CODE_SHAPE):
        raise TargetError("bad_code", "A table's code has five letters, such as GOLUR.")
    code = "".join(
        letter.translate(_MISREAD_AS_VOWEL if letters == _VOWELS else _MISREAD_AS_CONSONANT)
        for letter, letters in zip(typed, _CODE_SHAPE, strict=True)
    )
    if not (code.isascii() and code.isalpha()):
        raise TargetError("bad_code", "A table's code has five letters, such as GOLUR.")
    return Code(code)


def _parse_address(host: str, port: str | None) -> Address:
    try:
        ip = ipaddress.IPv4Address(host)
    except ValueError:
        raise TargetError(
            "bad_address", "{host} is not an address like 192.168.1.20.", host=host
        ) from None
    if not is_callable(ip):
        raise TargetError("bad_address", "{host} is not the address of one computer.", host=host)
    if port is None:
        return Address(host, DEFAULT_PORT)
    if not (port.isascii() and port.isdigit() and 0 < int(port) < 2**16):
        raise TargetError("bad_port", "The port, after the colon, is a number from 1 to 65535.")
    return Address(host, int(port))


def is_callable(ip: ipaddress.IPv4Address) -> bool:
    """Whether a table could be at this address: not a group, a broadcast or nowhere."""
    return not (ip.is_multicast or ip.is_unspecified or ip.is_reserved)


def _parse_invite(text: str) -> Invite:
    damaged = TargetError(
        "bad_invite", "This invite is cut short or damaged. Copy all of it again."
    )
    try:
        raw = base64.b32decode(text + "=" * (-len(text) % 8), casefold=True)
    except ValueError:
        raise damaged from None
    body, check = raw[:-_CHECK_BYTES], raw[-_CHECK_BYTES:]
    if not body or check != _check(body):
        raise damaged
    if body[0] not in (INVITE_VERSION, INVITE_VIA_VERSION):
        raise TargetError("other_version", "This invite is from another version of Parlour.")
    id_at, secret_at, addresses_at = itertools.accumulate(
        (1 + KEY_BYTES, TABLE_ID_BYTES, SECRET_BYTES)
    )
    secret, via = body[secret_at:addresses_at], None
    if body[0] == INVITE_VIA_VERSION:
        key, rest_of_via = body[addresses_at:][:KEY_BYTES], body[addresses_at + KEY_BYTES :]
        length = int.from_bytes(rest_of_via[:1])
        via = Via(key, rest_of_via[1 : 1 + length].decode("latin-1"))
        addresses_at += KEY_BYTES + 1 + length
        if not re.match(_SERVER_ADDRESS, via.address):
            raise damaged
    count, rest = divmod(len(body) - addresses_at, _ADDRESS_BYTES)
    if rest or not 0 <= count <= MAX_ADDRESSES:
        raise damaged
    addresses = []
    for at in range(addresses_at, len(body), _ADDRESS_BYTES):
        ip, port = ipaddress.IPv4Address(body[at : at + 4]), int.from_bytes(body[at + 4 : at + 6])
        if not (is_callable(ip) and port):
            raise damaged
        addresses.append(Address(str(ip), port))
    return Invite(tuple(addresses), body[1:id_at], body[id_at:secret_at], secret, via)


def _check(body: bytes) -> bytes:
    return hashlib.blake2b(body, digest_size=_CHECK_BYTES).digest()
