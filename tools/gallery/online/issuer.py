"""A small OpenID provider on loopback, for what `oidc-provider-mock` lacks.

That is device codes, EdDSA, enforced PKCE, new ID tokens on refresh, revocation and new keys.
"""

import base64
import hashlib
import json
import secrets
import threading
import time
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwk, jwt

USER_CODE = "WDJB-MJHT"
EMAIL = "mara@example.com"

Form = dict[str, str]
Reply = tuple[int, dict[str, Any]]


class LoopbackIssuer(ThreadingHTTPServer):
    """`with LoopbackIssuer() as issuer:`. Whoever comes is signed in, under their e-mail."""

    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address, self.clock = f"http://127.0.0.1:{self.server_port}", clock
        self.keys: list[jwk.Key] = [jwk.OKPKey.generate_key("Ed25519", auto_kid=True)]
        """The last one signs."""
        self.document: dict[str, Any] = {"issuer": self.address} | {
            name: f"{self.address}/{name.partition('_')[0]}"
            for name in (
                "jwks_uri",
                "authorization_endpoint",
                "token_endpoint",
                "device_authorization_endpoint",
                "revocation_endpoint",
            )
        }
        self.offer: dict[str, Any] = {
            "device_code": "device",
            "user_code": USER_CODE,
            "verification_uri": f"{self.address}/activate",
            "verification_uri_complete": f"{self.address}/activate?code={USER_CODE}",
            "expires_in": 600,
            "interval": 1,
        }
        self.is_down, self.is_approved = False, False
        self.poll_errors: list[str] = []
        """What the next polls for a device code are told."""
        self.refresh_tokens: set[str] = set()
        self.asked: list[str] = []
        self._codes: dict[str, Form] = {}

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_error: object) -> None:
        self.shutdown()
        self.server_close()

    def token(self, key: jwk.Key | None = None, **changes: object) -> str:
        """An ID token. A claim that is changed to None is left out."""
        now, key = int(self.clock()), key or self.keys[-1]
        claims = {"iss": self.address, "aud": "parlour", "iat": now, "exp": now + 3600}
        claims |= {"sub": EMAIL, "email": EMAIL, "preferred_username": EMAIL, "name": "Mara Ito"}
        claims |= {"jti": secrets.token_hex(8), **changes}
        algorithm = "RS256" if key.key_type == "RSA" else "EdDSA"
        given = {name: value for name, value in claims.items() if value is not None}
        return jwt.encode({"alg": algorithm, "kid": key.kid}, given, key, [algorithm])

    def answer(self, path: str, form: Form) -> Reply:
        self.asked.append(path)
        match "down" if self.is_down else path:
            case "/.well-known/openid-configuration":
                return 200, self.document
            case "/jwks":
                return 200, {"keys": [key.as_dict(private=False) for key in self.keys]}
            case "/authorization":
                self._codes[code := secrets.token_hex(8)] = form
                query = urlencode({"code": code, "state": form["state"]})
                return 302, {"to": f"{form['redirect_uri']}?{query}"}
            case "/device":
                return 200, self.offer
            case "/activate":
                self.is_approved = form.get("code") == USER_CODE
                return 200, {}
            case "/token":
                return self._grant(form)
            case "/revocation":
                self.refresh_tokens.discard(form["token"])
                return 200, {}
        return 503, {}

    def _grant(self, form: Form) -> Reply:
        nonce, error = None, None
        if "code" in form:
            asked = self._codes.pop(form["code"], {})
            proof = base64.urlsafe_b64encode(
                hashlib.sha256(form["code_verifier"].encode()).digest()
            )
            is_proved = asked.get("code_challenge") == proof.decode().rstrip("=")
            nonce, error = asked.get("nonce"), None if is_proved else "invalid_grant"
        elif "refresh_token" in form:
            error = None if form["refresh_token"] in self.refresh_tokens else "invalid_grant"
            self.refresh_tokens.discard(form["refresh_token"])
        elif self.poll_errors:
            error = self.poll_errors.pop(0)
        elif not self.is_approved:
            error = "authorization_pending"
        if error:
            return 400, {"error": error}
        self.refresh_tokens.add(refresh := secrets.token_hex(8))
        return 200, {"id_token": self.token(nonce=nonce), "refresh_token": refresh}


class _Handler(BaseHTTPRequestHandler):
    server: LoopbackIssuer

    def do_GET(self) -> None:
        self._reply(urlsplit(self.path).query)

    def do_POST(self) -> None:
        self._reply(self.rfile.read(int(self.headers["Content-Length"])).decode())

    def _reply(self, form: str) -> None:
        status, body = self.server.answer(urlsplit(self.path).path, dict(parse_qsl(form)))
        self.send_response(status)
        if "to" in body:
            self.send_header("Location", body["to"])
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, format: str, *args: object) -> None:
        pass
