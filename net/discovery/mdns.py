"""All that touches zeroconf. It is slow to import and to call, so only worker threads do."""

import asyncio
import contextlib
import ipaddress
import itertools
import secrets
from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

import zeroconf
from zeroconf import ServiceBrowser, ServiceInfo, ServiceStateChange, Zeroconf

from net.discovery import record
from net.discovery.advert import Advert
from net.discovery.roster import Sighting
from net.invite import is_callable
from net.limits import MAX_ADDRESSES, MAX_TABLES_LISTED
from net.link import Address, TableId
from net.transport.interfaces import NetworkError

SERVICE = "_parlour._udp.local."
# Linux lets one socket join 20 multicast groups; a Docker host can have more interfaces.
MAX_INTERFACES = 16
SEND_SECONDS = 10.0
_FAILURES = (OSError, RuntimeError, zeroconf.Error)


def _open(hosts: tuple[str, ...], *, unicast: bool = False) -> Zeroconf:
    if not hosts:
        raise NetworkError("This computer is not connected to a network.")
    try:
        return Zeroconf(list(hosts[:MAX_INTERFACES]), unicast, zeroconf.IPVersion.V4Only)
    except _FAILURES as error:
        raise NetworkError(f"Tables cannot be found on this network: {error}") from error


class _Said(NamedTuple):
    advert: Advert
    service: ServiceInfo


class Speaker:
    """Announces the tables of one port from one set of addresses. Raises `NetworkError`."""

    def __init__(self, hosts: tuple[str, ...], port: int) -> None:
        self._zeroconf = _open(hosts)
        self.hosts, self.port = hosts, port
        self._said: dict[TableId, _Said] = {}
        """Those said longest ago come first."""
        self._revisions = itertools.count(1)

    def say(self, adverts: Sequence[Advert], *, repeat: bool) -> None:
        """Announce what is new and withdraw what has gone. To `repeat` is to add the stalest."""
        before, wanted = self._said, {advert.id: advert for advert in adverts}
        gone = [said.service for table, said in before.items() if table not in wanted]
        kept = {table: said for table, said in before.items() if wanted.get(table) == said.advert}
        due = {
            table: _Said(advert, self._service(advert, before.get(table)))
            for table, advert in wanted.items()
            if table not in kept
        }
        if repeat and (stalest := next(iter(kept), None)):
            due[stalest] = kept.pop(stalest)
        self._said = kept | due
        assert self._zeroconf.loop is not None
        sending = self._send(gone, [said.service for said in due.values()])
        try:
            asyncio.run_coroutine_threadsafe(sending, self._zeroconf.loop).result(SEND_SECONDS)
        except _FAILURES as error:
            raise NetworkError(f"The table cannot be announced: {error}") from error

    def close(self) -> None:
        """Withdraw every announcement."""
        with contextlib.suppress(*_FAILURES):
            self._zeroconf.close()

    def _service(self, advert: Advert, last: _Said | None) -> ServiceInfo:
        # Not the table's id: during a handover two hosts announce the same table.
        name = last.service.get_name() if last else f"table-{secrets.token_hex(8)}"
        return ServiceInfo(
            SERVICE,
            f"{name}.{SERVICE}",
            port=self.port,
            properties=record.encode(advert, next(self._revisions)),
            server=f"{name}.local.",
            parsed_addresses=list(self.hosts[:MAX_ADDRESSES]),
        )

    async def _send(self, gone: Sequence[ServiceInfo], due: Sequence[ServiceInfo]) -> None:
        """Each is broadcast thrice. All must end before the next, which would be overtaken."""
        goodbyes = [await self._zeroconf.async_unregister_service(each) for each in gone]
        # Unlike registering, this does not first spend a second asking if the name is free.
        updates = [await self._zeroconf.async_update_service(each) for each in due]
        await asyncio.gather(*goodbyes, *updates)


class Listener:
    """Hears the tables announced on one set of addresses. Raises `NetworkError`."""

    def __init__(self, hosts: tuple[str, ...], on_change: Callable[[], None]) -> None:
        # The first hears announcements. The second asks from a port of its own and so is answered
        # at once: on the shared port, another program on this computer might get the answer.
        self._zeroconfs = [_open(hosts)]
        with contextlib.suppress(NetworkError):
            self._zeroconfs.append(_open(hosts, unicast=True))
        self._on_change = on_change
        self._withdrawn: deque[str] = deque(maxlen=MAX_TABLES_LISTED)
        self._browsers = [
            ServiceBrowser(each, SERVICE, handlers=[self._hear]) for each in self._zeroconfs
        ]

    def sightings(self) -> dict[str, Sighting]:
        """The latest from each announcer, those heard most recently first."""
        heard = [
            (pointer.created, pointer.alias, each)
            for each in self._zeroconfs
            for pointer in each.cache.entries_with_name(SERVICE)
            if isinstance(pointer, zeroconf.DNSPointer)  # type: ignore[attr-defined]
        ]
        heard.sort(key=lambda item: item[0], reverse=True)
        withdrawn = set(self._withdrawn.copy())
        found: dict[str, Sighting] = {}
        for _, name, each in heard[:MAX_TABLES_LISTED]:
            # Only the first hears goodbyes, so the second would go on listing a withdrawn table.
            is_stale = each is not self._zeroconfs[0] and name in withdrawn
            sighting = None if is_stale else _read(each, name)
            if sighting and (name not in found or sighting.revision > found[name].revision):
                found[name] = sighting
        return found

    def close(self) -> None:
        for browser, each in zip(self._browsers, self._zeroconfs, strict=True):
            with contextlib.suppress(*_FAILURES):
                browser.cancel()
                each.close()

    def _hear(self, name: str, state_change: ServiceStateChange, **_: object) -> None:
        if state_change is ServiceStateChange.Removed:
            self._withdrawn.append(name)
        self._on_change()


def _read(source: Zeroconf, name: str) -> Sighting | None:
    try:
        info = ServiceInfo(SERVICE, name)
        info.load_from_cache(source)
    except (*_FAILURES, ValueError):
        return None
    decoded = record.decode(info.properties)
    if decoded is None or not info.port:
        return None
    ips = map(ipaddress.IPv4Address, info.addresses)
    addresses = [Address(str(ip), info.port) for ip in ips if is_callable(ip)]
    return Sighting(*decoded, tuple(addresses[:MAX_ADDRESSES]))
