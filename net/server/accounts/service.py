"""Which key is signed in to which account, and what a guest may not do."""

import logging
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Annotated, Any, TypeVar

from net.link import Key
from net.server.accounts import messages
from net.server.accounts.issuer import Issuer, IssuerError
from net.server.accounts.messages import Account, Policy, Standing, Text
from net.server.accounts.tokens import LEEWAY_SECONDS, BadToken, Checker, Vouched, account_id
from net.server.config import Config, ConfigError, Section, flag
from net.server.messages import Call
from net.server.service import Client, Commons, Handler, Later, Refuse, Service
from net.server.tables.hosted import HostedTable

NAME_PREFIX = "account:"
FRESH_SECONDS = 300
"""How old a token that names no key may be."""
MAX_LINK_SECONDS = 7 * 24 * 3600
KEPT_SECONDS = 90 * 24 * 3600
"""How long a lapsed link is remembered, for `Extend`."""
MAX_KEYS_PER_ACCOUNT = 8
MAX_CHECKS = 16
"""At once, and one for each key."""

T = TypeVar("T")

log = logging.getLogger(__name__)


class AccountsConfig(Section, frozen=True, kw_only=True):
    issuer: Annotated[Text, flag("--issuer", "the OpenID Connect issuer to sign in at")] = ""
    client_id: Annotated[Text, flag("--client-id", "this server's name at the issuer")] = "parlour"
    client_secret: Text = ""
    """Only for an issuer that gives one to native applications, as every player gets it."""
    required: Annotated[bool, flag("--require-account", "guests may not play")] = False
    ranked: Annotated[bool, flag("--ranked-accounts", "ranked play needs an account")] = False


