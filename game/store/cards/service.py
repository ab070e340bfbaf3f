"""Which card service this device uses, and the only addresses that it may fetch from."""

import ipaddress
import os
import re
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from game.i18n import _
from game.store.settings import Settings
from net.transport import interfaces

VARIABLE = "PARLOUR_CARD_SERVICE"
OFF = "off"
SCRYFALL = "https://api.scryfall.com"
SCRYFALL_PICTURES = "https://cards.scryfall.io"

_SERVICE = re.compile(
    r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?(/[\w.~-]+)*", re.A | re.I
)
_SCRYFALL_FILES = re.compile(r"https://[a-z0-9-]+\.scryfall\.io")
# No part begins with a dot or holds an escape, so a path cannot climb out of where it is put.
_FILE_PATH = re.compile(r"(/[\w-][\w.-]*)+\.(jpg|png|gz|jsonl)(\?[0-9]*)?", re.A)
_PICTURE_PATH = re.compile(
    r"/(small|normal|large|art_crop)/(front|back)/\w/\w/[\w-]+\.jpg(\?[0-9]*)?\Z", re.A
)


class Unavailable(Exception):
    """Card data cannot be had just now. The message says why, to a player."""


class Service(NamedTuple):
    """Scryfall, or a server that answers as it does and serves the files too."""

    address: str

    @property
    def host(self) -> str:
        return urlsplit(self.address).hostname or ""

    @property
    def is_loopback(self) -> bool:
        with suppress(ValueError):
            return ipaddress.ip_address(self.host).is_loopback
        return self.host == "localhost"

    def serves(self, address: str) -> bool:
        """Whether an address is that of one of this service's files."""
        if self.address == SCRYFALL:
            host = _SCRYFALL_FILES.match(address)
            return bool(host and _FILE_PATH.fullmatch(address, host.end()))
        return address.startswith(self.address) and bool(
            _FILE_PATH.fullmatch(address, len(self.address))
        )

    def picture(self, address: str) -> str | None:
        """Where this service has the picture that a deck names, if it can have it.

        Anyone may have written the address, so a host that is not ours is never kept.
        """
        if self.serves(address) and urlsplit(address).path.endswith((".jpg", ".png")):
            return address
        if path := _PICTURE_PATH.search(address):
            return (SCRYFALL_PICTURES if self.address == SCRYFALL else self.address) + path[0]
        return None


class SwitchedOff(Unavailable):
    """The player chose to use no service."""


class Busy(Unavailable):
    """The service has asked this device to wait."""


def chosen_service(settings: Settings) -> Service:
    """The service that the variable or else the settings name. Raises `Unavailable`."""
    address = (os.environ.get(VARIABLE) or settings.card_service).strip().rstrip("/") or SCRYFALL
    if address.lower() == OFF:
        raise SwitchedOff(_("The card service is switched off."))
    if not settings.networking:
        raise SwitchedOff(_("Networking is off."))
    try:
        if not _SERVICE.fullmatch(address) or urlsplit(address).port == 0:
            raise ValueError(address)
    except ValueError:
        raise Unavailable(
            _("The card service must be a web address or “off”, not {text}.", text=address[:100])
        ) from None
    service = Service(SCRYFALL if address.lower() == SCRYFALL else address)
    if not service.is_loopback and _kept_at_home():
        raise SwitchedOff(
            _("{variable} keeps Parlour on this computer.", variable=interfaces.VARIABLE)
        )
    return service


def art_crop(address: str) -> str | None:
    """The address of the art alone, given that of the whole card."""
    if path := _PICTURE_PATH.search(address):
        return f"{address[: path.start()]}/art_crop{address[path.end(1) :]}"
    return None


def _kept_at_home() -> bool:
    try:
        hosts = interfaces.chosen_hosts()
    except interfaces.NetworkError as error:
        raise Unavailable(str(error)) from None
    return bool(hosts) and all(host.startswith("127.") for host in hosts)
