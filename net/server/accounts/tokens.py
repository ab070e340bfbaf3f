"""Checking an ID token against its issuer's keys. It may fetch them, so keep it off the loop."""

import hashlib
import math
import threading
import warnings
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from joserfc import jwk, jws
from joserfc.errors import JoseError, SecurityWarning
from msgspec import Struct

from net.server.accounts.issuer import Declined, Issuer, IssuerError

ALGORITHMS = {"EdDSA": "OKP", "Ed25519": "OKP", "RS256": "RSA"}
"""With the kind of key that each needs. Ed25519 is the newer name for EdDSA."""
LEEWAY_SECONDS = 60
MIN_RSA_BITS = 2048
MAX_KEYS = 32
MAX_NAME_CHARACTERS = 32
KEYS_SECONDS = 3600
"""Keys are fetched again after this long, so that one which was withdrawn stops counting."""
REFETCH_SECONDS = 10
"""The least time between fetches, however many tokens name a key that we lack."""
SHARED_FETCH_SECONDS = 1.0
"""How long a check waits for keys that another is fetching."""
STALE_KEYS_SECONDS = 24 * 3600
"""How long the last keys serve while the issuer is down."""

# Most issuers with such keys still use the older name.
warnings.filterwarnings("ignore", "EdDSA is deprecated", SecurityWarning)
_REGISTRY = jws.JWSRegistry(algorithms=list(ALGORITHMS), strict_check_header=False)
_MALFORMED = (JoseError, ValueError, TypeError, KeyError, AttributeError, RecursionError)


class BadToken(Exception):
    """Its argument is a refusal's code."""


class Vouched(NamedTuple):
    """What a good token says. It holds nothing that could be an e-mail address."""

    account: str
    name: str
    issued: float
    expires: float
    nonce: str
    digest: bytes
    """Of what was signed, as a signature can be spelt in more than one way."""


class _Claims(Struct):
    iss: str
    sub: str
    aud: str | list[str]
    exp: float
    iat: float
    nbf: float = 0
    azp: str | None = None
    nonce: str | None = None
    preferred_username: Any = None
    nickname: Any = None
    name: Any = None


class _KeySet(Struct):
    keys: list[dict[str, Any]]


class _Person(Struct):
    sub: str


def account_id(issuer: str, subject: str) -> str:
    """Some issuers use an e-mail address as the subject, so only a hash of it is ever kept."""
    return hashlib.sha256(msgspec.json.encode([issuer, subject])).digest()[:12].hex("-", 3)


class Checker:
    """For any thread. Times are seconds since 1970. It raises `BadToken` or `IssuerError`."""

    def __init__(self, issuer: Issuer, audience: str) -> None:
        self._issuer, self._audience = issuer, audience
        self._lock = threading.Lock()
        self._keys: list[jwk.Key] = []
        self._fetched = self._tried = -math.inf
        self._trouble = ""

    def check(self, token: str, now: float) -> Vouched:
        claims = self._signed_claims(token, now)
        audiences = [claims.aud] if isinstance(claims.aud, str) else claims.aud
        if claims.iss != self._issuer.address:
            raise BadToken("token_issuer")
        # With several audiences, the token must say that it was we who asked for it.
        asker = claims.azp or (self._audience if len(audiences) == 1 else None)
        if self._audience not in audiences or asker != self._audience:
            raise BadToken("token_audience")
        if now > claims.exp + LEEWAY_SECONDS:
            raise BadToken("token_expired")
        if now < max(claims.iat, claims.nbf) - LEEWAY_SECONDS:
            raise BadToken("token_early")
        return Vouched(
            account_id(claims.iss, claims.sub),
            _shown_name(claims),
            claims.iat,
            claims.exp,
            claims.nonce or "",
            hashlib.sha256(token.rpartition(".")[0].encode()).digest(),
        )

    def owner(self, access_token: str) -> str:
        """The account that the issuer says an access token is for."""
        if (address := self._issuer.discover().userinfo_endpoint) is None:
            raise BadToken("token_expired")
        try:
            person = self._issuer.get(address, _Person, {"Authorization": f"Bearer {access_token}"})
        except Declined:
            raise BadToken("token_expired") from None
        return account_id(self._issuer.address, person.sub)

    def fetch(self, now: float) -> None:
        """Get the keys ahead of the first token, to learn early of a wrong address."""
        self._current_keys(now, again=True)

    def _signed_claims(self, token: str, now: float) -> _Claims:
        try:
            parsed = jws.extract_compact(token.encode("ascii"), registry=_REGISTRY)
            kind = ALGORITHMS[parsed.headers()["alg"]]
        except _MALFORMED:
            raise BadToken("token_signature") from None
        # A signature that fails may be by a key that is newer than our copy of them.
        if not any(
            _is_signed(parsed, key)
            for again in (False, True)
            for key in self._current_keys(now, again=again)
            if key.key_type == kind
        ):
            raise IssuerError(self._trouble) if self._trouble else BadToken("token_signature")
        with suppress(ValueError, RecursionError):
            if (claims := msgspec.json.decode(parsed.payload, type=_Claims)).sub:
                return claims
        raise BadToken("token_incomplete")

    def _current_keys(self, now: float, *, again: bool) -> list[jwk.Key]:
        # Only one thread waits for a slow issuer: the server has few, and tables need them too.
        if (again or abs(now - self._fetched) > KEYS_SECONDS) and self._lock.acquire(
            timeout=SHARED_FETCH_SECONDS
        ):
            try:
                self._refetch(now)
            finally:
                self._lock.release()
        if now - self._fetched > STALE_KEYS_SECONDS:
            raise IssuerError(self._trouble or "its answer is too slow")
        return self._keys

    def _refetch(self, now: float) -> None:
        if abs(now - self._tried) < REFETCH_SECONDS:
            return
        self._tried = now
        try:
            listed = self._issuer.get(self._issuer.discover().jwks_uri, _KeySet).keys
        except IssuerError as error:
            self._trouble = str(error)
        else:
            self._keys = [key for each in listed[:MAX_KEYS] if (key := _usable(each))]
            self._fetched, self._trouble = now, ""


def _usable(listed: dict[str, Any]) -> jwk.Key | None:
    """An issuer may list keys of kinds that we do not take, beside those that we do."""
    with suppress(*_MALFORMED):
        if listed["kty"] in ALGORITHMS.values() and listed.get("use", "sig") == "sig":
            key = jwk.import_key(listed)
            if not isinstance(key, jwk.RSAKey) or key.public_key.key_size >= MIN_RSA_BITS:
                return key
    return None


def _is_signed(parsed: jws.CompactSignature, key: jwk.Key) -> bool:
    if key.kid and parsed.headers().get("kid", key.kid) != key.kid:
        return False
    try:
        return jws.validate_compact(parsed, key, registry=_REGISTRY)
    except _MALFORMED:
        return False


def _shown_name(claims: _Claims) -> str:
    for name in (claims.preferred_username, claims.nickname, claims.name):
        shown = name.strip() if isinstance(name, str) else ""
        if shown and shown.isprintable() and set(shown).isdisjoint("@＠﹫"):
            return shown[:MAX_NAME_CHARACTERS]
    return ""
