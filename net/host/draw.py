"""The host's side of the shared seed: it asks the players for their parts as a game starts."""

from engine.chance import SEED_BYTES
from net import wire
from net.host.audience import Audience
from net.host.ledger import Ledger
from net.limits import PART_SECONDS
from net.link import Entropy, Key, LinkId
from net.table.reasons import Denial
from net.table.records import Promised
from net.table.seed import Parts, commitment


class Draw:
    """The host's part is a record, so whoever hosts next is held to the same commitment."""

    def __init__(self, ledger: Ledger, audience: Audience, entropy: Entropy) -> None:
        self._ledger, self._audience, self._entropy = ledger, audience, entropy
        self._asked: set[LinkId] = set()
        self._given: dict[Key, bytes] = {}
        self._deadline: float | None = None

    def must_wait(self, now: float, *, force: bool) -> bool:
        """Ask whoever has not been asked, and say whether the start should wait for them."""
        ledger, lobby = self._ledger, self._ledger.lobby
        try:
            ledger.opening(force=force)
        except Denial:
            self._deadline = None
            return False
        silent = [
            caller
            for caller in self._audience
            if self._may_give(caller.key) and caller.key not in self._given
        ]
        if not silent or ledger.fixed_seed() is not None:
            return False
        if ledger.promised is None:
            ledger.write(Promised(self._entropy(SEED_BYTES)))
        assert ledger.promised is not None
        # Nobody hears the question before the promise is committed.
        if self._deadline is None or not (self._given or ledger.is_committed):
            self._deadline = now + PART_SECONDS
        if now >= self._deadline:
            return False
        for caller in silent:
            if caller.link not in self._asked:
                self._asked.add(caller.link)
                question = wire.Commitment(lobby.match + 1, commitment(ledger.promised))
                self._audience.tell(caller, question)
        return True

    def add(self, link: LinkId, key: Key, answer: wire.Part) -> None:
        """Take a guest's part, unless it comes too late."""
        if link in self._asked and answer.match == self._ledger.lobby.match + 1:
            self._given.setdefault(key, answer.part)

    def parts(self) -> Parts:
        """What the next match's seed is made of."""
        given = {key: part for key, part in self._given.items() if self._may_give(key)}
        return Parts(self._ledger.promised or self._entropy(SEED_BYTES), given)

    def close(self) -> None:
        """The match has begun, and the next needs parts of its own."""
        self._asked, self._given, self._deadline = set(), {}, None

    def _may_give(self, key: Key) -> bool:
        lobby = self._ledger.lobby
        return key != lobby.hosted_on and bool(lobby.seats_of(key))
