"""What a game and a server say to each other about accounts."""

import hashlib
from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct

from net.link import Key
from net.server.messages import Call

SALT_BYTES = 16

Text = Annotated[str, Meta(max_length=512)]
Token = Annotated[str, Meta(pattern=r"\A[!-~]*\Z", min_length=1, max_length=12_000)]
Salt = Annotated[bytes, Meta(min_length=SALT_BYTES, max_length=SALT_BYTES)]

REFUSALS: Mapping[str, str] = {
    "sign_in_needed": "On this server, you must sign in to play.",
    "ranked_needs_account": "On this server, you must sign in to play ranked games.",
    "issuer_unreachable": "The server cannot reach the sign-in site. Try again later.",
    "token_signature": "That sign-in does not bear the sign-in site’s signature.",
    "token_incomplete": "That sign-in does not say who you are, or until when.",
    "token_issuer": "That sign-in is from a site that this server does not use.",
    "token_audience": "That sign-in was not meant for this server.",
    "token_expired": "That sign-in has expired. Sign in again.",
    "token_early": "That sign-in is dated in the future. The server’s clock may be wrong.",
    "token_replayed": "That sign-in belongs to another key.",
}


class Policy(Struct, frozen=True, array_like=True):
    """Where to sign in, and for what it is needed."""

    issuer: Text
    client_id: Text
    client_secret: Text = ""
    guests_play: bool = True
    guests_are_ranked: bool = True


class Account(Struct, frozen=True, array_like=True):
    id: Annotated[str, Meta(pattern=r"\A[0-9a-f-]{1,64}\Z")]
    name: Annotated[str, Meta(max_length=64)]
    """It may be empty."""


class Standing(Struct, frozen=True, array_like=True):
    """The caller's account, which lapses in `seconds` unless it is renewed."""

    policy: Policy
    account: Account | None = None
    seconds: Annotated[int, Meta(ge=0)] = 0


class GetStanding(Call[Standing], tag="accounts.standing", frozen=True):
    pass


class SignIn(Call[Standing], tag="accounts.sign_in", frozen=True):
    """Link the caller's key to the account of an ID token, or renew the link."""

    id_token: Token
    salt: Salt


class Extend(Call[Standing], tag="accounts.extend", frozen=True):
    """Renew a link where the issuer's refresh gives no ID token. It never makes one."""

    access_token: Token


class SignOut(Call[Standing], tag="accounts.sign_out", frozen=True):
    pass


def nonce(server: Key, player: Key, salt: bytes) -> str:
    """What binds a token to one key at one server."""
    return hashlib.sha256(b"parlour sign-in 1" + server + player + salt).hexdigest()
