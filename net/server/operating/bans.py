"""Keys, accounts and addresses that may not connect.

The list is a file beside the database, so that a command can change it under a running server
without ever taking the database's write lock from a table.
"""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path
from typing import Literal

import msgspec

from net.friendship import read_key
from net.link import Address, Key
from net.server.accounts.service import NAME_PREFIX, Accounts
from net.server.config import ConfigError
from net.server.service import Client, Commons, Refuse, Service

FILE_NAME = "bans.json"
LOOK_SECONDS = 1.0
_ACCOUNT = re.compile(NAME_PREFIX + "[0-9a-f]{6}(-[0-9a-f]{6}){3}")

log = logging.getLogger(__name__)


class BanError(Exception):
    """The message says why, to the operator."""


class Ban(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    target: str
    """A key in hex, `account:ID`, an address, or a network such as 203.0.113.0/24."""
    since: int = 0
    until: int | None = None
    reason: str = ""

    def holds(self, date: float) -> bool:
        return self.until is None or date < self.until


class _File(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    version: Literal[1]
    bans: Sequence[Ban]


def read_target(text: str) -> Key | str | IPv4Network:
    """An address may have the port that the log gives it. Raises `BanError`."""
    if account := _ACCOUNT.fullmatch(text.strip().lower()):
        return account[0]
    try:
        return read_key(text) or IPv4Network(re.sub(r":\d+\Z", "", text.strip()), strict=False)
    except ValueError:
        raise BanError(
            f"{text!r} is not a key (64 hex digits) or an account:ID as in the log, an IPv4 "
            "address, or a network such as 203.0.113.0/24."
        ) from None


def spell_target(text: str) -> str:
    """The one way in which a target is stored. Raises `BanError`."""
    target = read_target(text)
    return target.hex() if isinstance(target, bytes) else str(target).removesuffix("/32")


def read_bans(path: Path) -> list[Ban]:
    """Raises `BanError`."""
    try:
        listed = msgspec.json.decode(path.read_text("utf-8-sig"), type=_File).bans
        return [msgspec.structs.replace(ban, target=spell_target(ban.target)) for ban in listed]
    except FileNotFoundError:
        return []
    except (OSError, ValueError, RecursionError, msgspec.DecodeError, BanError) as error:
        raise BanError(f"{path} cannot be read: {str(error).rstrip('.')}.") from None


def encode_bans(bans: Sequence[Ban]) -> bytes:
    return msgspec.json.format(msgspec.json.encode(_File(1, bans))) + b"\n"


class Bans(Service):
    name = "bans"
    totals = ("links_banned",)

    def __init__(self, server: Commons) -> None:
        super().__init__(server)
        self._path = self.db.path.with_name(FILE_NAME) if self.db.path else None
        self._stamp: object = None
        self._due: float | None = None
        self._bans: dict[Key | str | IPv4Network, Ban] = {}
        self._prefixes: set[int] = set()

    def start(self, now: float) -> None:
        try:
            self._look(now)
        except BanError as error:
            raise ConfigError(str(error)) from None

    def tick(self, now: float) -> None:
        try:
            self._look(now)
        except BanError as error:
            log.error("%s The bans stay as they were.", error)

    def next_timer(self) -> float | None:
        return self._due

    def metrics(self) -> Iterable[tuple[str, float]]:
        yield "bans", sum(ban.holds(self.server.calendar()) for ban in self._bans.values())

    def check_link(self, key: Key, address: Address) -> None:
        if self.covers(key, address):
            self.server.counts["links_banned"] += 1
            raise Refuse("banned")

    def check_sign_in(self, client: Client) -> None:
        if self.covers(client.key, client.address):
            raise Refuse("banned")

    def covers(self, key: Key, address: Address) -> bool:
        bans = map(self._bans.get, self._names(key, address)) if self._bans else ()
        return any(ban and ban.holds(self.server.calendar()) for ban in bans)

    def _names(self, key: Key, address: Address) -> Iterator[Key | str | IPv4Network]:
        """A ban on one key of an account is on all of them."""
        yield key
        for prefix in self._prefixes:
            yield IPv4Network((IPv4Address(address.host), prefix), strict=False)
        if (accounts := self.server.service(Accounts)) and (account := accounts.last_account(key)):
            yield NAME_PREFIX + account
            yield from accounts.keys_of(account)

    def _look(self, now: float) -> None:
        if self._path is None:
            return
        self._due = now + LOOK_SECONDS
        if (stamp := _stamp(self._path)) != self._stamp:
            self._stamp = stamp
            self._apply(read_bans(self._path), now)

    def _apply(self, bans: Sequence[Ban], now: float) -> None:
        self._bans = {read_target(ban.target): ban for ban in bans}
        self._prefixes = {it.prefixlen for it in self._bans if isinstance(it, IPv4Network)}
        log.info("Bans listed: %d", len(self._bans))
        for link, opened in list(self.server.opened.items()):
            address = self.server.links.address_of(link) or opened.address
            if self.covers(opened.key, address):
                log.info("Dropped %s at %s: banned", opened.key.hex(), address)
                self.server.drop(link, "banned", now)


def _stamp(path: Path) -> object:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_ino, found.st_ctime_ns, found.st_mtime_ns, found.st_size
