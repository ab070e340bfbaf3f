"""Choosing a new host: pledges, then the best log among them, then the shares that open it."""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

from net import limits, wire
from net.link import Key
from net.succession import messages, quorum, sealing
from net.succession.log import Intake
from net.succession.memory import Memory
from net.succession.messages import Fetch, Pledge, Share, Stand, Status, Term, Unwrap
from net.succession.search import Search


def _pledge(memory: Memory) -> Pledge:
    log = memory.log
    return Pledge(memory.pledged, log.outline, log.groups, memory.left_under, memory.contacts)


class Voter:
    """Answers candidates. `desert` must end all acknowledgements to the old host."""

    def __init__(
        self, memory: Memory, is_silent: Callable[[float], bool], desert: Callable[[], None]
    ) -> None:
        self._memory, self._is_silent, self._desert = memory, is_silent, desert
        self.pledged_at = float("-inf")
        self._candidate: tuple[Key, Term] | None = None
        self._answered: set[type] = set()

    def pledge(self, candidate: Key, term: Term, now: float) -> None:
        self._desert()
        self._memory.pledge(term)
        self.pledged_at, self._candidate, self._answered = now, (candidate, term), set()

    def answer(
        self, key: Key, question: Stand | Fetch | Unwrap, now: float
    ) -> Iterator[messages.Reply]:
        memory, log, term = self._memory, self._memory.log, question.term
        if isinstance(question, Stand):
            if (
                log.records
                and memory.trusts(key)
                and term > memory.pledged
                and self._is_silent(now)
            ):
                self.pledge(key, term, now)
                yield _pledge(memory)
        elif self._candidate == (key, term) and term == memory.pledged:
            if type(question) in self._answered:
                raise wire.Nonsense("asked twice")
            self._answered.add(type(question))
            if isinstance(question, Fetch):
                yield from log.pieces(log.shared_with(question.outline))
            elif share := sealing.unwrap(memory.private_box, question.dealer, question.share):
                yield Share(term, share)


class Victory(NamedTuple):
    term: Term
    key: bytes


class Campaign:
    """This device's attempts to become host, for as long as it finds the host silent."""

    def __init__(self, memory: Memory, search: Search, voter: Voter) -> None:
        self._memory, self._search, self._voter = memory, search, voter
        self._quorum_since: float | None = None
        self._attempt: _Attempt | None = None

    @property
    def has_quorum(self) -> bool:
        """Whether a majority finds the host silent. Without one, no term is ever raised."""
        return self._quorum_since is not None

    def hear(self, key: Key, reply: messages.Reply, now: float) -> None:
        if self._attempt and self._attempt.term == self._memory.pledged:
            try:
                self._attempt.hear(key, reply)
            except wire.Nonsense:
                self._search.refuse(key, now)
            if isinstance(reply, messages.Store) and self._attempt.source == key:
                self._voter.pledged_at = now

    def advance(self, now: float) -> Victory | None:
        memory, statuses = self._memory, self._search.statuses(now)
        silent = {key: status for key, status in statuses.items() if status.silent}
        voters = {key: status.left_under for key, status in silent.items()}
        groups = memory.log.groups
        if not (groups and quorum.can_elect(groups, {**voters, memory.me: memory.left_under})):
            self._quorum_since = None
        elif self._quorum_since is None:
            self._quorum_since = now
        if self._quorum_since is not None and memory.log.is_member(memory.me):
            turn = max(self._quorum_since, self._voter.pledged_at + limits.ELECTION_SECONDS)
            if now >= turn + self._ahead(silent) * limits.CANDIDATE_GAP_SECONDS:
                self._stand(silent, now)
        attempt = self._attempt
        return attempt.advance(silent) if attempt and attempt.term == memory.pledged else None

    def _earlier(self) -> list[Key]:
        """The devices whose seats come before this one's."""
        keys = [contact.key for contact in self._memory.contacts]
        return keys[: keys.index(self._memory.me)] if self._memory.me in keys else keys

    def _ahead(self, silent: dict[Key, Status]) -> int:
        """How many may stand first. The lost host is one of them only if it has come back."""
        memory = self._memory
        lost = memory.whereabouts.host if memory.whereabouts else None
        members = filter(memory.log.is_member, self._earlier())
        return sum(key != lost or key in silent for key in members)

    def _stand(self, silent: dict[Key, Status], now: float) -> None:
        memory = self._memory
        pledges = [status.pledged for key, status in silent.items() if memory.trusts(key)]
        ballot = max([memory.pledged, *pledges]).ballot + 1
        term = Term(ballot, limits.MAX_MEMBERS - len(self._earlier()))
        self._voter.pledge(memory.me, term, now)
        self._attempt = _Attempt(memory, self._search, term)


