"""Requests to the card service, within the limits that Scryfall sets."""

import math
import re
import ssl
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Protocol, TypeVar

import httpx
import msgspec
from msgspec import Struct

from engine.mods.bundle import MAX_PICTURE_BYTES, MIB
from engine.mods.manifest import GAME_VERSION
from game.i18n import _
from game.store.cards.cache import Cache
from game.store.cards.printing import Printing, read_printing
from game.store.cards.service import Busy, Service, Unavailable

CARD_GAP_SECONDS = 0.5
"""Between look-ups and searches. It runs from the end of one, so that delay cannot shorten it."""
OTHER_GAP_SECONDS = 0.1
LIMITED_SECONDS = 30.0
MAX_LIMITED_SECONDS = 24 * 3600.0
RETRY_SECONDS = 15.0
"""After a failure, so that a hundred cards do not each wait to learn that there is no network."""
TIMEOUT = httpx.Timeout(6.0, connect=3.0)
ANSWER_SECONDS = 20.0
MAX_ANSWER_BYTES = 16 * MIB
HEADERS = {"User-Agent": f"Parlour/{GAME_VERSION}", "Accept": "application/json;q=0.9,*/*;q=0.8"}

T = TypeVar("T")


class Clock(Protocol):
    def time(self) -> float: ...
    def sleep(self, seconds: float, /) -> None: ...


class BulkFile(Struct):
    type: str = ""
    updated_at: str = ""
    jsonl_download_uri: str | None = None


class _Files(Struct):
    data: list[BulkFile]


class _Cards(Struct):
    data: list[msgspec.Raw]
    has_more: bool = False

    def printings(self) -> list[Printing]:
        return list(filter(None, map(read_printing, self.data)))


def connect(service: Service) -> httpx.Client:
    """It follows no redirect, so that it goes only where it is sent."""
    return httpx.Client(
        headers=HEADERS, timeout=TIMEOUT, verify=_tls(), trust_env=not service.is_loopback
    )


@cache
def _tls() -> ssl.SSLContext:
    context = httpx.create_ssl_context()
    context.minimum_version = ssl.TLSVersion.TLSv1_2
    return context


_ERROR_NUMBER = re.compile(r"\[(?:Errno|WinError) -?\d+\] ")


def unreachable(cause: object) -> Unavailable:
    cause = _ERROR_NUMBER.sub("", str(cause)) or type(cause).__name__
    return Unavailable(_("The card service cannot be reached ({cause}).", cause=cause))


class Client:
    """For any thread. Each call may raise `Unavailable`, and none waits out a 429."""

    BATCH = 75
    """The most cards that one request may ask for."""

    def __init__(self, service: Service, cache: Cache, clock: Clock = time) -> None:
        self.service, self._cache, self._clock = service, cache, clock
        try:
            self._http = connect(service)
        except (OSError, ValueError, ImportError, httpx.InvalidURL) as error:
            raise unreachable(error) from None  # The system's proxy or certificates are amiss.
        self._asking = threading.Lock()
        self._failures: dict[str, tuple[float, str]] = {}

    def collection(self, identifiers: Sequence[Mapping[str, str]]) -> list[Printing]:
        """The cards that were found. Misses are left out, so their order says nothing."""
        assert len(identifiers) <= self.BATCH
        request = self._request("POST", "/cards/collection", json={"identifiers": identifiers})
        return _decode(self._ask(request, CARD_GAP_SECONDS), _Cards).printings()

    def search(self, query: str, *, unique: str = "cards", pages: int = 1) -> list[Printing]:
        found: list[Printing] = []
        for page in range(1, pages + 1):
            asked = {"q": query, "unique": unique, "include_extras": "true", "page": str(page)}
            data = self._ask(self._request("GET", "/cards/search", asked), CARD_GAP_SECONDS)
            if data is None:
                break
            cards = _decode(data, _Cards)
            found += cards.printings()
            if not cards.has_more:
                break
        return found

    def bulk_files(self) -> list[BulkFile]:
        return _decode(
            self._ask(self._request("GET", "/bulk-data"), OTHER_GAP_SECONDS), _Files
        ).data

    def picture(self, address: str) -> bytes | None:
        """None if the service has no such picture. Files have no limit on their rate."""
        if (ours := self.service.picture(address)) is None:
            return None
        with self._trying("files"), suppress(_TooLarge):
            return self._send(self._http.build_request("GET", ours), "files", MAX_PICTURE_BYTES)
        return None

    def close(self) -> None:
        self._http.close()

    def _request(
        self, method: str, path: str, params: Mapping[str, str] | None = None, json: object = None
    ) -> httpx.Request:
        address = self.service.address + path
        return self._http.build_request(method, address, params=params, json=json)

    def _ask(self, request: httpx.Request, gap: float) -> bytes | None:
        lane = f"{self.service.address} turn"
        with self._asking, self._trying("cards"):
            while wait := self._cache.wait(lane, self._clock.time(), then_close=gap):
                self._clock.sleep(max(wait, 0.001))
            try:
                return self._send(request, "cards", MAX_ANSWER_BYTES)
            finally:
                self._cache.close_lane(lane, self._clock.time(), gap)

    @contextmanager
    def _trying(self, part: str) -> Iterator[None]:
        failed, cause = self._failures.get(part, (-math.inf, ""))
        if 0 <= self._clock.time() - failed < RETRY_SECONDS:
            raise unreachable(cause)
        try:
            yield
        except (httpx.HTTPError, UnicodeError) as error:
            cause = str(error) or type(error).__name__
            self._failures[part] = (self._clock.time(), cause)
            raise unreachable(cause) from None

    def _send(self, request: httpx.Request, part: str, limit: int) -> bytes | None:
        lane = f"{self.service.address} {part}"
        if wait := self._cache.wait(lane, self._clock.time()):
            raise _limited(wait)
        give_up = self._clock.time() + ANSWER_SECONDS
        response = self._http.send(request, stream=True)
        try:
            if response.status_code == httpx.codes.TOO_MANY_REQUESTS:
                wait = self._retry_after(response.headers.get("Retry-After", ""))
                self._cache.close_lane(lane, self._clock.time(), wait)
                raise _limited(wait)
            if response.status_code == httpx.codes.NOT_FOUND:
                return None
            if not response.is_success:
                # One picture's trouble says nothing of the next one's.
                if part == "files":
                    return None
                raise httpx.HTTPError(f"HTTP {response.status_code}")
            body = bytearray()
            for piece in response.iter_bytes():
                body += piece
                if len(body) > limit:
                    raise _TooLarge(f"its answer is over {limit // MIB} MiB")
                if self._clock.time() > give_up:
                    raise httpx.HTTPError("timed out")
            return bytes(body)
        finally:
            response.close()

    def _retry_after(self, header: str) -> float:
        """Seconds, or a date."""
        seconds = LIMITED_SECONDS
        with suppress(ValueError, OverflowError):
            if header.isdecimal():
                seconds = float(header)
            else:
                seconds = parsedate_to_datetime(header).timestamp() - self._clock.time()
        return min(max(seconds, 1), MAX_LIMITED_SECONDS)


class _TooLarge(httpx.HTTPError):
    pass


def _limited(seconds: float) -> Busy:
    return Busy(
        _("The card service is busy. Try again in {seconds} s.", seconds=math.ceil(seconds))
    )


def _decode(data: bytes | None, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(data or b"", type=kind)
    except (ValueError, RecursionError):
        raise Unavailable(_("The card service sent something that is not card data.")) from None
