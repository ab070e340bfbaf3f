"""Links that others opened and that belong to no host: new ones, and devices that canvass."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from net import limits, link, wire
from net.host.door import command_allowance
from net.link import CloseReason, LinkEvent, LinkId, Links, Opened
from net.succession import messages
from net.succession.election import Voter
from net.succession.memory import Memory
from net.succession.messages import Status
from net.timing import Allowance, earliest


@dataclass(slots=True)
class _Caller:
    opened: Opened
    deadline: float | None
    canvasses: bool = False
    told: Status | None = None
    tell_at: float = 0.0
    questions: Allowance = field(default_factory=command_allowance)


class Porch:
    """Anyone who names the table is told this device's status. Only its players get more."""

    def __init__(self, links: Links, memory: Memory, voter: Voter) -> None:
        self._links, self._memory, self._voter = links, memory, voter
        self._callers: dict[LinkId, _Caller] = {}

    def owns(self, link_id: LinkId) -> bool:
        return link_id in self._callers

    @property
    def canvassers(self) -> list[Opened]:
        return [caller.opened for caller in self._callers.values() if caller.canvasses]

    def open(self, event: Opened, now: float) -> None:
        self._callers[event.link] = _Caller(event, now + limits.HELLO_SECONDS)

    def on_link(self, event: LinkEvent, now: float) -> Opened | None:
        """Gives the link up if this frame is meant for a host."""
        caller = self._callers[event.link]
        if isinstance(event, link.Closed):
            del self._callers[event.link]
        elif isinstance(event, link.Received):
            try:
                if wire.tag_of(event.data) == "hello":
                    return self._callers.pop(event.link).opened
                self._hear(caller, wire.read(event.data, messages.Question), now)
            except wire.Nonsense:
                self._drop(caller, CloseReason.NONSENSE)
        return None

    def tell(self, status: Status, now: float) -> None:
        """Say the status when it changes, and now and then to show that it still holds."""
        for caller in list(self._callers.values()):
            if caller.deadline is not None and now >= caller.deadline:
                self._drop(caller, CloseReason.TOO_SLOW)
            elif caller.canvasses and (status != caller.told or now >= caller.tell_at):
                caller.told, caller.tell_at = status, now + limits.STATUS_SECONDS
                proof = self._memory.proof(self._memory.me, caller.opened.key)
                self._links.send(caller.opened.link, wire.encode(replace(status, proof=proof)))

    def next_timer(self) -> float | None:
        return earliest(c.tell_at if c.canvasses else c.deadline for c in self._callers.values())

    def close(self, reason: str) -> None:
        for caller in list(self._callers.values()):
            self._drop(caller, reason)

    def _hear(self, caller: _Caller, question: messages.Question | None, now: float) -> None:
        key, whereabouts = caller.opened.key, self._memory.whereabouts
        if not caller.questions.take(now):
            self._drop(caller, "flooding")
        elif isinstance(question, messages.Canvass) == caller.canvasses:
            raise wire.Nonsense("out of order")
        elif question is None:
            pass
        elif not isinstance(question, messages.Canvass):
            for reply in self._voter.answer(key, question, now):
                self._links.send(caller.opened.link, wire.encode(reply))
        elif whereabouts and question.table == whereabouts.company.table:
            for earlier in [c for c in self._callers.values() if c.opened.key == key]:
                if earlier.canvasses:
                    # Not "replaced", which would end the visit of a guest that has gone on to
                    # say hello on that link.
                    self._drop(earlier, CloseReason.LOST)
            caller.canvasses = True
            caller.deadline = None if self._memory.trusts(key) else now + limits.AWAY_SECONDS
        else:
            self._drop(caller, "other_table")

    def _drop(self, caller: _Caller, reason: str) -> None:
        del self._callers[caller.opened.link]
        self._links.close(caller.opened.link, reason)