class _Attempt:
    """One term's candidacy. Who must pledge is said by the best log, not by the candidate's."""

    def __init__(self, memory: Memory, search: Search, term: Term) -> None:
        self._memory, self._search, self.term = memory, search, term
        self._asked: set[Key] = set()
        self._pledges = {memory.me: _pledge(memory)}
        self.source: Key | None = None
        """Whose log wins, once enough have pledged."""
        self._intake: Intake | None = None
        self._shares: dict[Key, bytes | None] = {}
        self._key: bytes | None = None

    def hear(self, key: Key, reply: messages.Reply) -> None:
        match reply:
            case Pledge() if reply.term == self.term and key in self._asked:
                self._pledges[key] = reply
                self._search.learn_of(reply.contacts)
            case messages.Store() if self._intake and key == self.source:
                if self._intake.take(reply):
                    self._intake = None
            case Share() if reply.term == self.term and self._shares.get(key, b"") is None:
                self._add_share(key, reply.share)

    def advance(self, silent: dict[Key, Status]) -> Victory | None:
        memory = self._memory
        pledgers = self._pledges.values()
        named = {key for pledge in pledgers for group in pledge.groups for key in group}
        # A leaver counts only beside its host, who may no longer be a member.
        named |= {pledge.left_under for pledge in pledgers if pledge.left_under}
        for key in [key for key in silent if key in named and key not in self._asked]:
            self._asked.add(key)
            self._search.send(key, Stand(self.term))
        if self.source is None:
            self._choose_log()
        if (
            self.source is None
            or memory.log.outline.rank != self._pledges[self.source].outline.rank
        ):
            return None
        self._key = self._key or memory.key
        if self._key is None:
            self._ask_for_shares()
        return Victory(self.term, self._key) if self._key else None

    def _choose_log(self) -> None:
        pledges = self._pledges
        best = max(pledges, key=lambda key: pledges[key].outline.rank)
        voters = {key: pledge.left_under for key, pledge in pledges.items()}
        if quorum.can_elect(pledges[best].groups, voters):
            self.source = best
            if best != self._memory.me:
                self._intake = Intake(self._memory.log, self.term)
                self._search.send(best, Fetch(self.term, self._memory.log.outline))

    def _ask_for_shares(self) -> None:
        memory, roster = self._memory, self._memory.log.roster
        assert roster is not None
        for member in roster.members:
            if member.key in self._pledges and member.key not in self._shares:
                self._shares[member.key] = None
                if member.key != memory.me:
                    self._search.send(member.key, Unwrap(self.term, roster.dealer, member.share))
                elif share := sealing.unwrap(memory.private_box, roster.dealer, member.share):
                    self._add_share(member.key, share)

    def _add_share(self, key: Key, share: bytes) -> None:
        """Try it with every choice of the others, so that one false share spoils nothing."""
        roster = self._memory.log.roster
        assert roster is not None
        others = [(owner, known) for owner, known in self._shares.items() if known]
        self._shares[key] = share
        for chosen in combinations(others, quorum.majority(len(roster.members)) - 1):
            self._key = self._key or sealing.combine(roster, {**dict(chosen), key: share})
