"""What a host keeps at its door: passwords, and how fast each link may talk."""

import hashlib
import hmac
from collections import deque
from dataclasses import dataclass, field

from net import limits, wire
from net.link import Entropy, Key, LinkId
from net.table.reasons import Denial
from net.table.records import PasswordCheck
from net.timing import Allowance

_SALT_BYTES = 16
_ROUNDS = 10_000
_GUESSERS_REMEMBERED = 1024


def password_check(password: str, entropy: Entropy) -> PasswordCheck | None:
    """What a table keeps in place of its password. An empty one needs none."""
    if len(password.encode(errors="surrogatepass")) > limits.MAX_PASSWORD_BYTES:
        raise Denial("bad_password")
    salt = entropy(_SALT_BYTES)
    return PasswordCheck(salt, _stretch(password, salt)) if password else None


def _stretch(password: str, salt: bytes) -> bytes:
    return hashlib.pbkdf2_hmac("sha256", password.encode(errors="surrogatepass"), salt, _ROUNDS)


class Lock:
    """Tries passwords. Each wrong one doubles the wait of the address that it came from."""

    def __init__(self) -> None:
        self._guessers: dict[str, tuple[float, float]] = {}

    def opens_at(self, source: str) -> float:
        return self._guessers.get(source, (0.0, 0.0))[0]

    def try_password(self, check: PasswordCheck, password: str, source: str, now: float) -> None:
        if not password:
            raise Denial("password_needed")
        if hmac.compare_digest(_stretch(password, check.salt), check.digest):
            return
        waited = self._guessers.pop(source, (0.0, 0.0))[1]
        wait = min(2 * waited or limits.WRONG_PASSWORD_SECONDS, limits.MAX_WRONG_PASSWORD_SECONDS)
        self._guessers[source] = (now + wait, wait)
        if len(self._guessers) > _GUESSERS_REMEMBERED:
            del self._guessers[next(iter(self._guessers))]
        raise Denial("wrong_password")


def command_allowance() -> Allowance:
    return Allowance(limits.COMMANDS_PER_SECOND, limits.COMMAND_BURST)


@dataclass(slots=True)
class Caller:
    """The host's end of one link."""

    link: LinkId
    key: Key
    source: str
    deadline: float
    """When it must have said hello; or, once it has, when the hello may be answered."""
    hello: wire.Hello | None = None
    knocking: bool = False
    """Whether the host has been asked about it, and has until `deadline` to answer."""
    admitted: bool = False
    away_at: float | None = None
    """When a player who has sent no more beats counts as away."""
    handled: int = 0
    shown: int = 0
    waiting: deque[wire.FromGuest | wire.LaterAsk] = field(default_factory=deque)
    commands: Allowance = field(default_factory=command_allowance)
    unknown: Allowance = field(default_factory=command_allowance)
    """For a later version's messages, which are passed over but must not flood."""
    datagrams: Allowance = field(
        default_factory=lambda: Allowance(limits.DATAGRAMS_PER_SECOND, limits.DATAGRAMS_PER_SECOND)
    )
