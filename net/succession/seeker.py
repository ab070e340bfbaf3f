"""What a device does while it has no host: it looks for one, and stands if a majority has none."""

from net import limits
from net.link import LinkEvent, Links, Opened
from net.succession.election import Campaign, Victory, Voter
from net.succession.memory import Memory
from net.succession.messages import Term
from net.succession.search import Search


class Seeker:
    """Lasts for one search. A paused host has one too, to learn whether it was replaced."""

    def __init__(self, links: Links, memory: Memory, voter: Voter, now: float) -> None:
        self._memory, self._voter = memory, voter
        self.search = Search(links, memory, now)
        self._campaign = Campaign(memory, self.search, voter)
        self.next_step = now

    def on_link(self, event: LinkEvent, now: float) -> None:
        if heard := self.search.on_link(event, now):
            self._campaign.hear(*heard, now)

    def advance(self, now: float, *, is_silent: bool) -> Opened | Victory | None:
        """Gives an open link to a host, or this device's own victory."""
        self.next_step = now + limits.SEARCH_STEP_SECONDS
        # A host that is outranked steps down when told so; but first an election gets its time.
        is_electing = now < self._voter.pledged_at + limits.ELECTION_SECONDS
        least = self._memory.pledged if is_electing else Term()
        statuses = self.search.statuses(now)
        hosts = {k: s.pledged for k, s in statuses.items() if s.hosting and s.pledged >= least}
        if hosts:
            return self.search.take(max(hosts, key=hosts.__getitem__))
        self.search.dial(now, everyone=is_silent)
        return self._campaign.advance(now) if is_silent else None

    def highest_term(self, now: float) -> Term:
        """For a paused host: the latest term to which any player has pledged."""
        self.next_step = now + limits.SEARCH_STEP_SECONDS
        self.search.dial(now, everyone=True)
        statuses = self.search.statuses(now).items()
        return max((s.pledged for k, s in statuses if self._memory.trusts(k)), default=Term())

    def waiting_for(self, now: float) -> tuple[str, ...]:
        """Who is missing, once it is clear that there is no majority."""
        memory = self._memory
        if self._campaign.has_quorum or now < self.search.since + limits.PAUSE_SECONDS:
            return ()
        here = {memory.me, *self.search.statuses(now), *self.search.present(now)}
        absent = [contact for contact in memory.contacts if contact.key not in here]
        return tuple(c.name for c in absent if not memory.log.groups or memory.log.is_member(c.key))
