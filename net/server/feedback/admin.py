"""Who may read the answers.

A key cannot speak HTTP, so its holder asks over its own link for a ticket, and a browser trades
that, once, for a session. Both live in memory only.
"""

import hashlib
import logging
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from net.friendship import read_key
from net.link import Address, Key
from net.server.accounts.service import NAME_PREFIX, Accounts
from net.server.config import Config, ConfigError, Section, flag
from net.server.feedback.messages import AdminLink, AmIAdmin, GetAdminLink
from net.server.messages import Call
from net.server.operating.bans import Bans
from net.server.service import Client, Commons, Handler, Refuse, Service

TICKET_SECONDS = 5 * 60
SESSION_SECONDS = 60 * 60
TOKEN_BYTES = 24
PATH = "/admin"

log = logging.getLogger(__name__)


class AdminConfig(Section, frozen=True, kw_only=True):
    people: Annotated[
        tuple[str, ...], flag("--admin", "a key, or account:ID, that may read the feedback")
    ] = ()


class Pass(NamedTuple):
    key: Key
    name: str
    address: Address
    until: float


class Admin(Service):
    name = "admin"
    section = AdminConfig

    def __init__(self, server: Commons) -> None:
        super().__init__(server)
        self.site = ""
        """Where browsers find the page. The web server says so when it starts."""
        self._keys: set[Key] = set()
        self._accounts: list[str] = []
        self._tickets: dict[bytes, Pass] = {}
        self._sessions: dict[bytes, Pass] = {}

    @classmethod
    def is_wanted(cls, config: Config) -> bool:
        return bool(config[AdminConfig].people)

    def handlers(self) -> Mapping[type[Call[Any]], Handler]:
        return {
            AmIAdmin: lambda client, _call, _now: self._is_named(client.key),
            GetAdminLink: self._link,
        }

    def start(self, now: float) -> None:
        for person in self.server.config[AdminConfig].people:
            if key := read_key(person):
                self._keys.add(key)
            elif person.startswith(NAME_PREFIX) and person != NAME_PREFIX:
                self._accounts.append(person)
            else:
                raise ConfigError(
                    f"--admin: {person!r} is neither account:ID nor a key, "
                    "which is the 64 hex digits in `parlour identity show --json`."
                )

    def has_issued(self, token: str) -> bool:
        """Any thread may ask, so that a stranger's request never reaches the tables' thread."""
        return _digest(token) in self._tickets or _digest(token) in self._sessions

    def redeem(self, ticket: str) -> str | None:
        """A session for a ticket, which is then spent."""
        held = self._tickets.pop(_digest(ticket), None)
        if held is None or not self._holds(held):
            return None
        self._sessions = {token: it for token, it in self._sessions.items() if self._holds(it)}
        log.info("%r (%s) opened the admin page", held.name, held.key.hex())
        return self._issue(self._sessions, held, SESSION_SECONDS)

    def reader(self, session: str) -> str | None:
        """The name of whoever has this session, while they may still read."""
        held = self._sessions.get(_digest(session))
        return held.name if held and self._holds(held) else None

    def _link(self, client: Client, _call: GetAdminLink, _now: float) -> AdminLink:
        if not self._is_named(client.key):
            raise Refuse("not_admin")
        if not self.site:
            raise Refuse("not_offered")
        self._tickets = {token: it for token, it in self._tickets.items() if it.key != client.key}
        held = Pass(client.key, client.name, client.address, 0)
        ticket = self._issue(self._tickets, held, TICKET_SECONDS)
        return AdminLink(f"{self.site}{PATH}?ticket={ticket}", TICKET_SECONDS)

    def _issue(self, book: dict[bytes, Pass], held: Pass, seconds: float) -> str:
        token = self.server.entropy(TOKEN_BYTES).hex()
        book[_digest(token)] = held._replace(until=self.server.calendar() + seconds)
        return token

    def _holds(self, held: Pass) -> bool:
        bans = self.server.service(Bans)
        if bans and bans.covers(held.key, held.address):
            return False
        return self.server.calendar() < held.until and self._is_named(held.key)

    def _is_named(self, key: Key) -> bool:
        accounts = self.server.service(Accounts)
        by_account = accounts and any(accounts.is_named(key, each) for each in self._accounts)
        return key in self._keys or bool(by_account)


def _digest(token: str) -> bytes:
    """Tokens are looked up by their hash, so that the time of a miss tells nothing."""
    return hashlib.sha256(token.encode(errors="replace")).digest()
