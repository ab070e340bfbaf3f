"""One player's account at one server: signing in, renewing in good time, and signing out."""

import logging
import math
import queue
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Literal, TypeVar

from msgspec.structs import replace

from game.desktop.browser import open_in_browser
from game.i18n import _
from game.online.accounts.flows import BrowserFlow, CodeFlow, Invitation
from game.online.accounts.provider import Grant, Provider
from game.online.accounts.words import trouble_words
from game.online.connection import Connection, Refusal
from game.store.locks import Locked
from game.store.sign_ins import SavedSignIn, SignInFile
from net.server.accounts import messages
from net.server.accounts.issuer import Declined, IssuerError, is_loopback
from net.server.accounts.messages import Account, Standing
from net.server.messages import Call

RENEW_AFTER = 0.7
"""The share of a sign-in's remaining life that passes before it is renewed."""
RETRY_SECONDS = (5.0, 300.0)
SETTLE_SECONDS = 0.02
FINAL_ERRORS = ("invalid_grant", "invalid_client", "unauthorized_client", "access_denied")
"""After one of these, a refresh token will never work again."""

T = TypeVar("T")
Way = Literal["browser", "code"]

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Attempt:
    way: Way
    invitation: Invitation | None = None
    """None while the issuer is being asked for it."""
    is_opened: bool = False
    stop: threading.Event = field(default_factory=threading.Event)
    salt: bytes = field(default_factory=partial(secrets.token_bytes, messages.SALT_BYTES))


