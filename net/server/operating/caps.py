"""How many links, of either kind, one key or one address may have at once."""

import logging
from typing import Annotated

from msgspec import Meta

from net.link import Address, Key
from net.server.config import Section, flag
from net.server.service import Commons, Refuse, Service

QUIET_SECONDS = 60
"""The log hears of a cap this seldom, however often it is met."""

log = logging.getLogger(__name__)


class CapsConfig(Section, frozen=True, kw_only=True):
    per_key: Annotated[
        int, Meta(ge=0), flag("--max-per-key", "connections from one key; 0 is no cap")
    ] = 12
    per_address: Annotated[
        int, Meta(ge=0), flag("--max-per-address", "connections from one address; 0 is no cap")
    ] = 64


class Caps(Service):
    name = "caps"
    section = CapsConfig
    totals = ("links_capped",)

    def __init__(self, server: Commons) -> None:
        super().__init__(server)
        self._quiet_until = 0.0

    def check_link(self, key: Key, address: Address) -> None:
        caps, links = self.server.config[CapsConfig], self.server.opened.values()
        if 0 < caps.per_key <= sum(link.key == key for link in links):
            self._refuse("per_key", key.hex())
        if 0 < caps.per_address <= sum(link.address.host == address.host for link in links):
            self._refuse("per_address", address.host)

    def _refuse(self, cap: str, who: str) -> None:
        self.server.counts["links_capped"] += 1
        if (date := self.server.calendar()) >= self._quiet_until:
            self._quiet_until = date + QUIET_SECONDS
            log.warning("Refused %s: it has all the connections that caps.%s allows", who, cap)
        raise Refuse("too_many_links")
