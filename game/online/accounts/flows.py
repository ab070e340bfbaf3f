"""The two ways to sign in: a browser on this device (RFC 8252), or a code (RFC 8628).

Each is made, shows its `invitation`, and then blocks in `finish`. Both raise `IssuerError`.
"""

import base64
import hashlib
import html
import re
import secrets
import socketserver
import threading
import time
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import NamedTuple, Protocol
from urllib.parse import parse_qsl, urlencode, urlsplit

from msgspec import Struct

from game.i18n import _
from game.online.accounts.provider import Grant, Provider
from net.server.accounts.issuer import Declined, IssuerError

BROWSER_SECONDS = 600
MAX_CODE_SECONDS = 1800
POLL_SECONDS = (1.0, 60.0)
SLOW_DOWN_SECONDS = 5
MAX_FAILED_POLLS = 5
CALLBACK_PATH = "/callback"
DEVICE_GRANT = "urn:ietf:params:oauth:grant-type:device_code"

_USER_CODE = re.compile(r"[!-~][ -~]{0,23}")
_PAGE = (
    '<!doctype html><meta charset="utf-8"><title>Parlour</title>'
    '<body style="background:#0F1722;color:#F4F1E8;font:20px system-ui;text-align:center">'
    '<h1 style="margin-top:30vh;color:#F2C14E">Parlour</h1><p>{words}</p>'
)


class Unoffered(IssuerError):
    """The issuer does not offer this way to sign in."""


class Invitation(NamedTuple):
    """Where the player is to go. Both addresses have been checked, and both are at `site`."""

    site: str
    address: str
    """To open, or to scan."""
    typed: str = ""
    code: str = ""
    """To enter at `typed`. Both are empty in a browser's flow."""


class Stop(Protocol):
    """As `threading.Event` is."""

    def wait(self, timeout: float, /) -> bool: ...


class BrowserFlow:
    """The issuer sends the browser back to a port on loopback, with a code that PKCE guards."""

    def __init__(self, provider: Provider, nonce: str) -> None:
        if (page := provider.endpoints.authorization_endpoint) is None:
            raise Unoffered("no authorization_endpoint")
        site = provider.issuer.site_of(page)
        self._provider, self._verifier = provider, secrets.token_urlsafe(48)
        try:
            self._listener = _Listener()
        except OSError as error:
            raise IssuerError(f"no port on this device: {error.strerror}") from None
        self._return_to = f"http://127.0.0.1:{self._listener.server_address[1]}{CALLBACK_PATH}"
        challenge = base64.urlsafe_b64encode(hashlib.sha256(self._verifier.encode()).digest())
        query = {
            "response_type": "code",
            "client_id": provider.policy.client_id,
            "redirect_uri": self._return_to,
            "scope": provider.scope,
            "state": self._listener.state,
            "nonce": nonce,
            "code_challenge": challenge.decode().rstrip("="),
            "code_challenge_method": "S256",
            # Without it, a server could borrow another's client id and sign us in unasked.
            "prompt": "consent",
        }
        self.invitation = Invitation(site, f"{page}{'&' if '?' in page else '?'}{urlencode(query)}")

    def finish(self, stop: Stop) -> Grant | None:
        """None if it was stopped."""
        give_up = time.monotonic() + BROWSER_SECONDS
        with self._listener as listener:
            while (answer := listener.answer) is None:
                if stop.wait(0):
                    return None
                if time.monotonic() > give_up:
                    raise Declined("expired_token")
                listener.handle_request()
        if answer.get("iss", self._provider.policy.issuer) != self._provider.policy.issuer:
            raise IssuerError("another issuer answered")
        if "code" not in answer:
            raise Declined(answer.get("error", ""))
        return self._provider.first_grant(
            "authorization_code",
            code=answer["code"],
            redirect_uri=self._return_to,
            code_verifier=self._verifier,
        )


class _Listener(socketserver.ThreadingTCPServer):
    """A thread for each caller, as a browser may open a connection and send nothing."""

    daemon_threads = True
    timeout = 0.1

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Callback)
        self.state = secrets.token_urlsafe(24)
        self.answer: dict[str, str] | None = None
        self.answering = threading.Lock()

    def handle_error(self, request: object, client_address: object) -> None:
        """A caller that hangs up is no news."""


class _Callback(BaseHTTPRequestHandler):
    server: _Listener
    timeout = 10

    def do_GET(self) -> None:
        asked = urlsplit(self.path)
        answer = dict(parse_qsl(asked.query))
        state = answer.get("state", "").encode()
        is_ours = secrets.compare_digest(state, self.server.state.encode())
        if asked.path != CALLBACK_PATH or not is_ours or not self.server.answering.acquire(False):
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        try:
            words = html.escape(_("You can close this page and go back to the game."))
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(_PAGE.format(words=words).encode())
        finally:
            self.server.answer = answer

    def log_message(self, format: str, *args: object) -> None:
        """The address holds the code."""


class _Offer(Struct):
    device_code: str
    user_code: str
    expires_in: float
    verification_uri: str = ""
    verification_url: str = ""
    """Google's spelling."""
    verification_uri_complete: str | None = None
    interval: float = 5


class CodeFlow:
    """The player enters a short code on a phone, while we ask the issuer whether they have."""

    def __init__(self, provider: Provider, nonce: str) -> None:
        if (address := provider.endpoints.device_authorization_endpoint) is None:
            raise Unoffered("no device_authorization_endpoint")
        self._provider = provider
        offer = provider.ask(address, {"scope": provider.scope, "nonce": nonce}, _Offer)
        self._offer = offer
        typed = offer.verification_uri or offer.verification_url
        site = provider.issuer.site_of(typed)
        scanned = offer.verification_uri_complete or typed
        if provider.issuer.site_of(scanned) != site:
            scanned = typed
        if not _USER_CODE.fullmatch(offer.user_code):
            raise IssuerError("its code cannot be typed")
        self.invitation = Invitation(site, scanned, typed, offer.user_code)

    def finish(self, stop: Stop) -> Grant | None:
        """None if it was stopped."""
        shortest, longest = POLL_SECONDS
        interval, failures = max(self._offer.interval, shortest), 0
        left = min(self._offer.expires_in, MAX_CODE_SECONDS)
        while left > 0:
            if stop.wait(pause := min(interval, longest)):
                return None
            left -= pause
            try:
                return self._provider.first_grant(DEVICE_GRANT, device_code=self._offer.device_code)
            except Declined as answer:
                failures = 0
                if answer.code == "slow_down":
                    interval += SLOW_DOWN_SECONDS
                elif answer.code != "authorization_pending":
                    raise
            except IssuerError:
                if (failures := failures + 1) == MAX_FAILED_POLLS:
                    raise
        raise Declined("expired_token")
