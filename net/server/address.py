"""How a player names a community server: an address, a host name, or a link with its key."""

import base64
import ipaddress
import re
import unicodedata
from dataclasses import dataclass

from net.invite import MAX_TARGET_CHARACTERS, SCHEME, TargetError, Via, is_callable
from net.limits import DEFAULT_PORT
from net.link import KEY_BYTES, Key

LINK_START = f"{SCHEME}server/"
MAX_HOST_CHARACTERS = 253

_LINK = re.compile(re.escape(LINK_START) + r"([^\s/]*)/?([a-z0-9]*)", re.IGNORECASE)
_WEB = re.compile(r"\A(?:https?|udp|quic)://|/\Z")
_LABEL = r"[a-z0-9_](?:[a-z0-9_-]{0,61}[a-z0-9])?"
_HOST_NAME = re.compile(rf"{_LABEL}(?:\.{_LABEL})*")


@dataclass(frozen=True, slots=True)
class ServerAddress:
    """`str()` gives what a player would type."""

    host: str
    """A name in ASCII, or an IPv4 address."""
    port: int = DEFAULT_PORT
    key: Key | None = None
    """The only key to accept. With None, whoever first answers is the server."""

    def __str__(self) -> str:
        return self.host if self.port == DEFAULT_PORT else f"{self.host}:{self.port}"


def server_link(host: str, port: int, key: Key) -> str:
    """A link that adds a server, and lets nobody else pass for it."""
    return f"{LINK_START}{host}:{port}/{_spell(key)}"


def link_to(via: Via) -> str:
    """The link of the server that a table's invite names."""
    return f"{LINK_START}{via.address}/{_spell(via.key)}"


def fingerprint(key: Key) -> str:
    """The start of a key as its link spells it, to compare by eye."""
    return " ".join(re.findall("....", _spell(key)[:16]))


def is_server_link(text: str) -> bool:
    return _LINK.search(text) is not None


def parse_server(text: str) -> ServerAddress:
    """Read whatever a player typed or pasted. Raises `TargetError`."""
    if len(text) > MAX_TARGET_CHARACTERS:
        raise TargetError("too_long", "That is too long to be a server’s address or link.")
    text = unicodedata.normalize("NFKC", text)
    text = "".join(c for c in text if unicodedata.category(c) != "Cf").strip().lower()
    if link := _LINK.search(text):
        return _place(link[1], _key(link[2]))
    if SCHEME in text:
        raise TargetError("table_invite", "That invites you to one table. Use Join with a code.")
    return _place(_WEB.sub("", text), None)


def _place(text: str, key: Key | None) -> ServerAddress:
    if text.count(":") > 1:
        raise TargetError("bad_address", "Give a host name or an IPv4 address, and perhaps a port.")
    host, colon, port = (part.strip() for part in text.partition(":"))
    if not host:
        raise TargetError("empty", "Give a server’s address or link.")
    if colon and not (port.isascii() and port.isdigit() and 0 < int(port) < 2**16):
        raise TargetError("bad_port", "The port, after the colon, is a number from 1 to 65535.")
    return ServerAddress(_host(host), int(port) if colon else DEFAULT_PORT, key)


def _host(text: str) -> str:
    try:
        if re.fullmatch(r"[0-9.]+", text):
            if is_callable(ipaddress.IPv4Address(text)):
                return text
        else:
            name = text.removesuffix(".").encode("idna").decode()
            if len(name) <= MAX_HOST_CHARACTERS and _HOST_NAME.fullmatch(name):
                return name
    except ValueError:
        pass
    raise TargetError("bad_address", "Write it like club.example.org or 192.168.1.20:7878.")


def _spell(key: Key) -> str:
    return base64.b32encode(key).decode().rstrip("=").lower()


def _key(text: str) -> Key:
    try:
        key = base64.b32decode(text + "=" * (-len(text) % 8), casefold=True)
    except ValueError:
        key = b""
    if len(key) != KEY_BYTES:
        raise TargetError("bad_link", "This link is cut short or damaged. Copy all of it again.")
    return key