class Keeper:
    """It belongs to the connection's thread and never blocks it: call `tick` often.

    `tell` gets what the player should hear of even if they are in a game.
    """

    def __init__(
        self,
        connection: Connection,
        profile: Path,
        tell: Callable[[str], object],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._connection, self._tell, self._clock = connection, tell, clock
        self.server = connection.key
        self.file = SignInFile(profile, self.server)
        self.standing: Standing | None = None
        self.attempt: Attempt | None = None
        self.problem = ""
        """Why the latest attempt failed."""
        self._done: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._unfinished = 0
        self._due, self._pause = math.inf, RETRY_SECONDS[0]

    @property
    def account(self) -> Account | None:
        return self.standing.account if self.standing else None

    @property
    def is_busy(self) -> bool:
        return self._unfinished > 0 or self._clock() >= self._due

    def provider(self) -> Provider:
        """Raises `IssuerError` if the server names something that the game will not visit."""
        assert self.standing is not None
        is_local = is_loopback(self._connection.address.host)
        return Provider(self.standing.policy, server_is_local=is_local)

    def connected(self) -> None:
        self._ask(messages.GetStanding(), self._arrive, lambda _refusal: self._retry())

    def tick(self) -> bool:
        """True if anything may have changed."""
        changed = not self._done.empty()
        while not self._done.empty():
            self._done.get()()
        if self._clock() >= self._due and not self._unfinished:
            self._due = math.inf
            if self._connection.is_online:
                self._ask(messages.GetStanding(), self._renew, lambda _refusal: self._retry())
        return changed

    def settle(self) -> None:
        """For the terminal: block until nothing is under way."""
        while self.is_busy:
            self._connection.pump(SETTLE_SECONDS)
            self.tick()

    # Signing in and out

    def sign_in(self, way: Way) -> None:
        self.cancel()
        attempt = self.attempt = Attempt(way)
        try:
            provider = self.provider()
        except IssuerError as error:
            return self._fail(attempt, trouble_words(error))
        nonce = messages.nonce(self.server, self._connection.identity.key, attempt.salt)

        def work() -> Grant | None:
            flow = (BrowserFlow if way == "browser" else CodeFlow)(provider, nonce)
            self._done.put(partial(setattr, attempt, "invitation", flow.invitation))
            return flow.finish(attempt.stop)

        failed = partial(self._fail, attempt)
        granted = partial(self._granted, attempt, provider)
        return self._spawn(work, granted, lambda error: failed(trouble_words(error)))

    def open_browser(self) -> None:
        """Open the invitation's address. Show the player its site first."""
        if (attempt := self.attempt) is None or attempt.invitation is None:
            return
        attempt.is_opened, address = True, attempt.invitation.address

        def tell() -> None:
            self._tell(_("No browser could be opened on this device."))

        # Not counted as work, as some browsers are waited for until they close.
        open_in_browser(address, lambda: self._done.put(tell))

    def cancel(self) -> None:
        if self.attempt:
            self.attempt.stop.set()
        self.attempt, self.problem = None, ""

    def sign_out(self) -> None:
        self.cancel()
        self._due = math.inf
        with self.file.lock:
            saved = self._saved()
            self.file.forget()
        self._ask(messages.SignOut(), self._stand, lambda refusal: self._tell(refusal.words))
        if saved:
            self._spawn(lambda: self.provider().revoke(saved.refresh_token), _ignore, _ignore)

    def _granted(self, attempt: Attempt, provider: Provider, grant: Grant | None) -> None:
        if attempt is not self.attempt or grant is None or grant.id_token is None:
            return

        def linked(standing: Standing) -> None:
            if attempt is not self.attempt:
                return self.sign_out() if self.attempt is None else None
            self.attempt = None
            self.file.forget()
            if grant.refresh_token:
                self._keep(provider, attempt.salt, grant.refresh_token)
            return self._stand(standing)

        call = messages.SignIn(grant.id_token, attempt.salt)
        self._ask(call, linked, lambda refusal: self._fail(attempt, refusal.words))

    def _keep(self, provider: Provider, salt: bytes, refresh_token: str) -> None:
        saved = SavedSignIn(
            key=self._connection.identity.key,
            issuer=provider.policy.issuer,
            client_id=provider.policy.client_id,
            salt=salt,
            refresh_token=refresh_token,
        )
        if not self.file.save(saved):
            path = self.file.path
            self._tell(_("{path} cannot be written, so you are signed in only for now.", path=path))

    def _fail(self, attempt: Attempt, words: str) -> None:
        if attempt is self.attempt:
            self.attempt, self.problem = None, words

    # Staying signed in

    def _saved(self) -> SavedSignIn | None:
        """A token goes only to the issuer that gave it, whatever the server names today."""
        if self.standing is None or (saved := self.file.load()) is None:
            return None
        policy = self.standing.policy
        ours = self._connection.identity.key, policy.issuer, policy.client_id
        return saved if (saved.key, saved.issuer, saved.client_id) == ours else None

    def _arrive(self, standing: Standing) -> None:
        self._stand(standing)
        if standing.seconds < RETRY_SECONDS[1] and self._saved():
            self._due = self._clock()

    def _stand(self, standing: Standing) -> None:
        self.standing, self._pause = standing, RETRY_SECONDS[0]
        wait = max(standing.seconds * RENEW_AFTER, RETRY_SECONDS[0])
        self._due = self._clock() + wait if standing.account else math.inf

    def _renew(self, standing: Standing) -> None:
        if self.account and not standing.account:
            server = self._connection.title
            self._tell(_("Your sign-in at {server} has run out.", server=server))
        self.standing = standing
        if saved := self._saved():
            self._spawn(partial(self._refresh, saved), partial(self._present, saved), self._retry)
        else:
            self._stand(standing)

    def _refresh(self, saved: SavedSignIn) -> Grant | None:
        """On another thread. None if it must wait, or if the token is of no more use."""
        # An issuer may end the whole sign-in if two processes both use one token.
        with suppress(Locked), self.file.renewing():
            if self.file.load() == saved:
                return self._exchange(saved)
        return None

    def _exchange(self, saved: SavedSignIn) -> Grant | None:
        try:
            grant = self.provider().grant("refresh_token", refresh_token=saved.refresh_token)
        except Declined as error:
            if error.code not in FINAL_ERRORS:
                raise
            grant = None
        with self.file.lock:
            if self.file.load() != saved:
                return None  # The player signed out meanwhile.
            if grant is None:
                self.file.forget()
            elif grant.refresh_token not in (None, "", saved.refresh_token):
                self.file.save(replace(saved, refresh_token=grant.refresh_token))
        return grant

    def _present(self, saved: SavedSignIn, grant: Grant | None) -> None:
        call: messages.SignIn | messages.Extend
        if grant is None or self._saved() is None:
            return self._retry()
        if grant.id_token:
            call = messages.SignIn(grant.id_token, saved.salt)
        else:
            call = messages.Extend(grant.access_token or "")
        return self._ask(call, self._stand, self._retry)

    def _retry(self, _cause: object = None) -> None:
        self._due = self._clock() + self._pause
        self._pause = min(2 * self._pause, RETRY_SECONDS[1])

    # Waiting without blocking

    def _ask(
        self,
        call: Call[Standing],
        then: Callable[[Standing], object],
        refused: Callable[[Refusal], object],
    ) -> None:
        self._unfinished += 1
        self._connection.ask(call, partial(self._end, then), partial(self._end, refused))

    def _spawn(
        self,
        work: Callable[[], T],
        then: Callable[[T], object],
        failed: Callable[[Exception], object],
    ) -> None:
        def run() -> None:
            try:
                self._done.put(partial(self._end, then, work()))
            except Exception as error:
                if not isinstance(error, IssuerError):
                    log.error("Signing in failed", exc_info=error)
                self._done.put(partial(self._end, failed, error))

        self._unfinished += 1
        threading.Thread(target=run, name="sign-in", daemon=True).start()

    def _end(self, then: Callable[[T], object], result: T) -> None:
        self._unfinished -= 1
        then(result)


def freshen(connection: Connection, profile: Path, tell: Callable[[str], object]) -> None:
    """Renew a stored sign-in, if it needs that, before a command in the terminal goes on."""
    keeper = Keeper(connection, profile, tell)
    if keeper.file.load():
        keeper.connected()
        keeper.settle()


def _ignore(_result: object) -> None:
    """Revoking is a courtesy: the only copy of the token is gone either way."""