class Accounts(Service):
    name = "accounts"
    section = AccountsConfig
    totals = ("sign_ins", "tokens_refused")
    migrations = (
        """
        CREATE TABLE account_keys (
            key BLOB PRIMARY KEY, issuer TEXT NOT NULL, account TEXT NOT NULL, name TEXT NOT NULL,
            expires REAL NOT NULL, lifetime REAL NOT NULL
        );
        CREATE INDEX account_keys_by_account ON account_keys (account);
        CREATE TABLE account_tokens (
            digest BLOB PRIMARY KEY, key BLOB NOT NULL, expires REAL NOT NULL
        )
        """,
    )

    def __init__(self, server: Commons) -> None:
        super().__init__(server)
        config = server.config[AccountsConfig]
        guests, ranked = not config.required, not (config.required or config.ranked)
        self.policy = Policy(config.issuer, config.client_id, config.client_secret, guests, ranked)
        self._checking: dict[Key, bool] = {}
        """Whether each check that is under way is still wanted."""

    @classmethod
    def is_wanted(cls, config: Config) -> bool:
        return config[AccountsConfig] != AccountsConfig()

    def start(self, now: float) -> None:
        if not (self.policy.issuer and self.policy.client_id):
            raise ConfigError("Accounts need an issuer and a client id: see --issuer.")
        try:
            self._checker = Checker(Issuer(self.policy.issuer), self.policy.client_id)
        except IssuerError as error:
            raise ConfigError(f"--issuer cannot be used: {error}.") from None
        self.db.execute("DELETE FROM account_keys WHERE issuer != ?", self.policy.issuer)
        self.server.world.spawn(partial(self._greet_issuer, self.server.calendar()))

    def handlers(self) -> Mapping[type[Call[Any]], Handler]:
        return {
            messages.GetStanding: lambda client, _call, _now: self._standing(client.key),
            messages.SignIn: self._sign_in,
            messages.Extend: self._extend,
            messages.SignOut: self._sign_out,
        }

    def metrics(self) -> Iterable[tuple[str, float]]:
        sql = "SELECT count(DISTINCT account) FROM account_keys WHERE expires >= ?"
        yield "accounts_signed_in", self.db.value(sql, self.server.calendar() - LEEWAY_SECONDS)

    # For other services

    def account_of(self, key: Key) -> Account | None:
        return self._standing(key).account

    def last_account(self, key: Key) -> str | None:
        """The id of the key's account, even if the sign-in has lapsed."""
        account: str | None = self.db.value("SELECT account FROM account_keys WHERE key = ?", key)
        return account

    def keys_of(self, account: str) -> list[Key]:
        rows = self.db.rows("SELECT key FROM account_keys WHERE account = ?", account)
        return [key for (key,) in rows]

    def is_named(self, key: Key, name: str) -> bool:
        """Whether `name` is `account:` and then the key's account, by its id or its subject."""
        if not name.startswith(NAME_PREFIX) or (account := self.account_of(key)) is None:
            return False
        named = name.removeprefix(NAME_PREFIX)
        return account.id in (named.lower(), account_id(self.policy.issuer, named))

    def require_for_play(self, key: Key) -> None:
        if not self.policy.guests_play and self.account_of(key) is None:
            raise Refuse("sign_in_needed")

    def require_for_ranked(self, key: Key) -> None:
        if not self.policy.guests_are_ranked and self.account_of(key) is None:
            raise Refuse("ranked_needs_account")

    def check_order(self, key: Key, group: str) -> None:
        self.require_for_play(key)

    def check_entry(self, key: Key, table: "HostedTable") -> None:
        """A sign-in that lapses never costs a seat, even for someone who must call again."""
        if self.policy.guests_play or key in table.present or key in table.terms.players:
            return
        if not table.lobby.seats_of(key):
            self.require_for_play(key)

    # Calls

    def _standing(self, key: Key) -> Standing:
        row = self.db.row("SELECT account, name, expires FROM account_keys WHERE key = ?", key)
        if row is None or (left := row[2] - self.server.calendar()) < -LEEWAY_SECONDS:
            return Standing(self.policy)
        return Standing(self.policy, Account(row[0], row[1]), max(0, int(left)))

    def _sign_in(self, client: Client, call: messages.SignIn, now: float) -> Later:
        check = partial(self._checker.check, call.id_token, self.server.calendar())
        return self._off_the_loop(client.key, check, partial(self._link, client, call.salt))

    def _link(self, client: Client, salt: bytes, token: Vouched) -> None:
        key, today = client.key, self.server.calendar()
        is_renewal = self.last_account(key) == token.account
        if not token.nonce:
            self._claim(key, token, today)
        elif token.nonce != messages.nonce(self.server.key, key, salt):
            raise Refuse("token_replayed")
        expires = min(token.expires, today + MAX_LINK_SECONDS)
        lifetime = min(token.expires - token.issued, MAX_LINK_SECONDS)
        row = key, self.policy.issuer, token.account, token.name, expires, lifetime
        self.db.execute("REPLACE INTO account_keys VALUES (?, ?, ?, ?, ?, ?)", *row)
        if refusal := self.server.objection(lambda each: each.check_sign_in(client)):
            raise refusal
        if not is_renewal:
            log.info("%r (%s) signed in as %s", client.name, key.hex(), NAME_PREFIX + token.account)
        self.db.execute(
            "DELETE FROM account_keys WHERE expires < ? OR key IN (SELECT key FROM account_keys "
            "WHERE account = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            *(today - KEPT_SECONDS, token.account, MAX_KEYS_PER_ACCOUNT),
        )
        self.server.counts["sign_ins"] += 1

    def _claim(self, key: Key, token: Vouched, today: float) -> None:
        """Many issuers put no nonce in the token of a device code or of a refresh.

        Such a token must be new, and belongs to the first key that shows it.
        """
        self.db.execute("DELETE FROM account_tokens WHERE expires < ?", today - LEEWAY_SECONDS)
        owner = self.db.value("SELECT key FROM account_tokens WHERE digest = ?", token.digest)
        if owner not in (None, key):
            raise Refuse("token_replayed")
        if today > (stale := token.issued + FRESH_SECONDS) + LEEWAY_SECONDS:
            raise Refuse("token_expired")
        self.db.execute("REPLACE INTO account_tokens VALUES (?, ?, ?)", token.digest, key, stale)

    def _extend(self, client: Client, call: messages.Extend, now: float) -> Later:
        def prolong(account: str) -> None:
            sql = "UPDATE account_keys SET expires = ? + lifetime WHERE key = ? AND account = ?"
            if not self.db.execute(sql, self.server.calendar(), client.key, account).rowcount:
                raise Refuse("token_replayed")

        if not self.db.row("SELECT 1 FROM account_keys WHERE key = ?", client.key):
            raise Refuse("token_expired")
        return self._off_the_loop(
            client.key, partial(self._checker.owner, call.access_token), prolong
        )

    def _sign_out(self, client: Client, call: messages.SignOut, now: float) -> Standing:
        if client.key in self._checking:
            self._checking[client.key] = False
        self.db.execute("DELETE FROM account_keys WHERE key = ?", client.key)
        return Standing(self.policy)

    def _off_the_loop(self, key: Key, check: Callable[[], T], accept: Callable[[T], None]) -> Later:
        def work() -> T | Exception:
            try:
                return check()
            except Exception as error:
                return error  # Raised on the loop, once the key's turn has been given back.

        def then(result: T | Exception, now: float) -> Standing:
            is_wanted = self._checking.pop(key)
            if isinstance(result, Exception):
                raise self._refusal(result)
            if is_wanted:
                accept(result)
            return self._standing(key)

        if key in self._checking or len(self._checking) >= MAX_CHECKS:
            raise Refuse("too_fast")
        self._checking[key] = True
        return Later(work, then)

    def _refusal(self, error: Exception) -> Exception:
        if isinstance(error, BadToken):
            self.server.counts["tokens_refused"] += 1
            return Refuse(str(error))
        if isinstance(error, IssuerError):
            log.warning("The issuer cannot be used: %s", error)
            return Refuse("issuer_unreachable")
        return error

    def _greet_issuer(self, today: float) -> None:
        try:
            self._checker.fetch(today)
        except IssuerError as error:
            log.warning("Nobody can sign in until the issuer can be used: %s", error)
