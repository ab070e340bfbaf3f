"""Talking to an OpenID Connect issuer, for the server and the game alike. Every call blocks."""

import ipaddress
import re
import time
from collections.abc import Mapping
from functools import cache
from ssl import SSLContext, TLSVersion
from typing import TypeVar

import httpx
import msgspec
from msgspec import Struct

MAX_ADDRESS_CHARACTERS = 1024
MAX_ANSWER_BYTES = 256 * 1024
ANSWER_SECONDS = 8.0
TIMEOUT = httpx.Timeout(5.0, connect=3.0)

# No user name, backslash, space or letter outside ASCII: on those, a browser and a reader could
# disagree about whose page it is.
_WEB_ADDRESS = re.compile(
    r"(?P<scheme>https?)://(?P<site>(?P<host>[A-Za-z0-9][A-Za-z0-9.-]{0,252})(:(?P<port>\d{1,5}))?)"
    r"([/?#][\w\-.~:/?#\[\]@!$&'()*+,;=%]*)?",
    re.ASCII,
)
_DOMAIN = re.compile(r"([a-z0-9-]+\.)+(?!localhost$)[a-z][a-z0-9-]*", re.IGNORECASE)
_ERROR_CODE = re.compile(r"[a-z_]{1,40}")

T = TypeVar("T")


class IssuerError(Exception):
    """The issuer cannot be used. The message is a technical cause, free of what it said."""


class NotOnTheWeb(IssuerError):
    """An address that is neither visited nor opened."""


class Declined(IssuerError):
    """The issuer answered with an OAuth error."""

    def __init__(self, code: str) -> None:
        self.code = code if _ERROR_CODE.fullmatch(code) else "error"
        super().__init__(self.code)


class Endpoints(Struct, frozen=True):
    """What we use of an issuer's discovery document."""

    issuer: str
    jwks_uri: str
    token_endpoint: str
    authorization_endpoint: str | None = None
    device_authorization_endpoint: str | None = None
    revocation_endpoint: str | None = None
    userinfo_endpoint: str | None = None
    scopes_supported: tuple[str, ...] = ()
    token_endpoint_auth_methods_supported: tuple[str, ...] = ("client_secret_basic",)


class _Trouble(Struct):
    error: str


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def site_of(address: str, *, local: bool) -> str:
    """The host and port that a player is shown. Raises `NotOnTheWeb` unless it is a web address.

    That means HTTPS at a domain name or, if `local`, either scheme on this machine.
    """
    parts = _WEB_ADDRESS.fullmatch(address) if len(address) <= MAX_ADDRESS_CHARACTERS else None
    if parts is None or int(parts["port"] or 0) > 0xFFFF:
        raise NotOnTheWeb("it is not a web address")
    if is_loopback(parts["host"]):
        if not local:
            raise NotOnTheWeb("it is an address on this device")
    elif not _DOMAIN.fullmatch(parts["host"]):
        raise NotOnTheWeb("it has no domain name")
    elif parts["scheme"] != "https":
        raise NotOnTheWeb("it does not begin with https://")
    return parts["site"].lower()


class Issuer:
    """One issuer. Raises `IssuerError`, as does each method."""

    def __init__(self, address: str, *, may_be_local: bool = True) -> None:
        self.address = address
        self.site = site_of(address, local=may_be_local)
        self._local = is_loopback(self.site.partition(":")[0])

    def site_of(self, address: str) -> str:
        """Check an address that the issuer gave: one elsewhere may not point at this machine."""
        return site_of(address, local=self._local)

    def discover(self) -> Endpoints:
        found = self.get(f"{self.address.rstrip('/')}/.well-known/openid-configuration", Endpoints)
        if found.issuer != self.address:
            slash = found.issuer.rstrip("/") == self.address.rstrip("/")
            raise IssuerError("a final / differs" if slash else "it calls itself by another name")
        return found

    def get(self, address: str, kind: type[T], headers: Mapping[str, str] | None = None) -> T:
        return _decode(self._send("GET", address, None, headers, None), kind)

    def post(self, address: str, form: Mapping[str, str], basic: tuple[str, str] | None) -> bytes:
        return self._send("POST", address, form, None, basic)

    def ask(
        self, address: str, form: Mapping[str, str], basic: tuple[str, str] | None, kind: type[T]
    ) -> T:
        return _decode(self.post(address, form, basic), kind)

    def _send(
        self,
        method: str,
        address: str,
        form: Mapping[str, str] | None,
        headers: Mapping[str, str] | None,
        basic: tuple[str, str] | None,
    ) -> bytes:
        """It follows no redirect, and takes nothing compressed, so that the limits hold."""
        self.site_of(address)
        sent = {"Accept": "application/json", "Accept-Encoding": "identity", **(headers or {})}
        give_up, body = time.monotonic() + ANSWER_SECONDS, bytearray()
        try:
            with (
                httpx.Client(timeout=TIMEOUT, verify=_tls(), trust_env=not self._local) as http,
                http.stream(method, address, data=form, headers=sent, auth=basic) as response,
            ):
                for piece in response.iter_raw():
                    body += piece
                    if len(body) > MAX_ANSWER_BYTES:
                        raise IssuerError("its answer is too large")
                    if time.monotonic() > give_up:
                        raise IssuerError("its answer is too slow")
        except (httpx.ConnectError, httpx.TimeoutException) as error:
            raise IssuerError(str(error) or type(error).__name__) from None
        except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError, ImportError) as error:
            # The words of these may quote a header, and so a token.
            raise IssuerError(type(error).__name__) from None
        if not response.is_success:
            raise _failure(response.status_code, bytes(body))
        return bytes(body)


def _failure(status: int, body: bytes) -> IssuerError:
    if status in (400, 401, 403, 428):
        try:
            return Declined(_decode(body, _Trouble).error)
        except IssuerError:
            if status == httpx.codes.UNAUTHORIZED:
                return Declined("invalid_token")
    return IssuerError(f"HTTP {status}")


def _decode(body: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(body, type=kind)
    except (ValueError, RecursionError):
        raise IssuerError("its answer is not OpenID Connect") from None


@cache
def _tls() -> SSLContext:
    context = httpx.create_ssl_context()
    context.minimum_version = TLSVersion.TLSv1_2
    return context
