"""What the game asks of an issuer's token endpoint. Every call blocks."""

from collections.abc import Mapping
from functools import cached_property
from typing import TypeVar
from urllib.parse import quote_plus

from msgspec import Struct

from net.server.accounts.issuer import Endpoints, Issuer, IssuerError
from net.server.accounts.messages import Policy

SCOPES = ("profile", "offline_access")
"""Asked for beside `openid`. The game chooses them, so no server can ask for more."""

T = TypeVar("T")


class Grant(Struct, frozen=True):
    id_token: str | None = None
    access_token: str | None = None
    refresh_token: str | None = None

    def __repr__(self) -> str:
        return "Grant(...)"


class Provider:
    """The issuer that a server names. Raises `IssuerError`, as does each method.

    Making one sends nothing. Only a server on this device may name an issuer on this device.
    """

    def __init__(self, policy: Policy, *, server_is_local: bool) -> None:
        self.policy = policy
        self.issuer = Issuer(policy.issuer, may_be_local=server_is_local)

    @cached_property
    def endpoints(self) -> Endpoints:
        return self.issuer.discover()

    @property
    def scope(self) -> str:
        offered = self.endpoints.scopes_supported or SCOPES
        return " ".join(["openid", *(scope for scope in SCOPES if scope in offered)])

    def grant(self, kind: str, **form: str) -> Grant:
        return self.ask(self.endpoints.token_endpoint, {"grant_type": kind, **form}, Grant)

    def first_grant(self, kind: str, **form: str) -> Grant:
        if not (grant := self.grant(kind, **form)).id_token:
            raise IssuerError("it gave no ID token")
        return grant

    def revoke(self, refresh_token: str) -> None:
        if address := self.endpoints.revocation_endpoint:
            form = {"token": refresh_token, "token_type_hint": "refresh_token"}
            self.issuer.post(address, *self._as_client(form))

    def ask(self, address: str, form: Mapping[str, str], kind: type[T]) -> T:
        return self.issuer.ask(address, *self._as_client(form), kind)

    def _as_client(self, form: Mapping[str, str]) -> tuple[dict[str, str], tuple[str, str] | None]:
        client, secret = self.policy.client_id, self.policy.client_secret
        named = {**form, "client_id": client}
        if not secret:
            return named, None
        if "client_secret_basic" in self.endpoints.token_endpoint_auth_methods_supported:
            return named, (quote_plus(client), quote_plus(secret))
        return {**named, "client_secret": secret}, None
