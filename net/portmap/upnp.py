"""UPnP's Internet Gateway Device, versions 1 and 2.

async-upnp-client reads the descriptions and speaks SOAP. The packets are sent from here, so that
they leave by one address and go to the router alone, whatever its answers point at.
"""

import asyncio
import logging
import random
import re
from collections.abc import Coroutine, Mapping
from typing import Any, Self, TypeVar

import httpx
from async_upnp_client.client import UpnpRequester, UpnpService
from async_upnp_client.client_factory import UpnpFactory
from async_upnp_client.const import HttpRequest, HttpResponse
from async_upnp_client.exceptions import UpnpActionError

from net.link import Address
from net.portmap.router import Lease, Route, RouterError, ask
from net.table.news import PortFault, PortProtocol

SSDP = Address("239.255.255.250", 1900)
CALL_SECONDS = 5.0
DESCRIBE_SECONDS = 15.0
MAX_ANSWER_BYTES = 256 * 1024
OTHER_PORTS_TRIED = 4
SPARE_PORTS = range(49152, 65536)

_SEARCH = (
    "M-SEARCH * HTTP/1.1\r\nHOST: {address}\r\n"
    'MAN: "ssdp:discover"\r\nMX: 1\r\n'
    "ST: urn:schemas-upnp-org:device:InternetGatewayDevice:{version}\r\n\r\n"
)
_LOCATION = re.compile(rb"^location:[ \t]*([!-~]+)", re.IGNORECASE | re.MULTILINE)
_CONNECTION = re.compile(r":service:WAN(IP|PPP)Connection:\d$")
_FAULTS: dict[int | None, PortFault] = {718: "taken", 725: "only_for_ever", 728: "taken"}

T = TypeVar("T")
log = logging.getLogger(__name__)
# What the library dislikes in a router's XML is nothing for a player's terminal.
logging.getLogger("async_upnp_client").addHandler(logging.NullHandler())


class Upnp:
    protocol: PortProtocol = "upnp"

    def __init__(self, route: Route, location: str) -> None:
        """Read the router's description of itself."""
        factory = UpnpFactory(_OnlyTheRouter(route), non_strict=True)
        device = _finish(factory.async_create_device(location), DESCRIBE_SECONDS)
        self._own = route.own
        self._services = [s for s in device.all_services if _CONNECTION.search(s.service_type)]
        if not self._services:
            raise RouterError("no_router")
        self._service = self._services[0]

    @classmethod
    def find(cls, route: Route) -> Self:
        searches = [(_SEARCH.format(address=SSDP, version=n).encode(), SSDP) for n in (1, 2)]
        return cls(route, ask(route, searches, _LOCATION.search)[1].decode())

    def outside_host(self) -> str:
        """A modem may list a connection of each kind. The one with an address is used."""
        for service in self._services[:2]:
            try:
                host = self._call(service, "GetExternalIPAddress").get("NewExternalIPAddress")
            except RouterError as error:
                if error.fault != "refused":
                    raise
                continue
            if host and host != "0.0.0.0":
                self._service = service
                return str(host)
        raise RouterError("no_address")

    def forward(self, port: int, outside_port: int, seconds: int) -> Lease:
        for wish in (outside_port, *random.sample(SPARE_PORTS, OTHER_PORTS_TRIED)):
            try:
                self._call(
                    self._service,
                    "AddPortMapping",
                    **_entry(wish),
                    NewInternalPort=port,
                    NewInternalClient=self._own,
                    NewEnabled=True,
                    NewPortMappingDescription="Parlour",
                    NewLeaseDuration=seconds,
                )
            except RouterError as error:
                if error.fault != "taken":
                    raise
            else:
                return Lease(wish, seconds)
        raise RouterError("taken")

    def release(self, port: int, outside_port: int) -> None:
        self._call(self._service, "DeletePortMapping", **_entry(outside_port))

    def _call(self, service: UpnpService, action: str, **arguments: Any) -> Mapping[str, object]:
        if not service.has_action(action):
            raise RouterError("refused")
        return _finish(service.action(action).async_call(**arguments), CALL_SECONDS)


def _entry(outside_port: int) -> dict[str, object]:
    return {"NewRemoteHost": "", "NewExternalPort": outside_port, "NewProtocol": "UDP"}


def _finish(work: Coroutine[object, object, T], seconds: float) -> T:
    try:
        return asyncio.run(asyncio.wait_for(work, seconds))
    except RouterError:
        raise
    except UpnpActionError as error:
        raise RouterError(_FAULTS.get(error.error_code, "refused")) from error
    except (TimeoutError, httpx.NetworkError) as error:
        raise RouterError("no_router") from error
    except Exception as error:  # Bad XML comes out of the library as errors of every kind.
        log.debug("The router's answer made no sense", exc_info=error)
        raise RouterError("nonsense") from error


class _OnlyTheRouter(UpnpRequester):
    """Plain HTTP to one address, with no proxy, redirect, compression or endless answer."""

    def __init__(self, route: Route) -> None:
        self._route = route

    async def async_http_request(self, http_request: HttpRequest) -> HttpResponse:
        url = httpx.URL(http_request.url)
        if (url.scheme, url.host) != ("http", self._route.router):
            raise RouterError("nonsense")
        request = httpx.Request(
            http_request.method, url, headers=dict(http_request.headers), content=http_request.body
        )
        # There is no TLS to verify, and loading the certificates is slow.
        async with httpx.AsyncHTTPTransport(local_address=self._route.own, verify=False) as http:
            response = await http.handle_async_request(request)
            body = bytearray()
            async for piece in response.aiter_raw():
                body += piece
                if len(body) > MAX_ANSWER_BYTES:
                    raise RouterError("nonsense")
        return HttpResponse(response.status_code, response.headers, body.decode(errors="replace"))
